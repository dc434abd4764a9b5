"""Pick analysed frames by their timestamps, and buffer them into clips."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from oddwatch_scoring.arrays import Bytes
from oddwatch_scoring.settings import CLIP_FRAMES
from oddwatch_scoring.video.frames import Frame, Size

MAX_INTERVAL_SECONDS = 2.5
"""Frames further apart than this are on either side of a gap."""

# Timestamps jitter, and a source at just the model's rate must not lose frames to that.
EARLY_SHARE = 0.3

LIKE_LEVELS = 8
"""Two pictures are alike if no pixel differs by more than this."""


def picture_size(source: Size, pixels: int) -> Size:
    """The size that a source is analysed at: its own shape, in multiples of 8."""
    width, height = source
    aspect = min(max(width / height, 1 / 8), 8)
    return round(math.sqrt(pixels * aspect) / 8) * 8, round(math.sqrt(pixels / aspect) / 8) * 8


@dataclass(frozen=True)
class Clip:
    pictures: Bytes  # (analysed frames, height, width)
    times: list[float]  # of the analysed frames
    frames: list[tuple[int, float]]  # the index and time of every frame that it answers for
    follows: float | None  # the last analysed time of the clip before, or None after a gap
    chroma: Bytes | None = None  # (2, height, width), of the last picture


class ClipBuffer:
    """One source's frames go in, and clips come out. Frames that aren't analysed cost nothing."""

    def __init__(self, size: Size, rate: float) -> None:
        self._size = size
        self._interval = 1 / rate
        self._due = -math.inf
        self._follows: float | None = None
        self._quiet = False
        self._last: Bytes | None = None
        self._waiting: Frame | None = None
        self._newest: Frame | None = None
        self._pictures: list[Bytes] = []
        self._times: list[float] = []
        self._frames: list[tuple[int, float]] = []

    def end(self, frame_seconds: float) -> float:
        """When the clip's last picture is due. It may be up to `EARLY_SHARE` early."""
        interval = max(self._interval, frame_seconds)
        return self._due - self._interval + (CLIP_FRAMES - len(self._times)) * interval

    @property
    def pictures(self) -> list[Bytes]:
        """Of the clip so far."""
        return self._pictures

    def add(self, frame: Frame, *, unchanged: bool = False) -> Clip | None:
        """Take the next frame. Times must rise. One that is `unchanged` need not be scaled."""
        before_gap = self.flush() if frame.time - self._due > self._longest_wait else None
        self._frames.append((frame.index, frame.time))
        if frame.time >= self._due - EARLY_SHARE * self._interval:
            late = frame.time - self._due >= self._interval * (1 - EARLY_SHARE)
            self._due = (frame.time if late else self._due) + self._interval
            self._analyse(frame, self._last if unchanged else None)
            self._newest = frame
            self._times.append(frame.time)
        return self._take() if len(self._times) == CLIP_FRAMES else before_gap

    def clips_of(self, frames: Iterable[Frame]) -> Iterator[Clip]:
        """Every clip of a whole video."""
        for frame in frames:
            if clip := self.add(frame):
                yield clip
        if clip := self.flush():
            yield clip

    def flush(self) -> Clip | None:
        """End a stretch of video: give its short last clip, and start the next afresh."""
        if self._waiting:
            self._pictures.append(self._waiting.grey(self._size))
        clip = self._take() if self._frames else None
        self._due, self._follows = -math.inf, None
        self._quiet, self._last, self._waiting = False, None, None
        return clip

    def _analyse(self, frame: Frame, known: Bytes | None) -> None:
        """Scaling is a quiet camera's largest cost, so between two like pictures it is left out."""
        if self._quiet and len(self._times) % 2 == 0:
            self._waiting = frame
            return
        picture = frame.grey(self._size) if known is None else known
        self._quiet = (
            self._last is not None and cv2.norm(picture, self._last, cv2.NORM_INF) <= LIKE_LEVELS
        )
        if self._waiting:
            self._pictures.append(picture if self._quiet else self._waiting.grey(self._size))
        self._pictures.append(picture)
        self._last, self._waiting = picture, None

    @property
    def _longest_wait(self) -> float:
        return max(MAX_INTERVAL_SECONDS - self._interval, self._interval)

    def _take(self) -> Clip:
        pictures = np.array(self._pictures, np.uint8).reshape(-1, *self._size[::-1])
        chroma = self._newest.chroma(self._size) if self._newest else None
        clip = Clip(pictures, self._times, self._frames, self._follows, chroma)
        self._newest = None
        self._follows = self._times[-1] if self._times else None
        self._pictures, self._times, self._frames = [], [], []
        return clip
