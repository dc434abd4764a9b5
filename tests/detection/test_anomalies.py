"""Each kind of anomaly is found, and its box is on the odd thing."""

import cv2
import numpy as np
import pytest

import oddwatch
from oddwatch.demo.walkway import walkway_pictures
from tests.detection.staging import (
    bag,
    covers,
    empty_film,
    one_way_street,
    overlapping,
    ped1,
    person,
    person_down,
    spans,
    watch,
    with_runner,
    with_thing,
)

ON_THE_PATH = (135, 105)


def test_unseen_normal_video_gives_no_event(walkway, ordinary):
    assert spans(watch(walkway, ordinary)) == []


def test_a_cyclist_is_too_fast(walkway):
    scoring = watch(walkway, ped1("Test015"))
    assert overlapping(scoring, 13.7, 19.9) == scoring.events != []
    assert covers(scoring.frames[168].box, (111, 100))
    assert scoring.events[0].reason == "fast"
    assert max(scoring.frames[168].signals, key=scoring.frames[168].signals.get) == "fast"


def test_an_explanation_gives_the_figure_that_matters(street):
    runner = with_thing(one_way_street(14, seed=1), person(), 6, 9, at=(25, 117), velocity=(45, 0))
    [event] = watch(street, runner).events
    assert event.explanation == "About 3 times as fast as is usual here"


@pytest.mark.parametrize("pixels_a_frame", [12, 18])
def test_a_sprinter_near_the_camera_is_found(walkway, ordinary, pixels_a_frame):
    near = cv2.resize(person(), None, fx=2, fy=2)
    film = with_thing(ordinary, near, 8, 11, at=(0, 125), velocity=(10 * pixels_a_frame, 0))
    scoring = watch(walkway, film)
    assert overlapping(scoring, 8, 11) == scoring.events != []
    assert scoring.events[0].reason == "fast"


def test_a_plain_event_is_announced_within_three_seconds(walkway, ordinary):
    clips = walkway.score(with_runner(ordinary, 8), fps=10).clips()
    announced = next(clip.times[-1] for clip in clips if clip.events)
    assert 8 < announced <= 11


def test_the_wrong_way_is_odd_where_all_go_one_way(street):
    usual = one_way_street(20, seed=1)
    assert spans(watch(street, usual)) == []
    against = with_thing(usual, person(), 8, 14, at=(150, 117), velocity=(-14, 0))
    scoring = watch(street, against)
    assert overlapping(scoring, 8, 14) == scoring.events != []
    assert covers(scoring.frames[90].box, (136, 117))
    assert scoring.events[0].reason == "wrong_way"


@pytest.mark.parametrize(
    ("odd", "reason"), [("wrong_way", "wrong_way"), ("trespasser", "unusual_place")]
)
def test_lanes_that_touch_keep_their_own_directions_and_edges(walkway_model, odd, reason):
    pictures = np.array(list(walkway_pictures(seconds=14, seed=1, odd=[(3, odd)])))
    scoring = watch(oddwatch.load(walkway_model), pictures)
    assert overlapping(scoring, 3, 14) == scoring.events != []
    assert scoring.events[0].reason == reason


def test_movement_is_odd_where_there_normally_is_none(walkway, ordinary):
    climber = person() * np.array([-1, 1], "f4") + np.array([200, 0], "f4")
    scoring = watch(walkway, with_thing(ordinary, climber, 8, 14, at=(20, 40), velocity=(6, 0)))
    assert len(overlapping(scoring, 8, 14)) == len(scoring.events) == 1
    assert covers(scoring.frames[110].box, (38, 40))
    assert scoring.events[0].reason == "unusual_place"


def test_a_wheelchair_looks_wrong_at_walking_speed(walkway):
    scoring = watch(walkway, ped1("Test021"))
    assert overlapping(scoring, 3, 19.9) == scoring.events != []
    odd = scoring.frames[80]
    assert covers(odd.box, (138, 127))
    assert odd.scores["smams"] > odd.scores["memae"] + 2
    assert scoring.events[0].reason == "unusual_shape"


@pytest.mark.parametrize("thing", [bag, person_down])
def test_what_stops_and_stays_is_found(walkway, ordinary, thing):
    scoring = watch(walkway, with_thing(ordinary, thing(), 3, at=ON_THE_PATH))
    [event] = scoring.events
    assert event.reason == "stays"
    # Objects are seen once a clip, and a passer-by was at that place in the one before.
    assert 3 - 1.6 <= event.start < 12
    assert event.end > 18
    assert covers(event.box, ON_THE_PATH)


def test_someone_who_stands_about_is_normal(walkway, ordinary):
    assert spans(watch(walkway, with_thing(ordinary, person(), 3, at=ON_THE_PATH))) == []


def test_what_was_there_from_the_start_may_leave(walkway, ordinary):
    assert spans(watch(walkway, with_thing(ordinary, bag(), 0, 5, at=ON_THE_PATH))) == []


def test_what_stays_is_one_event_for_as_long_as_it_lasts_and_then_leaves_no_other(walkway):
    film = with_thing(empty_film(250), bag(), 3, 220, at=ON_THE_PATH)
    [event] = watch(walkway, film).events
    assert (event.start, event.end) == pytest.approx((3, 220), abs=5)
    assert event.reason == "stays"
    assert "for 4 min" in event.explanation


def test_an_open_event_hides_no_new_one_elsewhere(walkway, ordinary):
    left = with_thing(ordinary, person_down(), 1, at=(45, 140))
    both = with_thing(left, person(), 15, 18, at=(195, 45), velocity=(-16, 16))
    first, second = watch(walkway, both).events
    assert covers(first.box, (45, 140))
    assert first.start < 14.5 < second.start < 17 < first.end
    assert second.box[0] > 0.5


def test_an_ignored_area_gives_no_event_and_the_rest_still_does(walkway, ordinary):
    middle = [(0.3, 0.2), (0.85, 0.2), (0.85, 1), (0.3, 1)]
    corner = [(0, 0), (0.2, 0), (0, 0.2)]
    assert spans(watch(walkway, with_runner(ordinary, 8), ignore=[middle])) == []
    assert len(watch(walkway, with_runner(ordinary, 8), ignore=[corner]).events) == 1


def test_sensitivity_moves_the_threshold_and_leaves_the_scores(walkway):
    dull, keen = (watch(walkway, ped1("Test003"), sensitivity=it) for it in (0, 100))
    assert (dull.threshold, keen.threshold) == pytest.approx(
        (2 * walkway.threshold, walkway.threshold / 2)
    )
    assert dull.frames == keen.frames
    assert len(dull.events) < len(keen.events)
