"""The background tells things from holes and from light, and the tracker times their stays."""

import cv2
import numpy as np
import pytest

from oddwatch_scoring.features.foreground import Background, in_colour
from oddwatch_scoring.features.objects import find_blobs
from oddwatch_scoring.features.observer import halved
from oddwatch_scoring.features.tracks import Tracker
from oddwatch_scoring.features.views import Views

GROUND = cv2.blur(np.random.default_rng(0).integers(70, 190, (144, 256), np.uint8), (3, 3))
STANDING, LYING = (100, 60, 10, 32), (92, 82, 28, 10)


def picture(*things, ground=GROUND):
    shown = ground.copy()
    for left, top, width, height in things:
        shown[top : top + height, left : left + width] = 25
    return shown


def follow(pictures, *, view=GROUND, chromas=None, movement=True):
    """The last picture's objects and the tracker, with 1.6 s from one picture to the next."""
    background, tracker = (
        Background(Views(halved(view[None]), np.zeros((72, 128), "f4"))),
        Tracker(),
    )
    for shown, chroma in zip(pictures, chromas or [None] * len(pictures), strict=True):
        now = in_colour(shown, chroma)
        found = background.separate(halved(shown[None]), now, np.full(shown.shape, movement))
        tracker.update(found.objects, now, 1.6, early=found.early)
    return [blob.rectangle for blob in found.objects], tracker


def test_a_thing_is_an_object_and_the_hole_that_one_leaves_is_not():
    assert follow([GROUND, picture(LYING)])[0] == [pytest.approx(LYING, abs=1)]
    assert follow([picture(LYING), GROUND], view=picture(LYING))[0] == []


def test_a_shadow_with_a_hard_edge_is_no_object():
    shaded = GROUND.copy()
    shaded[80:96, 90:120] = shaded[80:96, 90:120] * 0.6
    assert follow([GROUND, shaded])[0] == []


@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_deep_even_shade_on_plain_ground_is_the_suns_only_if_it_is_wide(from_the_start):
    plain = np.full_like(GROUND, 160)
    for width, things in ((16, 1), (60, 0)):
        shaded = plain.copy()
        shaded[80:96, 90 : 90 + width] = 65
        assert len(follow([shaded if from_the_start else plain, shaded], view=plain)[0]) == things


def test_what_lies_there_from_the_first_frame_is_found_in_the_dark_too():
    dark, shown = GROUND // 4, GROUND // 4
    shown[82:92, 92:106], shown[82:92, 106:120] = 4, 13
    assert follow([shown], view=dark)[0] == [pytest.approx(LYING, abs=2)]


def test_after_a_jump_of_the_light_only_what_came_meanwhile_is_new():
    background = Background(Views(halved(GROUND[None]), np.zeros((72, 128), "f4")))
    taken_in = (30, 30, 20, 14)
    background.picture = in_colour(picture(taken_in), None)
    brighter = cv2.convertScaleAbs(picture(taken_in, LYING), alpha=1.3)
    jump, found = (
        background.separate(halved(brighter[None]), in_colour(brighter, None), GROUND == 0)
        for _ in range(2)
    )
    assert (jump, [it.rectangle for it in found.objects]) == (None, [pytest.approx(LYING, abs=2)])


def test_a_window_that_lights_up_is_no_object_but_a_bright_thing_that_came_is():
    dark = GROUND // 3
    bright = dark.copy()
    bright[80:96, 90:110] = 230
    assert follow([dark, bright], view=dark, movement=False)[0] == []
    assert len(follow([dark, bright], view=dark)[0]) == 1


def test_a_thing_that_is_as_grey_as_the_ground_shows_by_its_colour():
    plain = np.full((2, 144, 256), 128, np.uint8)
    red, flat = plain.copy(), GROUND.copy()
    red[1, 82:92, 92:120], flat[82:92, 92:120] = 190, 130
    assert follow([GROUND, flat], chromas=[plain, plain])[0] == []
    assert follow([GROUND, flat], chromas=[plain, red])[0] == [pytest.approx(LYING, abs=1)]


@pytest.mark.parametrize(
    ("before", "thing", "low"),
    [
        pytest.param(STANDING, STANDING, False, id="someone who stands"),
        pytest.param(STANDING, LYING, True, id="someone who goes down"),
        pytest.param((100, 78, 4, 14), (96, 88, 12, 4), True, id="the same, far away"),
        pytest.param(STANDING, (100, 60, 40, 32), False, id="two who stand side by side"),
        pytest.param((70, 60, 10, 32), (96, 84, 9, 8), True, id="a bag dropped in passing"),
        pytest.param((80, 82, 28, 10), LYING, False, id="a car that stops as it came"),
        pytest.param((70, 60, 10, 32), (85, 66, 50, 26), False, id="one that stops by a passer-by"),
    ],
)
def test_a_thing_is_low_if_it_is_much_lower_than_what_came(before, thing, low):
    _, tracker = follow([GROUND, picture(before), *[picture(thing)] * 6])
    track = max(tracker.present(), key=lambda it: it.blob.area)
    assert (track.low, track.still_seconds >= 8) == (low, True)


