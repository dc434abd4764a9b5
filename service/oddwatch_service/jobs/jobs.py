"""The jobs that the API process can ask for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oddwatch_scoring.tuning import DEFAULT_SENSITIVITY, Polygon
from oddwatch_service.jobs.outcomes import Probe
from oddwatch_service.messages import Device, ModelRef, Transport


@dataclass(frozen=True, slots=True)
class JobSettings:
    """`processes` is how many uploads are scored at once: by default one for each core."""

    processes: int | None = None
    most_waiting: int = 32
    deadline_seconds: float = 900.0
    device: Device = "auto"
    ray_address: str | None = None
    max_video_seconds: float | None = None
    max_video_pixels: int | None = None
    max_video_frames: int | None = None


class Jobs:
    """Runs jobs for one event loop. Cancelling a call ends its job.

    Paths are those of the API process's machine; on a cluster their bytes travel. Any job may
    raise JobError. Uploads, probes and transcoding have a queue each, so none waits for another.
    """

    def __init__(self, settings: JobSettings) -> None:
        raise NotImplementedError

    async def start(self) -> None:
        """Warm one process up, without waiting for it."""

    async def stop(self) -> None:
        """End every job and process, within a second."""

    @property
    def uploads(self) -> int:
        """How many uploads are being scored or wait for it."""
        raise NotImplementedError

    def check_room(self) -> None:
        """Raise BusyError if `score` would, so that an upload can be refused before it is read."""

    async def score(
        self,
        video: Path,
        model: ModelRef,
        *,
        model_name: str,
        sensitivity: float = DEFAULT_SENSITIVITY,
        ignore: Sequence[Polygon] = (),
    ) -> bytes:
        """A VideoScores as JSON, so that the API process spends nothing on a long video.

        Raises BusyError, VideoError, LimitError, ModelError or DeviceError.
        """
        raise NotImplementedError

    async def probe(self, url: str, transport: Transport = "tcp") -> Probe:
        """Read a few seconds of a camera. An unreadable one is no error. Raises BusyError."""
        raise NotImplementedError

    async def transcode(self, video: bytes) -> bytes:
        """A recording as H.264 in MP4, which every browser plays. Raises BusyError, VideoError."""
        raise NotImplementedError

    async def learn(
        self,
        videos: Sequence[Path],
        out: Path,
        *,
        trusted: Sequence[Path] = (),
        settings: Mapping[str, Any] | None = None,
        progress: Callable[[str, float], None] | None = None,
    ) -> None:
        """Run `oddwatch learn` on these files; `out`, a new folder, appears whole or not at all.

        `trusted` are further files, not among `videos`. `settings` is the content of a settings
        file. `progress(stage, fraction)` is called on the event loop. Learning has no queue
        here: the caller decides how many run at once. A JobError says why it failed.
        """
