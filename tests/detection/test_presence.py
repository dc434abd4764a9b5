"""Someone who stands where nobody has is odd. A group where people go is not."""

import cv2
import numpy as np

from tests.detection.staging import covers, one_way_street, person, spans, watch, with_thing


def shuffles(pictures, sprite, place):
    """Too slowly to count as going anywhere."""
    for second in range(len(pictures) // 10):
        way = -1 if second % 2 else 1
        at = (place[0] - way, place[1])
        pictures = with_thing(pictures, sprite, second, second + 1, at=at, velocity=(2 * way, 0))
    return pictures


def test_someone_who_stands_near_the_camera_is_found(street):
    near = cv2.resize(person(), None, fx=2, fy=2)
    scoring = watch(street, shuffles(one_way_street(8, seed=1), near, (150, 60)))
    [event] = scoring.events
    assert (event.reason, covers(event.box, (150, 60))) == ("unusual_place", True)
    assert event.explanation == "Is where nothing normally goes"


def test_people_who_walk_close_together_are_where_they_belong(street):
    pictures = one_way_street(10, seed=1)
    for left in np.arange(40, 75, 7):
        pictures = with_thing(pictures, person(), 0, 7, at=(left, 117), velocity=(14, 0))
    scoring = watch(street, pictures)
    assert max(frame.signals["unusual_place"] for frame in scoring.frames) < 3, spans(scoring)
