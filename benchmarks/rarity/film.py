"""Draws a scene of the simulated site, in the light of its hour, as a small H.264 video."""

import io
import math
from datetime import datetime

import av
import cv2
import numpy as np

from benchmarks.rarity.site import FIRST_DAY, LEAD_SECONDS, day_of
from oddwatch.demo.figures import draw_bag, draw_person
from oddwatch.demo.scenery import WIDTH, scenery

SIZE, FPS = (192, 108), 10
_SCALE = SIZE[0] / WIDTH
_BELT = np.s_[4:16, 132:188]
_BELT_PIXELS_A_FRAME = 1
_BOXES = {"van": (170, 85, (235, 235, 230)), "cart": (130, 60, (40, 90, 170))}
_NOISE = np.random.default_rng(0).integers(0, 5, (23, *SIZE[::-1], 3), np.uint8)


def film(scene):
    file = io.BytesIO()
    with av.open(file, "w", format="mp4") as container:
        options = {"preset": "ultrafast", "crf": "20", "g": "10", "threads": "1"}
        stream = container.add_stream("libx264", FPS, options=options)
        stream.codec_context.width, stream.codec_context.height = SIZE
        for picture in pictures(scene):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="bgr24")))
        container.mux(stream.encode())
    file.seek(0)
    return file


def pictures(scene):
    light = _light(scene.start)
    for index in range(round(scene.seconds * FPS)):
        time, canvas = index / FPS, scenery(SIZE).copy()
        stood = np.clip(time - LEAD_SECONDS, 0, scene.belt_stands)
        _draw_belt(canvas, round((scene.start + time - stood) * FPS) * _BELT_PIXELS_A_FRAME)
        for actor in scene.actors[::-1]:
            if actor.stops[0][0] <= time <= actor.stops[-1][0]:
                _draw_actor(canvas, actor, time)
        yield cv2.add(cv2.transform(canvas, light), _NOISE[index % len(_NOISE)])


def _light(time):
    """Lamps at night, the sun by day, and each day's own weather."""
    local = datetime.fromtimestamp(time, FIRST_DAY.tzinfo)
    sun = max(0, math.sin((local.hour + local.minute / 60 - 6.5) / 13 * math.pi)) ** 0.5
    weather = np.random.default_rng(day_of(time)).uniform(0.7, 1)
    return np.diag((1 - sun) * np.array([0.35, 0.45, 0.55]) + sun * weather)


def _draw_belt(canvas, shift):
    belt = canvas[_BELT]
    along = np.arange(belt.shape[1]) - shift % 100_000
    parcels = along % 19 < 10
    belt[:] = 60
    belt[2:-2, parcels] = (150 + 25 * (along // 19 % 4) - 6 * (along % 19))[parcels, None]


def _draw_actor(canvas, actor, time):
    times, xs, ys = np.transpose(actor.stops)
    x, y = np.interp(time, times, xs), np.interp(time, times, ys)
    heading = 1 if np.interp(time + 0.01, times, xs) >= x else -1
    if actor.thing == "bag":
        for dx, dy in ((-7, 0), (7, 0), (0, -10)):
            draw_bag(canvas, (x + dx, y + dy))
    elif actor.thing in _BOXES:
        _draw_box(canvas, x, y, *_BOXES[actor.thing])
    else:
        draw_person(canvas, actor.look, (x, y), heading, x / 11, 0)
    if actor.thing == "trolley":
        _draw_box(canvas, x + 45, y, 50, 50, (40, 190, 220))


def _draw_box(canvas, x, y, width, height, colour):
    def patch(left, top, right, bottom, fill):
        corners = [(x + a * width, y - b * height) for a, b in ((left, top), (right, bottom))]
        cv2.rectangle(canvas, *np.rint(np.multiply(corners, _SCALE)).astype(int).tolist(), fill, -1)

    patch(-0.5, 1, 0.5, 0.15, colour)
    for left in (-0.4, -0.1, 0.2):
        patch(left, 0.85, left + 0.18, 0.55, (90, 70, 50))
    for left in (-0.38, 0.22):
        patch(left, 0.2, left + 0.16, 0, (25, 25, 25))
