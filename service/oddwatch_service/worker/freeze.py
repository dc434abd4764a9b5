"""Tells a frozen picture from a quiet scene."""

import av
import numpy as np
from numpy.typing import NDArray

_SECONDS_BETWEEN_SAMPLES = 1.0
_GRID_ROWS = 90
_PLAIN_CHANGE = 32
# In grey levels. Keyframes of a still room differ by about 1 on average; those of a frozen picture
# differ only while the encoder's rate control settles.
_SAME_ON_AVERAGE, _SAME_AT_MOST = 0.1, 4


class FreezeDetector:
    """Compares keyframes only.

    Between keyframes an encoder repeats a quiet picture exactly. But it encodes each keyframe
    afresh, and from a live sensor no two come out alike.
    """

    def __init__(self, after_seconds: float) -> None:
        self._after_seconds = after_seconds
        self._keyframe: NDArray[np.int16] | None = None
        self._sampled = self._changed = float("-inf")
        self._repeats = False

    def is_frozen(self, frame: av.VideoFrame, time: float) -> bool:
        if frame.key_frame and time - self._sampled >= _SECONDS_BETWEEN_SAMPLES:
            sample = _sample(frame)
            change = self._change(sample)
            self._repeats = change.max() <= _SAME_AT_MOST and change.mean() <= _SAME_ON_AVERAGE
            self._keyframe, self._sampled = sample, time
        elif self._repeats:
            self._repeats = self._change(_sample(frame)).max() <= _PLAIN_CHANGE
        if not self._repeats:
            self._changed = time
        return bool(self._repeats) and time - self._changed >= self._after_seconds

    def _change(self, sample: NDArray[np.int16]) -> NDArray[np.int16]:
        if self._keyframe is None or sample.shape != self._keyframe.shape:
            return np.full_like(sample, 255)
        change: NDArray[np.int16] = np.abs(sample - self._keyframe)
        return change


def _sample(frame: av.VideoFrame) -> NDArray[np.int16]:
    """Single pixels, because averaging would remove the very noise that shows life."""
    plane = frame.planes[0]
    rows = np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)
    step = max(1, plane.height // _GRID_ROWS)
    return rows[: plane.height : step, : plane.width : step].astype(np.int16)
