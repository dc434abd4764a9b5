"""Someone who stands where nobody has, however little they move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import cv2
import numpy as np

from oddwatch_scoring.arrays import Array, Floats, Mask, Window, grow, resize, resize_stack
from oddwatch_scoring.features.motion import Motion
from oddwatch_scoring.signals.evidence import Evidence
from oddwatch_scoring.signals.inputs import STAY_SECONDS
from oddwatch_scoring.signals.signal import Errors, Finding, Signal
from oddwatch_scoring.signals.surprise import confidence, crossings, distances, folds_of

ALIVE_SECONDS = 5.0
"""Foreground is alive if something moved this lately, within an object's size. Light does not."""

FRAME_STEP = 4
HELD_SHARE = 0.75
OBJECT_FILL = 0.15
COMPANY = 1.5
"""Where people have been, a group may fill this many times as much as any of them did."""

SURE_CLIPS = 24
SURPRISE_QUANTILE, TOLERATED_SURPRISE = 0.97, 0.14
"""Where the rest of the video would have been surprised by more, the signal counts for less."""


class Fill(NamedTuple):
    filled: Mask  # (some of the clip's frames, rows, columns)
    sides: Floats  # of a usual object at each row, in cells
    frames: int
    motion: Motion | None  # learning keeps only its `travel`
    travel: float = 0  # in crossings of the picture

    def held(self) -> Floats:
        """(rows, columns): the share of a person there that is filled for most of the clip."""
        mostly: Mask = self.filled.sum(0) >= HELD_SHARE * len(self.filled)
        return _upright_means(mostly, self.sides) * mostly

    def peak(self) -> Floats:
        """The same, at its fullest moment."""
        return np.asarray(np.max([_upright_means(it, self.sides) for it in self.filled], axis=0))


@dataclass(frozen=True)
class Presence(Signal[Fill]):
    """`usual` is the most that each place has been filled, even for a moment."""

    weight: Floats

    name = "presence"
    reasons = ("unusual_place",)
    min_deviation = 0.06

    @classmethod
    def measure(cls, evidence: Evidence) -> Fill:
        seen, grid = evidence.seen, evidence.watched.shape
        alive, sides = seen.quiet < ALIVE_SECONDS, evidence.scene.cube_sides * grid[0]
        filled = np.zeros((1, *grid), bool)
        if seen.foreground and alive.any():
            filled = resize_stack(seen.foreground.shapes[::FRAME_STEP], grid) > 128
            filled &= resize(seen.foreground.stay, grid) < STAY_SECONDS[0]
            filled &= grow(alive.view(np.uint8), round(float(sides.mean()))) > 0
        return Fill(filled, sides, len(seen.times), seen.motion)

    @classmethod
    def compact(cls, reading: Fill) -> Fill:
        moved = distances(reading.motion) if reading.motion else np.zeros(0)
        travel = crossings(moved, float(reading.sides.mean()), reading.filled.shape[2])
        return reading._replace(motion=None, travel=travel)

    @classmethod
    def learn(cls, normal: Sequence[Fill]) -> Self:
        peaks = np.stack([clip.peak() for clip in normal])
        usual = _fullest(peaks)
        busy = np.flatnonzero(peaks.max((1, 2)) > OBJECT_FILL).tolist()
        if not busy:
            return cls(usual, np.zeros(1, np.float32))
        folds = folds_of(busy)
        allowed = COMPANY * np.stack([_fullest(peaks[list(fold)]) for fold in folds])
        surprises = [
            (normal[clip].held() - np.delete(allowed, number, 0).max(0, initial=0)).max()
            for number, fold in enumerate(folds)
            for clip in fold
        ]
        travels = np.array([normal[clip].travel for clip in busy]) + 1e-6
        great = np.quantile(surprises, SURPRISE_QUANTILE, weights=travels, method="inverted_cdf")
        sure = confidence(0, travels.sum(), SURE_CLIPS / len(busy))
        return cls(usual, np.array([sure / max(great / TOLERATED_SURPRISE, 1)], np.float32))

    def allowing(self, trusted: Sequence[Fill], level: float) -> Self:
        peaks = np.stack([clip.peak() for clip in trusted])
        return type(self)(np.maximum(self.usual, _fullest(peaks)), self.weight)

    def errors(self, reading: Fill) -> Errors:
        excess = np.maximum(reading.held() - COMPANY * self.usual, 0) * self.weight
        return Errors(excess[None].repeat(reading.frames, 0))

    def explain(self, evidence: Evidence, frame: int, cells: Window) -> Finding:
        visited = self.usual[cells].mean() > OBJECT_FILL
        things = "nothing so large" if visited else "nothing"
        return Finding("unusual_place", f"Is where {things} normally goes")


def _fullest(peaks: Floats) -> Floats:
    return grow(peaks.max(0), 1)


def _upright_means(filled: Mask, sides: Floats) -> Floats:
    """Over a window around each cell that is as tall as an object at that row, and half as wide."""
    if not filled.any():
        return np.zeros(filled.shape, np.float32)
    tall = np.maximum(np.rint(sides), 3).astype(int)[:, None]
    wide = np.maximum(np.rint(tall / 2), 2).astype(int)
    top, bottom = _span(np.arange(filled.shape[0])[:, None], tall, filled.shape[0])
    left, right = _span(np.arange(filled.shape[1]), wide, filled.shape[1])
    sums = cv2.integral(filled.view(np.uint8))
    inside = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    return np.asarray(inside / (tall * wide), np.float32)


def _span(middle: Array, length: Array, limit: int) -> tuple[Array, Array]:
    start = middle - length // 2
    return np.maximum(start, 0), np.minimum(start + length, limit)
