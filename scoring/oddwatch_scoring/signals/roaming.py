"""Someone who walks about for longer than anyone does here, and so never stays at one place."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from oddwatch_scoring.arrays import Window, grow
from oddwatch_scoring.signals.dwell import FOR_GOOD, REACH_CELLS, cells_under
from oddwatch_scoring.signals.evidence import Evidence
from oddwatch_scoring.signals.overdue import OVERDUE_DEVIATION, overdue
from oddwatch_scoring.signals.signal import Errors, Finding, Signal
from oddwatch_scoring.wording import duration

LEAST_USUAL_SECONDS = 50.0
NOTED_SECONDS = 15.0
"""Whoever has been about for less is passing through."""


class Roams(NamedTuple):
    paths: list[tuple[Window, float]]  # the cells that each crossed in the clip, and its seconds
    times: list[float]
    grid: tuple[int, ...]


class Roaming(Signal[Roams]):
    """`usual` is (rows, columns): seconds within which people leave. It is one for the scene."""

    name = "roaming"
    reasons = ("stays",)
    lasting = True
    min_deviation = OVERDUE_DEVIATION

    @classmethod
    def measure(cls, evidence: Evidence) -> Roams:
        noted = [it for it in evidence.seen.roamers if it.seconds > NOTED_SECONDS]
        paths = [(cells_under(it.before, it.blob), it.seconds) for it in noted]
        return Roams(paths, evidence.seen.times, evidence.watched.shape)

    @classmethod
    def learn(cls, normal: Sequence[Roams]) -> Self:
        longest = max((seconds for clip in normal for _, seconds in clip.paths), default=0)
        return cls(np.full(normal[0].grid, max(longest, LEAST_USUAL_SECONDS), np.float32))

    def allowing(self, trusted: Sequence[Roams], level: float) -> Self:
        # A recording starts long after the person came, so it can't show for how long.
        allowed = np.zeros_like(self.usual)
        for cells, _ in (path for clip in trusted for path in clip.paths):
            allowed[cells] = FOR_GOOD
        return type(self)(np.maximum(self.usual, grow(allowed, REACH_CELLS)))

    def errors(self, reading: Roams) -> Errors:
        local = np.zeros((len(reading.times), *reading.grid), np.float32)
        for cells, seconds in reading.paths:
            # The count stands still between two steps, so it is that of the whole clip.
            loss = overdue(seconds, float(self.usual[cells].max()), reading.times[-1:])
            np.maximum(local[:, *cells], loss, out=local[:, *cells])
        return Errors(local)

    def explain(self, evidence: Evidence, frame: int, cells: Window) -> Finding:
        seconds = max(it.seconds for it in evidence.seen.roamers)
        usual = duration(float(self.usual.min()))
        return Finding(
            "stays",
            f"Has walked about here for {duration(seconds)}, where people leave within {usual}",
            seconds - evidence.seconds_after(frame),
        )
