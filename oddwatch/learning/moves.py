"""The moving cells of normal video, in the compact form that learning keeps them in."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from oddwatch_scoring.arrays import Array, Mask
from oddwatch_scoring.features.motion import Motion
from oddwatch_scoring.features.traffic import direction_of
from oddwatch_scoring.signals.surprise import distances

OBJECT_CELL_STEPS = 30
"""About what one small object makes in a clip."""


class Moves(NamedTuple):
    """The cells that moved in one clip, as parallel arrays."""

    place: Array
    velocity: Array
    direction: Array
    distance: Array  # pixels travelled in the step

    @classmethod
    def of(cls, motion: Motion, watched: Mask) -> "Moves":
        keep = watched[motion.row, motion.column]
        velocity = motion.velocity[keep]
        direction = direction_of(velocity).astype(np.uint8)
        place = np.ravel_multi_index((motion.row[keep], motion.column[keep]), watched.shape)
        distance = distances(motion)[keep]
        return cls(place.astype(np.int32), velocity, direction, distance)

    @classmethod
    def joined(cls, clips: Sequence["Moves"]) -> "Moves":
        return cls(*map(np.concatenate, zip(*clips, strict=True)))
