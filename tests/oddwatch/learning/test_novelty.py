"""A new path is odd only once enough passers-by have kept to the old ones."""

import numpy as np
import pytest

from oddwatch.learning.moves import Moves
from oddwatch.learning.novelty import learn_novelty
from oddwatch_scoring.features.motion import Motion

GRID, STEPS = (36, 64), 8
RIGHT, LEFT = 0, 4


def clip(left, speed, *, width=2):
    """Something five cells tall that goes right at `speed` pixels a second."""
    step, row, column = np.indices((STEPS, 5, width)).reshape(3, -1)
    column = (column + left + step * speed * 0.2 // 4).astype(int) % GRID[1]
    velocity = np.tile(np.float32([speed, 0]), (len(step), 1))
    motion = Motion(step, row + 25, column, velocity, np.full(STEPS, 0.2), step, True, False)
    return Moves.of(motion, np.ones(GRID, bool))


def walkers(count, **shape):
    return [clip(8 * number, 20, **shape) for number in range(8 * count)]


def novelty(clips):
    nobody = Moves(*(values[:0] for values in clips[0]))
    return learn_novelty(
        [*clips, *[nobody] * 60], np.full(GRID, 15, np.float32), np.full(GRID[0], 6)
    )


@pytest.mark.parametrize(
    ("clips", "sure"),
    [
        pytest.param(walkers(20), True, id="twenty passers-by"),
        pytest.param(walkers(2), False, id="two passers-by"),
        pytest.param([clip(30, 4)] * 100, False, id="someone who fidgets for minutes"),
    ],
)
def test_an_untrodden_place_is_odd_after_enough_traffic(clips, sure):
    assert novelty(clips)[3, 30, RIGHT] > 0.9 if sure else novelty(clips)[3, 30, RIGHT] < 0.5


def test_one_long_lorry_makes_no_one_way_street():
    assert novelty([clip(16 * number, 40, width=20) for number in range(4)])[27, 30, LEFT] < 0.5
    assert novelty(walkers(20))[27, 30, LEFT] > 0.9
