"""A thing that stays for longer than things do at its place."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from oddwatch_scoring.arrays import Floats, Window, grow
from oddwatch_scoring.features.flow import CELL
from oddwatch_scoring.features.objects import Blob
from oddwatch_scoring.features.postures import UPRIGHT
from oddwatch_scoring.features.tracks import Track
from oddwatch_scoring.signals.evidence import Evidence
from oddwatch_scoring.signals.overdue import OVERDUE_DEVIATION, overdue
from oddwatch_scoring.signals.signal import Errors, Finding, Signal
from oddwatch_scoring.wording import duration

LEAST_USUAL_SECONDS = np.array([25, 6], np.float32)
"""For any thing, and for a low one. A short video can't show that people stand about."""

REACH_CELLS = 2
SCENE_QUANTILE, SCENE_PLACES = 0.9, 5
"""What this share of the places where things stopped have seen is usual everywhere."""

PARKED_SECONDS, PARKED_EARLY_SECONDS = 150, 15
"""A stay this long shows a place where things are left, as does one that was there at the start."""

FOR_GOOD = 1e9


class Stay(NamedTuple):
    cells: Window
    seconds: float
    low_seconds: float
    parked: bool

    @classmethod
    def of(cls, track: Track) -> "Stay":
        # Someone who happens to stand there as a sample starts has parked nothing.
        found_there = track.early and track.blob.height < UPRIGHT * track.blob.width
        parked = track.still_seconds > (PARKED_EARLY_SECONDS if found_there else PARKED_SECONDS)
        seconds = 0 if track.in_vacancy else track.seconds
        return cls(cells_under(track.blob), seconds, track.low_seconds, parked)

    @property
    def middle(self) -> tuple[int, int]:
        rows, columns = self.cells
        return (rows.start + rows.stop) // 2, (columns.start + columns.stop) // 2


class Stays(NamedTuple):
    stays: list[Stay]
    times: list[float]
    grid: tuple[int, ...]


def stays_in(evidence: Evidence, cells: Window) -> list[Stay]:
    stays = map(Stay.of, evidence.seen.tracks)
    return [
        stay
        for stay in stays
        if all(
            a.start < b.stop and b.start < a.stop for a, b in zip(stay.cells, cells, strict=True)
        )
    ]


class Dwell(Signal[Stays]):
    """`usual` is (any thing and a low one, rows, columns): seconds within which things leave."""

    name = "dwell"
    reasons = ("stays",)
    lasting = True
    min_deviation = OVERDUE_DEVIATION

    @property
    def least_seconds(self) -> float:
        return 2 * float(LEAST_USUAL_SECONDS.min())

    @classmethod
    def measure(cls, evidence: Evidence) -> Stays:
        seen = evidence.seen
        return Stays([Stay.of(track) for track in seen.tracks], seen.times, evidence.watched.shape)

    @classmethod
    def learn(cls, normal: Sequence[Stays]) -> Self:
        longest = _longest_stays(normal)
        everywhere = np.maximum(LEAST_USUAL_SECONDS, _usual_in_scene(normal))
        return cls(np.maximum(longest, everywhere[:, None, None].astype(np.float32)))

    def allowing(self, trusted: Sequence[Stays], level: float) -> Self:
        # A recording starts after its thing came, so it can't show for how long, or how low.
        longest = _longest_stays(trusted).max(0)
        longest[longest > PARKED_EARLY_SECONDS] = FOR_GOOD
        return type(self)(np.maximum(self.usual, longest))

    def errors(self, reading: Stays) -> Errors:
        local = np.zeros((len(reading.times), *reading.grid), np.float32)
        for stay in reading.stays:
            seconds, usual, _ = self._worst(stay)
            if seconds > usual:
                cells = local[:, *stay.cells]
                np.maximum(cells, overdue(seconds, usual, reading.times), out=cells)
        return Errors(local)

    def explain(self, evidence: Evidence, frame: int, cells: Window) -> Finding:
        judged = map(self._worst, stays_in(evidence, cells))
        seconds, usual, low = max(judged, key=lambda it: it[0] / it[1])
        stayed = "Has been down, or left behind," if low else "Has stayed"
        things = "such things" if low else "things"
        return Finding(
            "stays",
            f"{stayed} for {duration(seconds)}, where {things} leave within {duration(usual)}",
            seconds - evidence.seconds_after(frame),
        )

    def _worst(self, stay: Stay) -> tuple[float, float, bool]:
        """The stay's seconds and the usual ones, as any thing or as a low one: the odder."""
        usual, usual_low = self.usual[:, *stay.middle].tolist()
        if stay.low_seconds / usual_low > stay.seconds / usual:
            return stay.low_seconds, usual_low, True
        return stay.seconds, usual, False


def cells_under(*blobs: Blob) -> Window:
    """Those of the rectangle around them all."""
    left, top = (min(it.rectangle[axis] for it in blobs) for axis in (0, 1))
    right = max(it.rectangle[0] + it.width for it in blobs)
    bottom = max(it.rectangle[1] + it.height for it in blobs)
    return _cells(top, bottom - top), _cells(left, right - left)


def _cells(start: int, pixels: int) -> slice:
    """Those that it fills by more than a sliver, and at least one."""
    first = (start + min(pixels - 1, 1)) // CELL
    return slice(first, max((start + pixels + CELL - 2) // CELL, first + 1))


def _longest_stays(clips: Sequence[Stays]) -> Floats:
    longest = np.zeros((2, *clips[0].grid), np.float32)
    for stay in (stay for clip in clips for stay in clip.stays):
        for layer, seconds in zip(longest, (stay.seconds, stay.low_seconds), strict=True):
            value = FOR_GOOD if stay.parked and seconds else seconds
            np.maximum(layer[stay.cells], value, out=layer[stay.cells])
    return np.stack([grow(layer, REACH_CELLS) for layer in longest])


def _usual_in_scene(clips: Sequence[Stays]) -> Floats:
    """Where things stop at many places, they will stop at new ones too."""
    longest: dict[tuple[int, ...], Floats] = {}
    for stay in (stay for clip in clips for stay in clip.stays):
        place = tuple(it // (2 * REACH_CELLS + 1) for it in stay.middle)
        longest[place] = np.maximum(longest.get(place, 0), (stay.seconds, stay.low_seconds))
    by_kind = np.array([*longest.values()]).reshape(-1, 2).T
    long = [it[it > least / 2] for it, least in zip(by_kind, LEAST_USUAL_SECONDS, strict=True)]
    return np.array(
        [np.quantile(it, SCENE_QUANTILE) if len(it) >= SCENE_PLACES else 0 for it in long],
        np.float32,
    )
