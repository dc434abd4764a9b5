from dataclasses import replace

import cv2
import numpy as np
import pytest

from oddwatch.demo.figures import Appearance, draw_person
from oddwatch.demo.scenery import scenery
from oddwatch_scoring.features.observer import SceneMemory, halved
from oddwatch_scoring.features.views import Views
from oddwatch_scoring.settings import Settings
from oddwatch_scoring.video.clips import Clip

SIZE = (256, 144)
WINDOWS_Y = 86


def picture(look=None, x=0):
    canvas = scenery((640, 360)).copy()
    if look:
        draw_person(canvas, look, (x, WINDOWS_Y), 1, x / 4, 0)
    return cv2.cvtColor(cv2.resize(canvas, SIZE, interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2GRAY)


def tracks_after(pictures, view):
    empty = halved(view[None])
    memory = SceneMemory(Views(empty, np.zeros(empty.shape[1:], np.float32)), Settings())
    for first in range(0, len(pictures), 16):
        times, follows = [(first + n) / 10 for n in range(16)], (first - 1) / 10 if first else None
        memory.follow(
            Clip(pictures[first : first + 16], times, [], follows), np.ones((36, 64), bool)
        )
    return memory.tracker.present()


def stays_after(pictures):
    return [track.seconds for track in tracks_after(pictures, picture())]


def test_someone_of_the_learned_view_who_falls_is_down():
    ground = cv2.blur(np.random.default_rng(0).integers(110, 170, SIZE[::-1], np.uint8), (3, 3))

    def leaning(degrees):
        turn = np.radians(degrees)
        head = np.int32((120 + 32 * np.sin(turn), 100 - 32 * np.cos(turn)))
        return cv2.line(ground.copy(), (120, 100), head, 30, 7)

    angles = np.clip(9 * (np.arange(128) - 36), 0, 90)
    [track] = tracks_after(np.array([*map(leaning, angles)]), view=leaning(0))
    assert (track.fallen, track.low_seconds > 4) == (True, True)


@pytest.mark.parametrize("seed", [0, 1, 2, 4, 5, 7])
def test_someone_who_starts_before_windows_leaves_no_thing_there_unless_they_stay(seed):
    rng = np.random.default_rng(seed)
    look, start = replace(Appearance.random(rng), height=45), rng.uniform(30, 150)
    walking = [picture(look, start + 0.8 * frame) for frame in range(48)]

    assert stays_after(np.array(walking + [picture()] * 160)) == []
    assert max(stays_after(np.array(walking + walking[-1:] * 160))) > 10
