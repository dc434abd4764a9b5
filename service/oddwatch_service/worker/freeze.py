"""Tells a frozen picture from a quiet scene."""

import av
import numpy as np
from numpy.typing import NDArray

_SECONDS_BETWEEN_SAMPLES = 1.0
_GRID_ROWS = 90
_PLAIN_CHANGE = 32


class FreezeDetector:
    """Compares keyframes only.

    Between keyframes an encoder repeats a quiet picture exactly. But it encodes each keyframe
    afresh, and from a live sensor no two come out alike.
    """

    def __init__(self, after_seconds: float) -> None:
        self._after_seconds = after_seconds
        self._keyframe: NDArray[np.uint8] | None = None
        self._sampled = self._same_since = float("-inf")
        self._same_until: float | None = None

    def is_frozen(self, frame: av.VideoFrame, time: float) -> bool:
        if frame.key_frame and time - self._sampled >= _SECONDS_BETWEEN_SAMPLES:
            sample = _sample(frame).copy()
            if self._keyframe is not None and np.array_equal(sample, self._keyframe):
                self._same_until = time
            else:
                self._same_since, self._same_until = time, None
            self._keyframe, self._sampled = sample, time
        elif self._same_until is not None and self._has_moved(frame):
            self._same_since, self._same_until = time, None
        return self._same_until is not None and time - self._same_since >= self._after_seconds

    def _has_moved(self, frame: av.VideoFrame) -> bool:
        sample = _sample(frame)
        if self._keyframe is None or sample.shape != self._keyframe.shape:
            return True
        return bool(np.abs(sample.astype(np.int16) - self._keyframe).max() > _PLAIN_CHANGE)


def _sample(frame: av.VideoFrame) -> NDArray[np.uint8]:
    """Single pixels, because averaging would remove the very noise that shows life."""
    plane = frame.planes[0]
    rows = np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)
    step = max(1, plane.height // _GRID_ROWS)
    return rows[: plane.height : step, : plane.width : step]
