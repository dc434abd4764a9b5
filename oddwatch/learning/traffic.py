"""Learn how fast things move at each place, and where and which way they never do."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from oddwatch.learning.places import perspective, usual_by_place
from oddwatch_scoring.arrays import Array, Floats, Mask, blur, grow
from oddwatch_scoring.seeing.motion import Motion
from oddwatch_scoring.seeing.traffic import DIRECTIONS, Traffic, speed_and_direction

MIN_SPEED = 3.0
"""Pixels a second: the least that a place's usual speed is taken to be."""

OBJECT_CELL_STEPS = 30
"""About what one small object makes in a clip."""

FOLDS = 8
FOLD_CLIPS = 8
"""A part is at least this long, so that the next part shows other people."""

SURE_CLIPS = 20
SEEN_PIXELS = 1.0
"""A cell is known once things have travelled about this far through it."""

MAX_SURPRISE = 0.1


class Moves(NamedTuple):
    """The cells that moved in one clip, as parallel arrays."""

    place: Array
    speed: Array
    direction: Array
    distance: Array  # pixels travelled in the step

    @classmethod
    def of(cls, motion: Motion, watched: Mask) -> "Moves":
        keep = watched[motion.row, motion.column]
        speed, direction = speed_and_direction(motion.velocity[keep])
        place = np.ravel_multi_index((motion.row[keep], motion.column[keep]), watched.shape)
        distance = speed * motion.step_seconds[motion.step[keep]].astype(np.float32)
        return cls(place.astype(np.int32), speed, direction.astype(np.uint8), distance)

    @classmethod
    def joined(cls, clips: Sequence["Moves"]) -> "Moves":
        return cls(*map(np.concatenate, zip(*clips, strict=True)))


def is_still(clips: Sequence[Moves]) -> bool:
    moved = sum(int(np.count_nonzero(clip.speed > MIN_SPEED / 2)) for clip in clips)
    return moved < OBJECT_CELL_STEPS


def learn_traffic(
    training: Sequence[Moves], everything: Sequence[Moves], grid: tuple[int, int], reach: int
) -> Traffic:
    """`reach` is how many cells from a known path still count as on it."""
    if is_still(everything):
        return Traffic(
            np.full(grid, MIN_SPEED, np.float32), np.ones((*grid, DIRECTIONS), np.float32)
        )
    moves = Moves.joined(everything if is_still(training) else training)
    speed = usual_by_place(
        moves.place, moves.speed, perspective(moves.place // grid[1], moves.speed, grid)
    )
    speed = np.maximum(speed, np.float32(MIN_SPEED))
    return Traffic(speed, _novelty(everything, speed, reach))


def _novelty(clips: Sequence[Moves], usual: Floats, reach: int) -> Floats:
    """Unvisited places count as odd only as far as the video has shown all that is normal.

    That is measured by leaving out each part of the video in turn, and seeing in how many of its
    clips the other parts would have found something new.
    """
    size = -(-len(clips) // min(max(len(clips) // FOLD_CLIPS, 2), FOLDS))
    folds = [
        [_brisk(clip, usual) for clip in clips[at : at + size]] for at in range(0, len(clips), size)
    ]
    travels = [_travel(Moves.joined(fold), usual) for fold in folds]
    total = np.sum(travels, axis=0)
    surprised = []
    for fold, travel in zip(folds, travels, strict=True):
        unseen = _unseen(total - travel, reach).reshape(-1, DIRECTIONS)
        busy = (clip for clip in fold if len(clip.place) > OBJECT_CELL_STEPS)
        surprised += [unseen[it.place, it.direction].sum() > OBJECT_CELL_STEPS for it in busy]
    surprise = sum(surprised) / max(len(surprised), 1)
    confidence = 1 / (1 + (surprise / MAX_SURPRISE) ** 2 + (SURE_CLIPS / len(clips)) ** 4)
    return np.asarray(confidence * _unseen(total, reach), np.float32)


def _brisk(moves: Moves, usual: Floats) -> Moves:
    keep = moves.speed > usual.ravel()[moves.place] / 4
    return Moves(*(values[keep] for values in moves))


def _travel(moves: Moves, usual: Floats) -> Array:
    """(rows, columns, directions): pixels travelled through each cell."""
    bins = moves.place * DIRECTIONS + moves.direction
    travel = np.bincount(bins, moves.distance, usual.size * DIRECTIONS)
    return travel.reshape(*usual.shape, DIRECTIONS)


def _unseen(travel: Array, reach: int) -> Array:
    """1 where nothing went in a direction or either of its neighbours, 0 where enough did."""
    similar = travel + np.roll(travel, 1, -1) + np.roll(travel, -1, -1)
    similar += 0.3 * (np.roll(travel, 2, -1) + np.roll(travel, -2, -1))
    nearby = [grow(blur(similar[..., turn], 1), reach) for turn in range(DIRECTIONS)]
    return np.asarray(np.exp(-np.stack(nearby, axis=-1).clip(0) / SEEN_PIXELS))
