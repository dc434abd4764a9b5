from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddwatch_scoring.features.foreground import Background
from oddwatch_scoring.features.objects import Blob
from oddwatch_scoring.features.observer import SceneMemory, halved
from oddwatch_scoring.features.roamers import follow_roamers
from oddwatch_scoring.features.views import Views
from oddwatch_scoring.settings import Settings
from oddwatch_scoring.signals.roaming import Roaming, Roams
from oddwatch_scoring.video.clips import Clip

CLIP_SECONDS = 1.6
PACING = [100, 120, 140, 160, 140, 120] * 10
GATE, ELSEWHERE = (slice(4, 10), slice(4, 12)), (slice(24, 30), slice(40, 48))


def figure(x, width=10):
    nothing = np.zeros((0, 0))
    return Blob((x, 60, width, 30), (slice(0), slice(0)), nothing, 200, nothing, nothing)


def longest(pictures, **shape):
    """Each picture is a list of the figures' places."""
    roamers, seconds = [], 0
    for places in pictures:
        roamers = follow_roamers(roamers, [figure(x, **shape) for x in places], CLIP_SECONDS)
        seconds = max([seconds, *(it.seconds for it in roamers)])
    return seconds


def test_someone_who_paces_is_timed_even_behind_a_pillar():
    assert longest([x] for x in PACING) == pytest.approx(59 * CLIP_SECONDS)
    assert longest([] if x == 160 else [x] for x in PACING) > 40 * CLIP_SECONDS


@pytest.mark.parametrize(
    "pictures",
    [
        pytest.param([[100]] * 60, id="someone who stands"),
        pytest.param([[20 * step] for step in range(60)], id="someone who walks on"),
        pytest.param([range(20 * step % 50, 300, 50) for step in range(60)], id="a procession"),
        pytest.param([[x] if step % 12 < 6 else [] for step, x in enumerate(PACING)], id="callers"),
    ],
)
def test_these_do_not_walk_about(pictures):
    assert longest(pictures) < 15


def test_a_car_that_manoeuvres_is_nobody():
    assert longest(([x] for x in PACING), width=60) == 0


@given(st.lists(st.lists(st.integers(0, 250), max_size=4), max_size=40))
def test_nobody_has_been_about_for_longer_than_the_video(pictures):
    assert 0 <= longest(pictures) <= len(pictures) * CLIP_SECONDS


def test_nobody_is_still_about_once_the_foreground_has_long_been_hidden():
    ground = np.random.default_rng(0).integers(60, 120, (144, 256), np.uint8)
    memory = SceneMemory(Views(halved(ground[None]), np.zeros((72, 128), "f4")), Settings())
    memory.roamers = follow_roamers([], [figure(100)], CLIP_SECONDS)
    with patch.object(Background, "separate", return_value=None):
        for start in range(0, 12, 2):
            clip = Clip(np.array([ground] * 2), [start, start + 1], [], None)
            memory.follow(clip, np.ones((36, 64), bool))
    assert memory.roamers == []


def roams(*paths):
    return Roams(list(paths), [0.0], (36, 64))


def is_odd(signal, cells, seconds):
    return signal.errors(roams((cells, seconds))).local.max() / signal.min_deviation > 4.5


def test_it_is_judged_against_the_longest_in_the_whole_scene():
    fresh, used = (Roaming.learn([it]) for it in (roams(), roams((GATE, 200))))
    assert [is_odd(fresh, GATE, seconds) for seconds in (80, 110)] == [False, True]
    assert [is_odd(used, ELSEWHERE, seconds) for seconds in (300, 450)] == [False, True]


def test_a_mark_as_normal_allows_it_at_that_place_alone():
    signal = Roaming.learn([roams()]).allowing([roams((GATE, 20))], level=0)
    assert [is_odd(signal, cells, 900) for cells in (GATE, ELSEWHERE)] == [False, True]
