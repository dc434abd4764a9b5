import numpy as np
import pytest

from oddwatch_scoring.features.motion import Motion
from oddwatch_scoring.features.sprints import with_sprints

NONE = np.zeros(0, int)
STILL = Motion(
    NONE, NONE, NONE, np.zeros((0, 2), "f4"), np.array([0.2]), np.zeros(3, int), True, False
)


def velocities(*frames):
    """Each frame is a list of rectangles in the foreground."""
    shapes = np.zeros((3, 72, 128), np.uint8)
    for shape, rectangles in zip(shapes, frames, strict=True):
        for left, top, width, height in rectangles:
            shape[top : top + height, left : left + width] = 255
    return np.unique(with_sprints(STILL, shapes, [0, 0.1, 0.2]).velocity, axis=0).tolist()


def test_a_sprinter_is_followed_though_other_pieces_of_it_show_in_each_frame():
    pieces = [(52, 30, 8, 9), (52, 42, 8, 12)]
    assert velocities([(40, 30, 8, 24)], pieces, [(64, 30, 8, 17)]) == [[240, 0]]


@pytest.mark.parametrize(
    "frames",
    [
        pytest.param([[(x, 30, 8, 24)] for x in (50, 52, 54)], id="a walker"),
        pytest.param([[(x, 30, 8, 24)] for x in (40, 52, 40)], id="two who flicker in turn"),
        pytest.param([[(20, y, 60, 6)] for y in (20, 30, 40)], id="a rolling band"),
        pytest.param([[(30, 10, 50, 30), (x, 40, 4, 9)] for x in (40, 50, 60)], id="a limb"),
    ],
)
def test_these_are_no_sprinters(frames):
    assert velocities(*frames) == []
