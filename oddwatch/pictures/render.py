"""The video again, with the heat map, the box and the score on it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path

from oddwatch_scoring.scorer import ScoredClip

from oddwatch.pictures.encoding import write_video
from oddwatch.pictures.marks import draw_box, viewing_size, with_heat, with_score
from oddwatch_scoring.frames import Picture, Size
from oddwatch_scoring.video import Video

_KEYFRAME_EVERY = 30


def render(path: Path, video: Video, clips: Iterable[ScoredClip], threshold: float) -> None:
    """Write each clip as it is scored. The video is decoded again, so that no frame is held."""
    write_video(path, _marked(video, clips, threshold), fps=_KEYFRAME_EVERY)


def _marked(
    video: Video, clips: Iterable[ScoredClip], threshold: float
) -> Iterator[tuple[float, Picture]]:
    frames = video.frames()
    size: Size | None = None
    for clip in clips:
        for scored, frame in zip(clip.frames, frames, strict=False):
            size = size or viewing_size(frame.size, 640, 1280)
            analysed = max(bisect_right(clip.times, frame.time) - 1, 0)
            picture = with_heat(frame.colour(size), clip.heat[analysed], threshold)
            if scored.box and scored.score >= threshold:
                draw_box(picture, scored.box)
            yield frame.time, with_score(picture, frame.time, scored.score, threshold)
