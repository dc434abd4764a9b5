"""A stream's velocities, kept only where they last along their own path."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from oddwatch_scoring.arrays import Array, Bytes, Floats, median
from oddwatch_scoring.seeing.flow import CELL, MIN_CHANGE, Flow, measure_flow

STEP_SECONDS = 0.2
"""Flow spans this long: half the work of every frame, and the swing of limbs averages out."""

TRAIL_STEPS = 5
REPEAT_SECONDS = 0.55
FULL_CONTRAST = 40.0
FAST_PIXELS = 2.5


class Motion(NamedTuple):
    """The cells that move in a clip, as parallel arrays."""

    step: Array
    row: Array
    column: Array
    velocity: Floats  # (cells, 2): x and y in pixels a second
    step_seconds: Array
    step_of_frame: Array
    changed: bool
    shaken: bool


class _Step(NamedTuple):
    time: float
    velocity: Floats  # (rows, columns, 2)


class MotionMeter:
    """Measures one unbroken stretch of video, clip after clip."""

    def __init__(self, picture: Bytes, time: float) -> None:
        self._picture, self._time = picture, time
        self._was_busy = False
        self._trail: list[_Step] = []

    def measure(self, pictures: Bytes, times: Sequence[float]) -> Motion:
        interval = median(np.diff(times)) if len(times) > 1 else STEP_SECONDS
        stride = max(1, int(STEP_SECONDS / interval + 0.4))
        ends = np.arange(len(times) - 1, -1, -stride)[::-1]
        contrast = min(max(float(pictures[-1, ::4, ::4].std()) / FULL_CONTRAST, 0.5), 1)
        flows = [
            self._step(pictures, times, end, stride > 1, MIN_CHANGE * contrast) for end in ends
        ]
        motion = Motion(
            *_lasting(self._trail, len(ends)),
            step_seconds=np.full(len(ends), stride * interval),
            step_of_frame=np.searchsorted(ends, np.arange(len(times))),
            changed=any(flow.changed for flow in flows),
            shaken=any(flow.shaken for flow in flows),
        )
        del self._trail[: 1 - TRAIL_STEPS]
        self._picture = self._picture.copy()
        return motion

    def _step(
        self, pictures: Bytes, times: Sequence[float], end: int, skipped: bool, min_change: float
    ) -> Flow:
        picture, time = pictures[end], times[end]
        seconds = time - self._time
        flow = measure_flow(self._picture, picture, min_change)
        # A camera that sends a picture again has not seen things stop: the next change spans both.
        if not flow.changed and self._was_busy and seconds < REPEAT_SECONDS:
            self._trail.append(_Step(time, self._trail[-1].velocity))
            return flow
        velocity = flow.shift / np.float32(seconds or 1)
        if skipped and end and np.count_nonzero(flow.lost) >= 8:
            # Something small and fast outruns the search in a whole step, but not in one frame.
            retry = measure_flow(pictures[end - 1], picture, min_change, among=flow.lost).shift
            fast = np.abs(retry).max(axis=-1) > FAST_PIXELS
            velocity[fast] = retry[fast] / (time - times[end - 1])
        self._trail.append(_Step(time, velocity))
        self._picture, self._time, self._was_busy = picture, time, flow.changed >= 8
        return flow


def _lasting(trail: Sequence[_Step], new: int) -> tuple[Array, Array, Array, Floats]:
    """Each moving cell of the newest steps takes the median velocity along its path."""
    velocities = np.stack([step.velocity for step in trail])
    times = np.array([step.time for step in trail])
    first = len(trail) - new
    step, row, column = np.nonzero(velocities[first:].view(np.uint64)[..., 0])
    own = velocities[first + step, row, column]
    latest = np.clip(first + step + TRAIL_STEPS // 2, TRAIL_STEPS - 1, None).clip(0, len(trail) - 1)
    others = (latest - np.arange(TRAIL_STEPS)[:, None]).clip(0)  # (trail, cells)
    cells = (times[others] - times[first + step]) / CELL
    rows = np.rint(row + own[:, 1] * cells).astype(int).clip(0, velocities.shape[1] - 1)
    columns = np.rint(column + own[:, 0] * cells).astype(int).clip(0, velocities.shape[2] - 1)
    velocity = _median_of_five(*velocities[others, rows, columns])
    keep = velocity.any(axis=1)
    return step[keep], row[keep], column[keep], velocity[keep]


def _median_of_five(a: Array, b: Array, c: Array, d: Array, e: Array) -> Array:
    low = np.maximum(np.minimum(a, b), np.minimum(c, d))
    high = np.minimum(np.maximum(a, b), np.maximum(c, d))
    middle: Array = np.maximum(np.minimum(low, high), np.minimum(np.maximum(low, high), e))
    return middle
