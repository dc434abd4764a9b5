"""Turns a file's timestamps, whatever they do, into times that start at 0 and rise."""

# Timestamps that fall further behind than this have started again, as in joined recordings.
_RESTART_SECONDS = 1.0


class Timeline:
    def __init__(self, fps: float) -> None:
        """`fps` spaces the frames only until their timestamps have shown a rate."""
        self._step = 1 / fps
        self._count = 0
        self._last = 0.0
        self._origin: float | None = None
        self._newest_stamp = 0.0
        self._run_start = (0, 0.0)

    def time(self, stamp: float | None) -> float:
        """The time of the next frame."""
        time = self._last + self._step if self._count else 0.0
        if stamp is not None:
            if self._origin is None or stamp < self._newest_stamp - _RESTART_SECONDS:
                self._origin = stamp - time
                self._newest_stamp = stamp
                self._run_start = (self._count, stamp)
            elif stamp > self._newest_stamp:
                self._newest_stamp = stamp
                first_count, first_stamp = self._run_start
                self._step = (stamp - first_stamp) / (self._count - first_count)
                # A frame that has fallen behind takes half a step, so that later ones catch up.
                stamped = stamp - self._origin
                time = stamped if stamped > self._last + 1e-6 else self._last + self._step / 2
        # Rounding makes the same video give the same times from any starting timestamp.
        self._last = max(round(time, 6), round(self._last + 1e-6, 6)) if self._count else 0.0
        self._count += 1
        return self._last
