"""Learn how things usually move at each place."""

from collections.abc import Sequence

import numpy as np

from oddwatch.learning.moves import OBJECT_CELL_STEPS, Moves
from oddwatch.learning.novelty import learn_novelty
from oddwatch_scoring.arrays import Floats
from oddwatch_scoring.features.traffic import DIRECTIONS, Traffic, speed_of
from oddwatch_scoring.signals.places import perspective, upper_weights, usual_by_place

MIN_SPEED = 3.0
"""Pixels a second: the least that a place's usual speed is taken to be."""

MOST_FORESHORTENING = 2.0
FORESHORTENING_DOUBT = 0.02
"""Directions must vary by about this much before they show half of it."""


def is_still(clips: Sequence[Moves]) -> bool:
    moved = sum(int(np.count_nonzero(speed_of(clip.velocity) > MIN_SPEED / 2)) for clip in clips)
    return moved < OBJECT_CELL_STEPS


def learn_traffic(
    training: Sequence[Moves], everything: Sequence[Moves], grid: tuple[int, int], sides: Floats
) -> Traffic:
    if is_still(everything):
        return Traffic(
            np.full(grid, MIN_SPEED, np.float32), np.ones((*grid, DIRECTIONS), np.float32)
        )
    moves = Moves.joined(everything if is_still(training) else training)
    foreshortening = _foreshortening(moves, grid)
    speed = np.maximum(_usual_speed(moves, foreshortening, grid), np.float32(MIN_SPEED))
    return Traffic(speed, learn_novelty(everything, speed, sides), foreshortening)


def _usual_speed(moves: Moves, foreshortening: float, grid: tuple[int, int]) -> Floats:
    speeds = speed_of(moves.velocity, foreshortening)
    return usual_by_place(moves.place, speeds, perspective(moves.place // grid[1], speeds, grid))


def _foreshortening(moves: Moves, grid: tuple[int, int]) -> float:
    """The factor that makes things as fast up the picture as across it, at the same place.

    Without it, whoever crosses a street that the camera looks along is too fast.
    """
    factor = 1.0
    for _ in range(3):
        speeds = speed_of(moves.velocity, factor)
        pace = speeds / _usual_speed(moves, factor, grid).ravel()[moves.place]
        weights = upper_weights(pace)
        # This share is also how far the log of a speed rises with the log of the factor.
        upward = (factor * moves.velocity[:, 1] / speeds) ** 2
        upward -= np.average(upward, weights=weights)
        slope = np.average(upward * np.log(pace), weights=weights)
        spread = np.average(upward**2, weights=weights) + FORESHORTENING_DOUBT
        factor *= np.exp(-(slope + FORESHORTENING_DOUBT * np.log(factor)) / spread)
        factor = float(np.clip(factor, 1, MOST_FORESHORTENING))
    return round(factor, 2)