def test_someone_who_lies_aslant_and_is_seen_from_above_is_low_though_not_much_lower():
    down = cv2.line(GROUND.copy(), (97, 87), (121, 73), 25, 9)
    [track] = follow([GROUND, picture(STANDING), *[down] * 6])[1].present()
    assert (track.low, track.blob.height > 0.7 * STANDING[3]) == (True, True)


def test_a_bush_that_sways_has_not_fallen():
    def swaying(left, top, width, height):
        shown, window = bush.copy(), np.s_[top : top + height, left : left + width]
        shown[window] = np.roll(bush, 3, 1)[window]
        return shown

    bush = np.random.default_rng(1).integers(0, 255, GROUND.shape, np.uint8)
    tracker, behind = Tracker(), in_colour(bush, None)
    for shown in (swaying(*STANDING), *[swaying(*LYING)] * 6):
        now = in_colour(shown, None)
        tracker.update(find_blobs(np.abs(now - behind)[0] > 20, now, behind), now, 1.6, early=False)
    assert [track.low for track in tracker.present()] == [False]


def test_a_small_thing_counts_only_if_it_is_most_of_someone_who_fell():
    small = picture((98, 88, 6, 3))
    for before, counts in ((GROUND, False), (picture((100, 80, 3, 11)), True)):
        assert bool(follow([GROUND, before, *[small] * 6])[1].present()) == counts


def test_a_coat_that_is_as_even_as_a_shadow_is_a_thing_if_it_walked_there():
    plain = np.full_like(GROUND, 100)
    down = plain.copy()
    down[82:92, 92:120] = 65
    assert follow([plain, down], view=plain)[0] == []
    assert follow([plain, picture(STANDING, ground=plain), down], view=plain)[0] == [LYING]


def test_someone_who_was_taken_for_background_is_told_from_their_hole_when_they_fall():
    background = Background(Views(halved(GROUND[None]), np.zeros((72, 128), "f4")))
    background.picture = in_colour(picture((100, 50, 14, 36)), None)
    down = picture((114, 78, 20, 8))
    found = background.separate(halved(down[None]), in_colour(down, None), GROUND > 0)
    assert [it.rectangle for it in found.objects] == [pytest.approx((114, 78, 20, 8), abs=1)]


def test_a_large_patch_has_not_come_because_someone_moves_in_a_corner_of_it():
    background = Background(Views(halved(GROUND[None]), np.zeros((72, 128), "f4")))
    background.picture = in_colour(GROUND, None)
    patched, arrivals = picture((100, 60, 30, 30)), picture((100, 60, 6, 6)) != GROUND
    found = background.separate(halved(patched[None]), in_colour(patched, None), arrivals)
    assert [it.came for it in found.objects] == [False]


def test_someone_who_walks_on_has_not_stayed():
    _, tracker = follow([GROUND, *(picture((20 + 8 * step, 60, 10, 32)) for step in range(20))])
    assert max((track.seconds for track in tracker.tracks), default=0) < 6


def test_a_stay_outlasts_something_in_front_of_it_and_ends_when_its_thing_goes():
    stay = [GROUND, *[picture(LYING)] * 6]
    lorry = picture(LYING)
    lorry[60:110, 70:140] = np.indices((50, 70)).sum(0) // 4 % 2 * 60 + 180
    _, hidden = follow([*stay, *[lorry] * 5, picture(LYING)])
    assert max(track.seconds for track in hidden.present() if track.blob.height < 20) > 9
    assert follow([*stay, *[GROUND] * 3])[1].present() == []


def test_a_smaller_passer_by_does_not_take_the_place_of_a_thing_that_the_background_took_in():
    _, tracker = follow([GROUND, *[picture(LYING)] * 6])
    [track] = tracker.present()
    passing = in_colour(picture(LYING, (117, 62, 8, 26)), None)
    behind = in_colour(picture(LYING), None)
    passer = find_blobs(np.abs(passing - behind)[0] > 20, passing, behind)
    assert passer[0].overlaps(track.blob)
    tracker.update(passer, passing, 1.6, early=False)
    assert track.blob.rectangle == pytest.approx(LYING, abs=1)
