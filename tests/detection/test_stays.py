"""A stay is judged against how long things usually stay at its place."""

import cv2
import numpy as np
import pytest

import oddwatch
from tests.detection.staging import (
    bag,
    covers,
    empty_film,
    film,
    lit,
    one_way_street,
    person,
    person_down,
    spans,
    watch,
    with_thing,
)
from tests.support.models import QUICK
from tests.support.needs import real_data

HERE, PARKING = (100, 117), (170, 75)


def walks_to(pictures, place, arrival, sprite=None):
    start = (place[0] - 4 * 14, place[1])
    sprite = person() if sprite is None else sprite
    return with_thing(pictures, sprite, arrival - 4, arrival, at=start, velocity=(14, 0))


def car():
    sprite = np.zeros((18, 36, 2), "f4")
    cv2.rectangle(sprite, (1, 1), (34, 16), (30, 1), -1)
    cv2.rectangle(sprite, (10, 4), (24, 9), (220, 1), -1)
    return sprite


def parks(pictures, place, arrival):
    return with_thing(walks_to(pictures, place, arrival, car()), car(), arrival, at=place)


def test_someone_who_goes_down_is_found_within_seconds_with_evidence_that_grows(street):
    fallen = with_thing(walks_to(empty_film(60), HERE, 6), person_down(), 6, at=(100, 123))
    scoring = watch(street, fallen)
    [event] = scoring.events
    assert (event.reason, covers(event.box, (100, 123))) == ("stays", True)
    assert (event.start, event.end) == pytest.approx((6, 60), abs=2)
    evidence = [scoring.frames[10 * second].signals["stays"] for second in (22, 40, 58)]
    assert scoring.threshold < evidence[0] < evidence[1] < evidence[2]


def test_someone_may_stand_for_a_while_but_not_linger(street):
    standing = with_thing(walks_to(empty_film(90), HERE, 6), person(), 6, at=HERE)
    assert spans(watch(street, standing[:360])) == []
    [event] = watch(street, standing).events
    assert (event.reason, covers(event.box, HERE)) == ("stays", True)
    assert event.explanation.endswith("where things leave within 25 s")


def test_a_thing_that_is_there_from_the_first_frame_is_not_background(street):
    [event] = watch(street, with_thing(empty_film(25), bag(), 0, at=HERE)).events
    assert (event.reason, covers(event.box, HERE)) == ("stays", True)


def test_a_stay_is_one_event_though_the_lights_change_and_people_pass(street):
    left = with_thing(walks_to(one_way_street(60, seed=1), HERE, 6), bag(), 6, at=(100, 125))
    [event] = watch(street, lit(left, np.where(np.arange(600) < 350, 1, 0.6))).events
    assert (event.reason, event.end > 58) == ("stays", True)


def test_a_car_is_normal_where_cars_park_and_odd_elsewhere(learn_film):
    model = learn_film("parking", lambda: parks(empty_film(170), PARKING, 8), network="memae")
    same, other = (
        watch(model, parks(empty_film(70), place, 6)).events for place in (PARKING, HERE)
    )
    assert [[it.reason for it in events if it.end > 65] for events in (same, other)] == [
        [],
        ["stays"],
    ]


def test_a_car_of_the_learned_view_may_leave_and_another_park_there_but_nobody_lie(learn_film):
    # Its windows are as grey as the ground, so its hole is not all new.
    parked = car()
    parked[4:14, 8:28, 1] = 0
    model = learn_film(
        "kerb", lambda: with_thing(empty_film(20), parked, 0, at=HERE), network="memae"
    )
    left = with_thing(empty_film(80), parked, 0, 3, at=HERE)
    left = with_thing(left, parked, 3, 12, at=HERE, velocity=(20, 0))
    fallen = with_thing(walks_to(left, HERE, 18), person_down(), 18, at=HERE)
    stays = [
        sum(event.reason == "stays" for event in watch(model, it).events)
        for it in (left, parks(left, (103, 117), 18), fallen)
    ]
    assert stays == [0, 0, 1]


def test_someone_who_paces_about_is_one_event_and_a_street_of_passers_by_is_none(learn_film):
    def pacing(seconds):
        pictures = empty_film(seconds)
        for start in range(0, seconds, 5):
            way = -1 if start % 10 else 1
            at = (100 - 30 * way, 117)
            pictures[10 * start : 10 * start + 50] = with_thing(
                pictures[10 * start : 10 * start + 50], person(), 0, at=at, velocity=(12 * way, 0)
            )
        return pictures

    model = learn_film("pacing", lambda: pacing(40), network="memae")
    [event] = watch(model, pacing(150)).events
    assert (event.reason, 70 < event.start < 110, event.end > 148) == ("stays", True, True)
    assert event.explanation == "Has walked about here for 2 min, where people leave within 50 s"
    assert "stays" not in [it.reason for it in watch(model, one_way_street(150)).events]


@pytest.mark.parametrize(
    ("scene", "video", "place"), [("lane", "01", (0.77, 0.72)), ("driveway", "05", (0.55, 0.37))]
)
def test_a_real_collapse_is_found_with_the_box_on_the_person(scene, video, place, tmp_path):
    folder = real_data(f"scenes/{scene}")
    model = oddwatch.learn(folder / "normal", tmp_path / "model", settings=QUICK, network="memae")
    event, *_ = [
        it
        for it in watch(model, folder / f"test/{video}.mp4").events
        if covers(it.box, place, (1, 1))
    ]
    assert (event.reason, event.end - event.start > 20) == ("stays", True)


def test_a_real_bag_is_an_event_of_its_own(learn_film):
    video = "footage/bag-left.avi"
    model = learn_film("pavement", lambda: film(video)[:240:3], network="memae")
    [event] = [it for it in watch(model, real_data(video)).events if it.reason == "stays"]
    assert covers(event.box, (0.66, 0.8), (1, 1))
    assert event.end > 38
