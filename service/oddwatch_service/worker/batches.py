"""What a reader hands to the scoring thread: about a clip's worth at a time, to wake it seldom."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from oddwatch_scoring.arrays import Bytes
from oddwatch_scoring.model.loading import Model
from oddwatch_scoring.video.clips import Clip, ClipBuffer
from oddwatch_scoring.video.frames import FrameConverter
from oddwatch_service.media.packets import KeptPacket
from oddwatch_service.media.pictures import Still
from oddwatch_service.worker.holding import Calm

USUAL_CLIP_SECONDS = 1.6
STILL_SECONDS = 0.5
SMOOTH_STILL_SECONDS = 0.2


@dataclass(frozen=True, slots=True)
class LoadedModel:
    id: str
    model: Model


@dataclass(eq=False)
class Batch:
    model: LoadedModel | None
    clip: Clip | None = None
    dropped_clips: int = 0
    skipped_frames: int = 0
    gap_seconds: list[float] = field(default_factory=list)
    packets: list[KeptPacket] = field(default_factory=list)
    stills: list[Still] = field(default_factory=list)
    times: list[float] = field(default_factory=list)
    unix_times: list[float] = field(default_factory=list)
    arrived: float = 0.0
    posted: float = 0.0
    decode_seconds: float = 0.0
    prepare_seconds: float = 0.0

    def drop_clip(self) -> None:
        """The packets stay, so that recordings have no hole."""
        self.clip, self.stills = None, []
        self.dropped_clips += 1


class BatchBuilder:
    """Fills batches in the reader's thread.

    Other threads may set `model` and `still_seconds`, and call `note_calm`.
    """

    def __init__(self, model: LoadedModel | None, post: Callable[[Batch], None]) -> None:
        self.model = model
        self.still_seconds = STILL_SECONDS
        self._calm: tuple[LoadedModel | None, Calm | None] = (None, None)
        self.latest: Still | None = None
        self._post = post
        self.converter = FrameConverter()
        self._batch = Batch(None)
        self._buffer: ClipBuffer | None = None
        self._next_still = 0.0

    @property
    def calm(self) -> Calm | None:
        """What scoring last said, unless that was of another model."""
        model, calm = self._calm
        return calm if model is self._batch.model is self.model else None

    def note_calm(self, model: LoadedModel | None, calm: Calm | None) -> None:
        self._calm = model, calm

    def seconds_to_clip_end(self, frame_seconds: float) -> float:
        """From the latest frame."""
        if not self._buffer or not self.latest:
            return 0.0
        return max(self._buffer.end(frame_seconds) - self.latest.time, 0.0)

    @property
    def pictures(self) -> list[Bytes]:
        """Of the clip so far, as the model sees them."""
        return self._buffer.pictures if self._buffer else []

    def add_packet(self, packet: KeptPacket, decode_seconds: float) -> None:
        self._batch.packets.append(packet)
        self._batch.decode_seconds += decode_seconds

    def add_frame(self, still: Still, arrived: float, *, gap: bool, skipped: bool = False) -> None:
        if gap:
            self.flush()
            self.converter = FrameConverter()
        if (model := self.model) is not self._batch.model:
            self.flush()
            self._batch.model = model
            self._buffer = model.model.clip_buffer() if model else None
        batch, self.latest = self._batch, still
        batch.times.append(still.time)
        batch.unix_times.append(still.unix)
        batch.arrived = arrived
        batch.skipped_frames += skipped
        if self._buffer:
            started = time.perf_counter()
            frame = self.converter.frame(still.frame, still.index, still.time)
            batch.clip = self._buffer.add(frame, unchanged=skipped)
            batch.prepare_seconds += time.perf_counter() - started
            complete = batch.clip is not None
        else:
            complete = still.time - batch.times[0] >= USUAL_CLIP_SECONDS - 0.15
        if complete or still.time >= self._next_still:
            batch.stills.append(still)
            self._next_still = still.time + 0.95 * self.still_seconds
        if complete:
            self._hand_over()

    def note_loss(self, seconds: float) -> None:
        self._batch.gap_seconds.append(seconds)

    def flush(self, *, dropped_clips: int = 0) -> None:
        """End a stretch of video, so that no clip spans what follows."""
        batch = self._batch
        batch.clip = self._buffer.flush() if self._buffer else None
        batch.dropped_clips = dropped_clips if self._buffer else 0
        if self.latest and batch.times and self.latest not in batch.stills:
            batch.stills.append(self.latest)
        self.latest = None
        if batch.clip or batch.times or batch.packets or batch.dropped_clips or batch.gap_seconds:
            self._hand_over()

    def _hand_over(self) -> None:
        batch, self._batch = self._batch, Batch(self._batch.model)
        batch.posted = time.perf_counter()
        self._post(batch)
