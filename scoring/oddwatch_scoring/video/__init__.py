"""Files, folders of frames and NumPy frames, each read as one series of timed frames."""

from oddwatch_scoring.video.finding import Source, find_paths, find_videos, open_video
from oddwatch_scoring.video.limits import Limits
from oddwatch_scoring.video.video import Video

__all__ = ["Limits", "Source", "Video", "find_paths", "find_videos", "open_video"]
