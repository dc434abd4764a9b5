"""Learn where, and which way, nothing ever moves."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from oddwatch.learning.moves import OBJECT_CELL_STEPS, Moves
from oddwatch_scoring.arrays import Array, Floats, blur, grow
from oddwatch_scoring.features.traffic import DIRECTIONS, speed_of
from oddwatch_scoring.signals.surprise import confidence, crossings, folds_of

SURE_CLIPS = 20
SEEN_PIXELS = 1.0
"""A cell is known once things have travelled about this far through it."""

PATH_SIDES = 1 / 3
"""This far from a path still counts as on it."""

FAR_REACHES = 3
STREAM_PIXELS = 80
STRAY_SHARE = 0.02


def learn_novelty(clips: Sequence[Moves], usual: Floats, sides: Floats) -> Floats:
    """(rows, columns, directions). `sides` are those of a usual object at each row, in cells.

    A short video can show that a lawn is never walked on, long before it has shown every way in
    which the path is. So each kind of novelty is judged apart.
    """
    reach, side = np.maximum(np.rint(sides * PATH_SIDES), 1).astype(int), float(sides.mean())
    folds = folds_of([_brisk(clip, usual) for clip in clips])
    travels = [_travel(Moves.joined(fold), usual) for fold in folds]
    kinds = (
        partial(_unseen_ways, reach=reach),
        partial(_unseen_places, reach=FAR_REACHES * reach),
        _against_the_stream,
    )
    novelties = [_novelty(folds, travels, it, side) for it in kinds]
    return np.asarray(np.max(novelties, axis=0), np.float32)


def _novelty(
    folds: Sequence[Sequence[Moves]],
    travels: Sequence[Array],
    unseen: Callable[[Array], Array],
    side: float,
) -> Array:
    total = np.sum(travels, axis=0)
    surprising = crossed = 0.0
    for fold, travel in zip(folds, travels, strict=True):
        new = unseen(total - travel).reshape(-1, DIRECTIONS)
        for clip in (clip for clip in fold if len(clip.place) > OBJECT_CELL_STEPS):
            own = crossings(clip.distance, side, total.shape[1])
            crossed += own
            surprising += own * (new[clip.place, clip.direction].sum() > OBJECT_CELL_STEPS)
    shortage = SURE_CLIPS / sum(map(len, folds))
    return np.asarray(unseen(total) * confidence(surprising, crossed, shortage))


def _brisk(moves: Moves, usual: Floats) -> Moves:
    keep = speed_of(moves.velocity) > usual.ravel()[moves.place] / 4
    return Moves(*(values[keep] for values in moves))


def _travel(moves: Moves, usual: Floats) -> Array:
    """(rows, columns, directions): pixels travelled through each cell."""
    bins = moves.place * DIRECTIONS + moves.direction
    travel = np.bincount(bins, moves.distance, usual.size * DIRECTIONS)
    return travel.reshape(*usual.shape, DIRECTIONS)


def _unseen_ways(travel: Array, reach: Array) -> Array:
    """1 where nothing went in a direction or one like it, and 0 where enough did."""
    similar = _with_neighbours(travel) + 0.3 * (np.roll(travel, 2, -1) + np.roll(travel, -2, -1))
    return np.stack([_unseen(similar[..., turn], reach) for turn in range(DIRECTIONS)], axis=-1)


def _against_the_stream(travel: Array) -> Array:
    """1 where much goes the opposite way and next to nothing this way, even by another lane."""
    similar = _with_neighbours(blur(travel, 0.6))
    opposite = np.roll(similar, DIRECTIONS // 2, -1)
    return np.asarray((opposite > STREAM_PIXELS) & (similar < STRAY_SHARE * opposite), np.float32)


def _with_neighbours(travel: Array) -> Array:
    return np.asarray(travel + np.roll(travel, 1, -1) + np.roll(travel, -1, -1))


def _unseen_places(travel: Array, reach: Array) -> Array:
    return np.repeat(_unseen(travel.sum(-1), reach)[..., None], DIRECTIONS, axis=-1)


def _unseen(travel: Array, reach: Array) -> Array:
    """`reach` is by row: a step aside is many cells near the camera, and few far from it."""
    spread = blur(travel, 1)
    near = np.empty_like(spread)
    for cells in set(reach.tolist()):
        near[reach == cells] = grow(spread, cells)[reach == cells]
    return np.asarray(np.exp(-near.clip(0) / SEEN_PIXELS))
