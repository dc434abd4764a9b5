"""What was not seen counts as odd only as far as the video has shown all that is normal.

That is measured by leaving out each part of the video in turn, and seeing how much of its
traffic the other parts would have found new. Traffic is counted by distance, and not by time:
someone who stands about for ten minutes says little of where the next person will go.
"""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from oddwatch_scoring.arrays import Array
from oddwatch_scoring.features.flow import CELL
from oddwatch_scoring.features.motion import Motion
from oddwatch_scoring.features.traffic import speed_of

Item = TypeVar("Item")

FOLDS = 8
FOLD_CLIPS = 8
"""A part is at least this long, so that the next part shows other people."""

MAX_SURPRISE = 0.1
PRIOR_SURPRISE = 0.5
"""Crossings. Three passers-by who happened to take one path have not shown that all do."""

PASS_PIXELS = 12
"""The most that one clip counts for at a place: about a walker's width."""

MOVING_SHARE = 0.3
"""Of the square around a walker."""


def folds_of(clips: Sequence[Item]) -> list[Sequence[Item]]:
    size = -(-len(clips) // min(max(len(clips) // FOLD_CLIPS, 2), FOLDS))
    return [clips[at : at + size] for at in range(0, len(clips), size)]


def distances(motion: Motion) -> Array:
    """The pixels that each moving cell went. However long a lorry is, it passes once."""
    pixels = speed_of(motion.velocity) * motion.step_seconds[motion.step].astype(np.float32)
    place = motion.row * (motion.column.max(initial=0) + 1) + motion.column
    through = np.bincount(place, pixels)[place]
    return np.asarray(pixels * PASS_PIXELS / np.maximum(through, PASS_PIXELS), np.float32)


def crossings(pixels: Array, side: float, columns: int) -> float:
    """How many times one object could have crossed the picture with these `distances`.

    A usual object's `side` is in cells.
    """
    return float(pixels.sum()) / (MOVING_SHARE * side**2) / (columns * CELL)


def confidence(surprising: float, travel: float, shortage: float) -> float:
    """From 0 to 1. `surprising` is the part of all `travel`, in crossings, that was new.

    `shortage` is the clips that it takes to be sure, over those there are.
    """
    surprise = (surprising + PRIOR_SURPRISE * min(travel, 1)) / (travel + PRIOR_SURPRISE)
    return 1 / (1 + (surprise / MAX_SURPRISE) ** 2 + shortage**4)
