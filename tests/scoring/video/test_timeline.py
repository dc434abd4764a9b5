from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddwatch_scoring.video.timeline import Timeline


@pytest.mark.parametrize(
    ("stamps", "expected"),
    [
        pytest.param([7, 7.5, 8], [0, 0.5, 1], id="times start at 0"),
        pytest.param([0, 0.1, 60, 60.1], [0, 0.1, 60, 60.1], id="a pause in recording stays"),
        pytest.param([None] * 3, [0, 0.1, 0.2], id="without stamps the declared rate counts"),
        pytest.param([0, 0.5, None, 1.5], [0, 0.5, 1, 1.5], id="a missing stamp is filled in"),
        pytest.param([0, 0, 0.2, 0.2, 0.4], [0, 0.1, 0.2, 0.3, 0.4], id="pairs are spread"),
        pytest.param([5, 5, 5], [0, 0.1, 0.2], id="a stuck clock does not stop time"),
        pytest.param([8, 9, 0, 1], [0, 1, 2, 3], id="joined recordings follow each other"),
        pytest.param(
            [0, 0.2, 0.4, 0, 0.2, 0.4, 0.6],
            [0, 0.2, 0.4, 0.6, 0.8, 1, 1.2],
            id="so do very short ones",
        ),
        pytest.param(
            [0, 0.5, 9000, 9000.5], [0, 0.5, 9000, 9000.5], id="a pause of hours stays too"
        ),
        pytest.param(
            [0, 0.1, 60, 60, 60.2], [0, 0.1, 60, 60.1, 60.2], id="a pause is not taken for the rate"
        ),
    ],
)
def test_times(stamps, expected):
    timeline = Timeline(fps=10)
    assert [timeline.time(stamp) for stamp in stamps] == pytest.approx(expected)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.none() | st.floats(-1e6, 1e6), min_size=1))
def test_times_start_at_zero_and_rise_whatever_the_stamps_do(stamps):
    timeline = Timeline(fps=25)
    times = [timeline.time(stamp) for stamp in stamps]

    assert times[0] == 0
    assert all(earlier < later for earlier, later in pairwise(times))
