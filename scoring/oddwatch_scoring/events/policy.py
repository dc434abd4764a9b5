"""The event policy: which stretches of high scores are worth a person's attention."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from oddwatch_scoring.events.regions import Region, gap_between
from oddwatch_scoring.features.rest import NO_STIR, Stir
from oddwatch_scoring.results import Box, Event, EventUpdate, Reason
from oddwatch_scoring.settings import EventSettings
from oddwatch_scoring.signals.signal import Finding

HOLD_SHARE = 0.75
"""An event goes on while scores stay above this share of the threshold."""

NEAR = 0.15
"""Regions closer than this share of the picture belong to one event."""

ONSET_SECONDS = 2.0
"""What starts within this time of an event, anywhere, is part of it: a crowd scatters."""

LONGEST_FRAME_SECONDS = 0.5

SURE_FRAMES, SURE_SECONDS = 4, 2.0
"""In slow video a fluke fills a second, so an event takes this many frames, or this long."""

LONGEST_LEAD_SECONDS = 25.0
"""How long before it opens an event can start."""

LONGEST_GAP_SECONDS = 60.0
"""What is odd on both sides of a longer gap is taken for two things."""

_MOST_UNTOLD = 100
"""Steps that are kept of what has not opened yet, and may never."""


@dataclass(eq=False)
class _Candidate:
    event: Event
    peak_time: float
    lasting: bool
    highest: tuple[float, Region]  # and its time
    highs: list[tuple[int, float, float]] = field(default_factory=list)  # index, time, seconds
    votes: dict[Reason, float] = field(default_factory=dict)
    explanations: dict[Reason, tuple[float, str]] = field(default_factory=dict)
    number: int | None = None  # given when it opens
    unseen_seconds: float = 0  # of gaps since it was last high
    stopped_at: float = math.inf  # for a thing that stays
    shown: bool = False  # outside a lull
    trail: list[tuple[float, Box]] = field(default_factory=list)
    untold: deque[tuple[float, Box]] = field(default_factory=lambda: deque(maxlen=_MOST_UNTOLD))

    def weigh(self, finding: Finding, score: float) -> None:
        """Most of the evidence gives the reason, which is explained where it was plainest."""
        self.votes[finding.reason] = self.votes.get(finding.reason, 0) + score
        # What stays is explained by how long it has stayed by now.
        best, _ = self.explanations.get(finding.reason, (-math.inf, ""))
        if score >= best * (HOLD_SHARE if self.lasting else 1):
            self.explanations[finding.reason] = max(score, best), finding.explanation
        reason = max(self.votes, key=self.votes.__getitem__)
        self.event = replace(self.event, reason=reason, explanation=self.explanations[reason][1])

    def raise_peak(self, steady: float) -> bool:
        """An average that a clip's end cut short strays far, so the peak is at most `steady`."""
        time, region = self.highest
        peak = region.score if self.lasting else min(region.score, steady)
        if peak <= self.event.peak:
            return False
        self.event, self.peak_time = replace(self.event, peak=peak, box=region.box), time
        return True

    def note_lull(self, *, lull: bool) -> None:
        """What came and left no trace adds nothing to what comes next: two birds are no intruder.

        So no event needs the time of a glimpse that a still camera may skip.
        """
        if lull and self.shown and not self.lasting:
            self.highs.clear()
        self.shown |= not lull

    def distance_to(self, box: Box) -> float:
        return min(gap_between(box, earlier) for _, earlier in self.trail)


