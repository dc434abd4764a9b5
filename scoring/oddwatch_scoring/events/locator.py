"""Where one clip is odd, and why."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np

from oddwatch_scoring.arrays import Array, Floats
from oddwatch_scoring.events.regions import Region, cells_of, gap_between, hot_regions, oddest_box
from oddwatch_scoring.results import Box
from oddwatch_scoring.signals.evidence import Evidence
from oddwatch_scoring.signals.signal import Errors, Signal

DECIMALS = 4


class Locator:
    def __init__(
        self,
        signals: Sequence[Signal[Any]],
        errors: Sequence[Errors],
        earned: Array,
        heats: Mapping[int, Floats],
        evidence: Evidence | None,
    ) -> None:
        """`earned` is (signals, frames). `heats` has the signals that found anything, by number."""
        self._signals, self._errors, self._earned = signals, errors, earned
        self._heats, self._evidence = heats, evidence
        self._passing = [number for number in heats if not signals[number].lasting]
        self._lasting = [number for number in heats if signals[number].lasting]
        self._worst = earned.argmax(0).tolist()
        self._boxes: dict[tuple[int, int], Box | None] = {}

    def heat(self) -> Floats:
        cold = np.zeros(self._errors[0].local.shape, np.float32)
        return reduce(np.maximum, self._heats.values(), cold)

    def box(self, frame: int) -> Box | None:
        """From the signal that scores worst in the frame."""
        worst = self._worst[frame]
        return self._oddest_box(worst, frame) if worst in self._heats else None

    def passing(self, frame: int, score: float, level: float) -> list[Region]:
        """The oddest thing that moves, which has the frame's `score`, and any others."""
        if score < level or not self._passing:
            return []
        worst = max(self._passing, key=lambda number: self._earned[number, frame])
        oddest = self._oddest_box(worst, frame)
        if oddest is None:
            return []
        regions = [self._region(worst, frame, oddest, score)]
        heats = np.stack([self._heats[number][frame] for number in self._passing])
        for box, own in hot_regions(heats.max(0), level):
            if gap_between(box, oddest) > 0:
                hottest = heats[:, *cells_of(box, heats.shape[1:])].max((1, 2)).argmax()
                regions.append(self._region(self._passing[hottest], frame, box, min(own, score)))
        return regions

    def lasting(self, frame: int, score: float, level: float) -> list[Region]:
        regions: list[Region] = []
        for number in self._lasting if score >= level else ():
            for box, own in hot_regions(self._heats[number][frame], level):
                capped = round(min(own, score), DECIMALS)
                known = next((it for it in regions if gap_between(it.box, box) == 0), None)
                if known is None:
                    regions.append(self._region(number, frame, box, capped))
                else:
                    regions[regions.index(known)] = known._replace(score=max(known.score, capped))
        return regions

    def _oddest_box(self, number: int, frame: int) -> Box | None:
        if (number, frame) not in self._boxes:
            self._boxes[number, frame] = oddest_box(self._errors[number].local[frame])
        return self._boxes[number, frame]

    def _region(self, number: int, frame: int, box: Box, score: float) -> Region:
        signal, evidence = self._signals[number], self._evidence
        cells = cells_of(box, self._errors[number].local.shape[1:])
        finding = signal.explain(evidence, frame, cells) if evidence else None
        return Region(box, round(score, DECIMALS), signal.lasting, finding)
