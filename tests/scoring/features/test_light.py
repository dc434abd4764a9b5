import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddwatch_scoring.features.flow import MIN_CHANGE, measure_flow
from oddwatch_scoring.features.light import gain_between, relit, relit_as_each

GROUND = cv2.blur(np.random.default_rng(0).uniform(40, 200, (144, 256)).astype("f4"), (3, 3))
ROWS, COLUMNS = np.mgrid[:144, :256]


def left_over(picture):
    return np.abs(picture - relit(GROUND, gain_between(GROUND, picture)))


@given(st.floats(0.4, 1.6))
def test_an_even_change_of_light_is_one_number(gain):
    picture = relit(GROUND, gain)
    assert gain_between(GROUND, picture) == pytest.approx(gain, rel=1e-3)


@given(st.integers(0, 255), st.integers(0, 143), st.floats(-0.3, 0.4))
def test_a_pool_of_light_or_shade_leaves_nothing_that_stands_out(x, y, depth):
    pool = 1 + depth * np.exp(-((COLUMNS - x) ** 2 + (ROWS - y) ** 2) / 50**2)
    assert np.quantile(left_over((GROUND * pool).astype("f4")), 0.99) < 10


@pytest.mark.parametrize("side", [12, 60])
def test_an_object_is_not_taken_for_shade_however_large(side):
    picture = GROUND.copy()
    picture[40 : 40 + side, 90 : 90 + side] = np.indices((side, side)).sum(0) // 4 % 2 * 50 + 10
    assert np.mean(left_over(picture)[40 : 40 + side, 90 : 90 + side] > 30) > 0.9


def test_the_background_follows_a_flicker_and_a_slow_fade_in_every_picture():
    gains = [1, 1, 1.2, 1, *(0.995**step for step in range(24))]
    pictures = np.array([cv2.convertScaleAbs(relit(GROUND, float(gain))) for gain in gains])
    lit = np.array([*relit_as_each(GROUND, pictures)])
    assert np.abs(lit.astype(int) - pictures).max() <= 3


@pytest.mark.parametrize(("edge_pixels", "moves"), [(14, False), (1, True)])
def test_a_narrow_beam_on_plain_dark_ground_is_no_movement_but_a_pale_thing_is(edge_pixels, moves):
    def spot(x):
        outside = np.hypot(COLUMNS - x, 2 * (ROWS - 90)) - 22
        return np.uint8(35 + 110 / (1 + np.exp(2 * outside / edge_pixels)))

    flow = measure_flow(spot(100), spot(108), MIN_CHANGE, np.ones((36, 64), bool))
    assert (np.count_nonzero(flow.shift.any(2)) > 10) == moves
