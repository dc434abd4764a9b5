"""Turns a file's timestamps, whatever they do, into times that start at 0 and rise."""

import statistics
from collections import deque

# Rounding to this makes the same video give the same times from any starting timestamp.
_DIGITS = 6
_RECENT_STEPS = 9


class StampChooser:
    """Takes presentation times, until they prove to be decoding times under another name.

    A bare stream with B-frames that was copied into a container has such times: they come out of
    the decoder shuffled.
    """

    def __init__(self, *, by_decoding_time: bool) -> None:
        self._by_decoding_time = by_decoding_time
        self._previous: tuple[int, int] | None = None

    def choose(self, pts: int | None, dts: int | None) -> int | None:
        if pts is not None and dts is not None:
            if self._previous and pts < self._previous[0] and dts > self._previous[1]:
                self._by_decoding_time = True
            self._previous = (pts, dts)
        return dts if self._by_decoding_time else pts


class Timeline:
    def __init__(self, fps: float) -> None:
        """`fps` spaces the frames only until their timestamps have shown a rate."""
        self._declared_step = 1 / fps
        self._steps: deque[float] = deque(maxlen=_RECENT_STEPS)
        self._time: float | None = None
        self._stamp: float | None = None
        self._frames_since_stamp = 0
        self._origin = 0.0

    def time(self, stamp: float | None) -> float:
        """The time of the next frame."""
        self._frames_since_stamp += 1
        if stamp is None or stamp == self._stamp:
            time = self._one_step_on()
        else:
            if self._stamp is None or stamp < self._stamp:
                # The stamps start, or start again as in recordings that were joined.
                self._origin = stamp - self._one_step_on()
            else:
                self._steps.append((stamp - self._stamp) / self._frames_since_stamp)
            self._stamp, self._frames_since_stamp = stamp, 0
            time = stamp - self._origin
        if self._time is not None and round(time, _DIGITS) <= self._time:
            # Filled-in times have run ahead. Half a step lets the stamps catch up.
            time = max((self._time + self._one_step_on()) / 2, self._time + 10**-_DIGITS)
        self._time = round(time, _DIGITS)
        return self._time

    def _one_step_on(self) -> float:
        if self._time is None:
            return 0.0
        return self._time + statistics.median_low(self._steps or [self._declared_step])
