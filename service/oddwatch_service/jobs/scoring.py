"""The job that scores an upload."""

from pathlib import Path

from pydantic_core import to_json

from oddwatch_scoring.model import Model
from oddwatch_scoring.video import Limits, Video, open_video
from oddwatch_service.jobs.host import Desk
from oddwatch_service.jobs.jobs import JobSettings
from oddwatch_service.jobs.outcomes import VideoScores
from oddwatch_service.messages import ModelRef


def warm_up(_: Desk) -> None:
    """Importing this module was the work."""


def open_upload(desk: Desk, video: Path, settings: JobSettings) -> Video:
    limits = Limits(
        max_seconds=settings.max_video_seconds,
        max_pixels=settings.max_video_pixels,
        max_frames=settings.max_video_frames,
    )
    return open_video(desk.path(video), name="The upload", limits=limits)


def score(
    desk: Desk,
    video: Path,
    model: ModelRef,
    model_name: str,
    sensitivity: float,
    settings: JobSettings,
) -> bytes:
    loaded: Model = desk.model(model, settings.device)
    upload = open_upload(desk, video, settings)
    scoring = loaded.score(upload, sensitivity=sensitivity)
    frames = list(scoring)
    return to_json(
        VideoScores(model_name, scoring.threshold, frames, scoring.events, scoring.warnings)
    )
