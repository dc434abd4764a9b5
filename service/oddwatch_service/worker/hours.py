"""Finds where things move, and makes events of movement where there is none at this hour."""

import math
from bisect import bisect_right
from dataclasses import replace

import cv2
import numpy as np

from oddwatch_scoring.arrays import Mask, grow
from oddwatch_scoring.events.policy import EventPolicy
from oddwatch_scoring.events.regions import Region, box_of
from oddwatch_scoring.results import Box, EventUpdate
from oddwatch_scoring.scorer import ScoredClip
from oddwatch_scoring.settings import EventSettings
from oddwatch_scoring.signals.signal import Finding
from oddwatch_service.runtime.places import EmptyPlaces, Places, places_of

_FEWEST_CELLS = 4
_FRAME_STEP = 4


def moved_in(scored: ScoredClip) -> Places:
    """Where things moved, if they did for about as long as it takes to open an event."""
    if scored.moving is None:
        return 0
    frames = [movers for moving in scored.moving[::_FRAME_STEP] if (movers := _movers(moving))]
    return places_of(box for movers in frames for box, _ in movers) if len(frames) > 1 else 0


class HourWatch:
    """Its events are apart from the model's, whose scores know nothing of the hour."""

    def __init__(self) -> None:
        self._policy = EventPolicy(EventSettings(), threshold=math.inf)

    def score(
        self, scored: ScoredClip, empty: EmptyPlaces, threshold: float, now: float
    ) -> ScoredClip:
        """The clip as it would be if the hour were its only signal."""
        self._policy.threshold = threshold
        regions: list[list[Region]] = [[] for _ in scored.times]
        if empty.places and now < empty.until and scored.moving is not None:
            regions = [_intruders(moving, empty, threshold) for moving in scored.moving]
        largest = [max(found, key=lambda it: it.score, default=None) for found in regions]
        frames = []
        for frame in scored.frames if scored.times else ():
            analysed = max(bisect_right(scored.times, frame.time) - 1, 0)
            self._policy.add(frame.index, frame.time, regions[analysed], scored.stir_at(frame.time))
            if region := largest[analysed]:
                frames.append(replace(frame, box=region.box))
        heat = np.array([it.score if it else 0 for it in largest], np.float32)[:, None, None]
        return replace(scored, frames=frames, events=self._updates(), heat=heat)

    def finish(self) -> list[EventUpdate]:
        self._policy.end_all()
        return self._updates()

    def _updates(self) -> list[EventUpdate]:
        """Numbered below zero, where the model's events are not."""
        return [replace(update, number=-update.number) for update in self._policy.take_updates()]


def _intruders(moving: Mask, empty: EmptyPlaces, threshold: float) -> list[Region]:
    """The smallest thing scores the threshold, and one of ten times its area twice that."""
    finding = Finding("unusual_hour", empty.explanation)
    return [
        Region(box, round(threshold * (1 + math.log10(cells / _FEWEST_CELLS)), 3), False, finding)
        for box, cells in _movers(moving)
        if places_of([box]) & empty.places
    ]


def _movers(moving: Mask) -> list[tuple[Box, int]]:
    """Each thing that moves, with the number of its cells."""
    if np.count_nonzero(moving) < _FEWEST_CELLS:
        return []
    bounds = cv2.connectedComponentsWithStats(grow(moving.view(np.uint8), 1))[2]
    movers = []
    for left, top, width, height, _ in bounds[1:].tolist():
        cells = int(np.count_nonzero(moving[top : top + height, left : left + width]))
        if cells >= _FEWEST_CELLS:
            movers.append((box_of((left, top, width, height), moving.shape), cells))
    return movers
