import cv2
import pytest

from oddwatch.demo.walkway import walkway_pictures


def changed(one, other):
    """Where two pictures differ by more than sensor noise and the edges of scaling do."""
    return cv2.absdiff(one, other).max(-1) > 40


def last(**options):
    return list(walkway_pictures(**options))[-1]


def test_the_seed_changes_the_people_and_never_the_scenery():
    difference = changed(last(seconds=0.1, seed=1), last(seconds=0.1, seed=2))

    assert difference[55:130].sum() > 500
    assert not difference[:55].any()
    assert not difference[130:].any()


def test_a_seed_gives_the_same_scene_at_any_size_and_rate():
    large = last(seconds=1.5, fps=2, size=(640, 360))
    small = last(seconds=1.2, fps=5)

    assert not changed(cv2.resize(large, (320, 180), interpolation=cv2.INTER_AREA), small).any()


@pytest.mark.parametrize("kind", ["runner", "wrong_way", "trespasser", "left_bag"])
def test_each_odd_thing_shows(kind):
    options = {"seconds": 3, "fps": 1}

    assert changed(last(odd=[(0, kind)], **options), last(**options)).sum() > 50


def test_a_loop_has_no_seam():
    first, *_, before_last, final = walkway_pictures(seconds=20, fps=10, size=(160, 90), loop=True)

    assert changed(final, first).sum() < 1.5 * changed(before_last, final).sum()
