"""What counts as fast, or as astray, allows for how the camera sees the ground."""

import numpy as np
import pytest

from oddwatch.learning.moves import Moves
from oddwatch.learning.traffic import learn_traffic
from oddwatch_scoring.features.motion import Motion
from oddwatch_scoring.features.traffic import DIRECTIONS, Traffic

GRID, STEPS = (36, 64), 8
WATCHED = np.ones(GRID, bool)


def block(velocity, top=15, height=5):
    step, row, column = np.indices((STEPS, height, 4)).reshape(3, -1)
    velocities = np.tile(np.float32(velocity), (len(step), 1))
    seconds, frames = np.full(STEPS, 0.2), np.arange(STEPS)
    return Motion(step, row + top, column + 30, velocities, seconds, frames, True, False)


def learned(*velocities):
    clips = [Moves.of(block(it), WATCHED) for it in velocities * 20]
    return learn_traffic(clips, clips, GRID, np.full(GRID[0], 6))


def test_someone_who_crosses_a_street_that_recedes_is_not_fast():
    along, across = (0, 12), (20, 0)
    traffic = learned(along, along, along, across)
    paces = [traffic.pace(block(it), WATCHED)[0].max() for it in (along, across, (0, 24))]
    assert paces == pytest.approx([1, 1, 2], rel=0.1)


@pytest.mark.parametrize(
    "velocities",
    [
        pytest.param([(20, 0), (0, 20), (14.2, 14.2)], id="seen from above"),
        pytest.param([(20, 0), (-20, 0)], id="nothing goes up the picture"),
    ],
)
def test_speeds_are_plain_ones_unless_the_video_shows_otherwise(velocities):
    assert learned(*velocities).foreshortening == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(
    ("top", "height", "astray"),
    [
        pytest.param(31, 4, False, id="a head at the near edge"),
        pytest.param(29, 4, True, id="someone whose feet are in view"),
        pytest.param(20, 15, True, id="someone who is mostly in view"),
    ],
)
def test_a_new_place_counts_only_if_it_is_in_view(top, height, astray):
    untrodden = Traffic(np.full(GRID, 20, np.float32), np.ones((*GRID, DIRECTIONS), np.float32))
    pace, causes = untrodden.pace(block((20, 0), top, height), WATCHED)
    assert (pace.max() > 2, causes is not None) == (astray, astray)
