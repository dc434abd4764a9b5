"""A stream's velocities, measured in steps of a few frames."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from oddwatch_scoring.arrays import Array, Bytes, Floats, Mask, median
from oddwatch_scoring.features.flow import (
    MIN_CHANGE,
    Flow,
    fast_shifts,
    flow_if_still,
    measure_flow,
)
from oddwatch_scoring.features.trails import TRAIL_STEPS, Step, lasting

STEP_SECONDS = 0.2
"""Flow spans this long: half the work of every frame, and the swing of limbs averages out."""

REPEAT_SECONDS = 0.55
FULL_CONTRAST = 40.0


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

    def cells(self, grid: tuple[int, ...]) -> Mask:
        """(frames, rows, columns): where something moves."""
        moving = np.zeros((len(self.step_seconds), *grid), bool)
        moving[self.step, self.row, self.column] = True
        return np.asarray(moving[self.step_of_frame])


def least_change(picture: Bytes) -> float:
    """The grey levels by which a cell must change for its flow to be measured."""
    return MIN_CHANGE * min(max(float(picture[::4, ::4].std()) / FULL_CONTRAST, 0.5), 1)


class MotionMeter:
    """Measures one unbroken stretch of video, clip after clip."""

    def __init__(self, picture: Bytes, time: float) -> None:
        self._picture, self._time = picture, time
        self._was_busy = False
        self._trail: list[Step] = []

    def measure(self, pictures: Bytes, times: Sequence[float], watched: Mask) -> Motion:
        interval = median(np.diff(times)) if len(times) > 1 else STEP_SECONDS
        stride = max(1, int(STEP_SECONDS / interval + 0.4))
        ends = np.arange(len(times) - 1, -1, -stride)[::-1]
        known = len(self._trail)
        min_change = least_change(pictures[-1])
        none = flow_if_still([self._picture, *(pictures[end] for end in ends)], min_change)
        flows = []
        for end in ends:
            flows.append(none or measure_flow(self._picture, pictures[end], min_change, watched))
            self._step(flows[-1], pictures[: end + 1], times[: end + 1], skipped=stride > 1)
        steps = self._trail[min(known, len(self._trail) - 1) :]
        step_times = [step.time for step in steps]
        motion = Motion(
            *lasting(self._trail, len(steps)),
            step_seconds=np.array([step.seconds for step in steps]),
            step_of_frame=np.searchsorted(step_times, times).clip(max=len(steps) - 1),
            changed=any(flow.changed for flow in flows),
            shaken=any(flow.shaken for flow in flows),
        )
        del self._trail[: 1 - TRAIL_STEPS]
        self._picture = self._picture.copy()
        return motion

    def forget(self, rest: Bytes) -> None:
        """Go on as if all pictures so far had been this one."""
        self._picture, self._was_busy = rest, False
        self._trail = [it._replace(velocity=np.zeros_like(it.velocity)) for it in self._trail]

    def _step(self, flow: Flow, pictures: Bytes, times: Sequence[float], *, skipped: bool) -> None:
        """Add the step that ends with the last of `pictures` to the trail."""
        picture, time = pictures[-1], times[-1]
        seconds = time - self._time
        # A camera that sends a picture again has not seen things stop: the next change spans both.
        if not flow.changed and self._was_busy and seconds < REPEAT_SECONDS:
            return
        velocity = flow.shift / np.float32(seconds or 1)
        if skipped and len(pictures) >= 3 and np.count_nonzero(flow.lost) >= 8:
            cells, pixels = fast_shifts(pictures[-3], pictures[-2], picture, among=flow.lost)
            velocity.reshape(-1, 2)[cells] = pixels / (time - times[-2])
        self._trail.append(Step(time, seconds, velocity))
        self._picture, self._time, self._was_busy = picture, time, flow.changed >= 8