class EventPolicy:
    """Follows each odd place by itself, so that an open event hides no other."""

    def __init__(self, settings: EventSettings, threshold: float) -> None:
        self.threshold = threshold
        self._settings = settings
        self._candidates: list[_Candidate] = []
        self._updates: dict[int, EventUpdate] = {}
        self._recent: deque[tuple[int, float]] = deque()
        # Of the last event about a stay, which the next must not overlap.
        self._ended_at = -math.inf
        self._opened = 0
        self._time: float | None = None

    @property
    def hold_level(self) -> float:
        return HOLD_SHARE * self.threshold

    def add(
        self,
        index: int,
        time: float,
        regions: Sequence[Region],
        stir: Stir = NO_STIR,
        steady: float = math.inf,
    ) -> None:
        """Take the next frame, with its regions that score at least `hold_level`."""
        seconds = 0 if self._time is None else time - self._time
        self._time = time
        self._recent.append((index, time))
        while time - self._recent[0][1] > LONGEST_LEAD_SECONDS:
            self._recent.popleft()
        for candidate in self._candidates[:]:
            if time - candidate.event.end - candidate.unseen_seconds > self._settings.dip_seconds:
                self._end(candidate)
        strongest: dict[_Candidate, Region] = {}
        for region in sorted(regions, key=lambda region: -region.score):
            if found := self._candidate_for(region, index, time):
                self._extend(found, region, index, time)
                strongest.setdefault(found, region)
        for candidate in self._candidates:
            candidate.note_lull(lull=stir.lull)
            if oddest := strongest.get(candidate):
                candidate.untold.append((time, oddest.box))
                if candidate.number is None and oddest.score >= self.threshold:
                    self._count_high(candidate, oddest, seconds)
            rose = candidate.raise_peak(steady)
            # Scores outlast their cause, which must not make an event of a moth.
            opens = candidate.number is None and (candidate.lasting or not stir.glimpse)
            if (opens and self._open_if_due(candidate)) or oddest or rose:
                self._announce(candidate)

    def skip(self, seconds: float) -> None:
        """Video that was lost is no dip: nobody saw the scores fall."""
        self._time = None
        if seconds <= LONGEST_GAP_SECONDS:
            for candidate in self._candidates:
                candidate.unseen_seconds += seconds

    def end_all(self) -> None:
        for candidate in self._candidates[:]:
            self._end(candidate)
        self._time = None
        self._recent.clear()

    def take_updates(self) -> list[EventUpdate]:
        """The events that opened, went on or ended since the last call."""
        updates, self._updates = self._updates, {}
        return list(updates.values())

    def _candidate_for(self, region: Region, index: int, time: float) -> _Candidate | None:
        # What stays and what moves past it are two events, so that neither hides the other.
        alike = [candidate for candidate in self._candidates if candidate.lasting == region.lasting]
        nearest = min(alike, key=lambda candidate: candidate.distance_to(region.box), default=None)
        if nearest and nearest.distance_to(region.box) <= NEAR:
            return nearest
        if region.score < self.threshold:
            return None
        if alike and time - alike[-1].event.start <= ONSET_SECONDS:
            return alike[-1]
        event = Event(index, index, time, time, self.threshold, region.box)
        self._candidates.append(_Candidate(event, time, region.lasting, (time, region)))
        return self._candidates[-1]

    def _count_high(self, candidate: _Candidate, region: Region, seconds: float) -> None:
        """Only recent frames count toward opening, or a flicker would add up to an event."""
        index, time = candidate.event.last_frame, candidate.event.end
        window = self._settings.min_seconds + self._settings.dip_seconds
        candidate.highs = [
            *(it for it in candidate.highs if time - it[1] <= window),
            (index, time, seconds),
        ]
        candidate.stopped_at = time - region.finding.seconds if region.finding else math.inf
        first_frame, start, _ = candidate.highs[0]
        candidate.event = replace(candidate.event, first_frame=first_frame, start=start)
        if candidate.peak_time < start:
            candidate.event = replace(candidate.event, peak=self.threshold, box=region.box)
            candidate.peak_time, candidate.highest = time, (time, region)

    def _open_if_due(self, candidate: _Candidate) -> bool:
        if not _is_enough([it[2] for it in candidate.highs], self._settings.min_seconds):
            return False
        candidate.number = self._opened = self._opened + 1
        # A stay starts when its thing stopped: a guard wants to see who fell, or who left it.
        since = min(candidate.event.start, max(candidate.stopped_at, self._ended_at))
        index, time = next(it for it in self._recent if it[1] >= since)
        if time < candidate.event.start:
            candidate.event = replace(candidate.event, first_frame=index, start=time)
        return True

    def _extend(self, candidate: _Candidate, region: Region, index: int, time: float) -> None:
        candidate.event = replace(candidate.event, last_frame=index, end=time)
        candidate.unseen_seconds = 0
        if region.score > candidate.highest[1].score:
            candidate.highest = time, region
        if region.finding:
            candidate.weigh(region.finding, region.score)
        recent = [step for step in candidate.trail if time - step[0] <= self._settings.dip_seconds]
        candidate.trail = [*recent, (time, region.box)]

    def _announce(self, candidate: _Candidate, *, ended: bool = False) -> None:
        if candidate.number is not None:
            untaken = self._updates.get(candidate.number)
            steps = (*(untaken.steps if untaken else ()), *candidate.untold)
            candidate.untold.clear()
            self._updates[candidate.number] = EventUpdate(
                candidate.number, candidate.event, candidate.peak_time, ended, steps
            )

    def _end(self, candidate: _Candidate) -> None:
        self._candidates.remove(candidate)
        if candidate.lasting and candidate.number is not None:
            self._ended_at = candidate.event.end
        self._announce(candidate, ended=True)


def _is_enough(highs: list[float], min_seconds: float) -> bool:
    """`highs` are the seconds of each frame that scored high."""
    if not highs or sum(min(it, LONGEST_FRAME_SECONDS) for it in highs) < min_seconds - 1e-6:
        return False
    # Whoever asks for events of under a second wants few frames to do.
    share = min(min_seconds, 1) - 1e-6
    return len(highs) >= share * SURE_FRAMES or sum(highs) >= share * SURE_SECONDS
