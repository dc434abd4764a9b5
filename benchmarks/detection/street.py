"""A drawn side street, seen from a pole. Each seed has its own camera, doors and traffic.

Odd seeds are at night.
"""

from dataclasses import dataclass, replace
from itertools import product

import cv2
import numpy as np

from oddwatch.demo.figures import Appearance, draw_person
from oddwatch.demo.scenery import HEIGHT, WIDTH, scenery

FPS = 10
SIZE = (384, 216)
ENDS = (-8, 40)
"""Metres along the street, from the pole."""

WALK, DRIVE = 1.3, 6.0
NIGHT_GAIN = 0.35
DOORS = 8
INCIDENT_SECONDS = 30
_NOISE = np.random.default_rng(0).integers(0, 4, (23, *SIZE[::-1], 3), np.uint8)


@dataclass(frozen=True)
class Passer:
    times: np.ndarray
    route: np.ndarray  # (stops, 2): metres across and along the street
    look: Appearance
    is_car: bool

    def place(self, time):
        return np.array([np.interp(time, self.times, axis) for axis in self.route.T])


class Street:
    def __init__(self, seed):
        rng = np.random.default_rng(seed)
        self._seed = seed
        self._half_width = rng.uniform(2.5, 5)
        self._doors = [(rng.choice((-1, 1)), rng.uniform(3, 25)) for _ in range(DOORS)]
        self._far_side_share = rng.choice((0.1, 0.5, 0.9, 0.95))
        self._car_share = rng.choice((0, 0.1, 0.3))
        self.passers_a_minute = round(2 * 6 ** rng.random())
        self._is_night = seed % 2 == 1
        self._eye = np.array([-self._half_width - rng.uniform(-1, 3), 0, rng.uniform(3, 6)])
        ahead = np.array([rng.uniform(0, 5), rng.uniform(3, 14), 0]) - self._eye
        right = np.cross(ahead, (0, 0, 1))
        axes = np.array([right, np.cross(ahead, right), ahead])
        self._axes = axes / np.linalg.norm(axes, axis=1, keepdims=True)

    def traffic(self, seconds, take):
        """Every take is drawn from the same habits, so nothing in one is odd in another."""
        rng = np.random.default_rng([self._seed, take])
        starts = rng.uniform(-30, seconds, round(self.passers_a_minute * (seconds + 30) / 60))
        cars = rng.random(len(starts)) < self._car_share
        return [
            _passer(
                rng, start, self._drive(rng) if car else self._walk(rng), DRIVE if car else WALK
            )
            for start, car in zip(starts, cars, strict=True)
        ]

    def incidents(self):
        """A runner, and a prowler in the plot beside the street. Each has a video of its own."""
        rng, edge = np.random.default_rng(self._seed), self._half_width
        prowl = [(edge, 10), (edge + 6, 13), (edge + 7, 15), (edge + 6, 13), (edge + 6, 16)]
        return {
            "runner": _passer(rng, 3, [(edge - 1, end) for end in ENDS], 3 * WALK),
            "prowler": _passer(rng, 3, prowl, WALK / 2),
        }

    def pictures(self, passers, seconds):
        for index in range(seconds * FPS):
            time, canvas = index / FPS, scenery(SIZE).copy()
            present = [it for it in passers if it.times[0] <= time <= it.times[-1]]
            for passer in sorted(present, key=lambda it: -it.place(time)[1]):
                (self._draw_car if passer.is_car else self._draw_walker)(canvas, passer, time)
            if self._is_night:
                canvas = cv2.multiply(canvas, self._night_light(present, time), dtype=cv2.CV_8U)
            yield time, cv2.add(canvas, _NOISE[index % len(_NOISE)])

    def _drive(self, rng):
        way = rng.choice((-1, 1))
        return [(way * self._half_width * rng.uniform(0.1, 0.4), end) for end in ENDS[::way]]

    def _walk(self, rng):
        """Most keep to a side. Some cross over, and some come from a door or go to one."""
        edge, side = self._half_width, 1 if rng.random() < self._far_side_share else -1
        turn = rng.uniform(2, 25)
        stops = []
        for along in (ENDS[0], turn, turn + rng.uniform(2, 8), ENDS[1]):
            side *= -1 if len(stops) == 2 and rng.random() < 0.2 else 1
            stops.append((side * (edge - abs(rng.normal(0.7, 0.6))), along))
        if rng.random() < 0.25:
            side, along = self._doors[rng.integers(len(self._doors))]
            before = [it for it in stops if it[1] < along - 2]
            stops = [*before, (side * (edge - 0.5), along), (side * (edge + 3), along)]
        return stops[:: rng.choice((-1, 1))]

    def _seen(self, points):
        """From metres to pixels of the scenery. None for what is beside or behind the camera."""
        seen = (np.array(points) - self._eye) @ self._axes.T
        if seen[:, 2].min() < 1.5:
            return None
        return seen[:, :2] / seen[:, 2:] * 0.8 * WIDTH + (WIDTH / 2, HEIGHT / 2)

    def _night_light(self, present, time):
        """A street lamp behind the camera throws shadows, and cars light the road ahead."""
        gain = np.full(SIZE[::-1], NIGHT_GAIN, np.float32)
        for passer in present:
            x, y = passer.place(time)
            way = np.sign(passer.route[-1, 1] - passer.route[0, 1])
            if not passer.is_car:
                self._fill(
                    gain, [(x - 0.2, y), (x + 0.2, y), (x + 1.3, y + 2), (x + 0.8, y + 2)], 0.2
                )
                continue
            for metres in np.arange(12, 2, -0.5):
                corners = product((x - metres / 4, x + metres / 4), (metres, metres - 0.6))
                self._fill(gain, [(a, y + way * b) for a, b in corners], NIGHT_GAIN + 4 / metres)
        return cv2.merge([cv2.blur(gain, (5, 5))] * 3)

    def _fill(self, canvas, corners, colour):
        """Corners without a height are on the ground."""
        if (seen := self._seen([(*it, 0)[:3] for it in corners])) is not None:
            outline = cv2.convexHull((seen * 16 * SIZE[0] / WIDTH).astype(np.int32))
            cv2.fillConvexPoly(canvas, outline, colour, cv2.LINE_AA, 4)

    def _draw_walker(self, canvas, passer, time):
        place, next_place = passer.place(time), passer.place(time + 0.1)
        seen = self._seen([(*place, 0), (*place, passer.look.height / 31), (*next_place, 0)])
        if seen is not None:
            feet, head, next_feet = seen
            look = replace(passer.look, height=np.linalg.norm(feet - head))
            draw_person(canvas, look, feet, 1 if next_feet[0] >= feet[0] else -1, 6 * time, 0)

    def _draw_car(self, canvas, passer, time):
        middle = (*passer.place(time), 0)
        for length, bottom, top, colour in (
            (3.2, 0, 0.3, (25, 25, 25)),
            (4.2, 0.3, 0.9, passer.look.shirt),
            (2.4, 0.9, 1.4, (60, 50, 40)),
            (1.6, 1.4, 1.45, passer.look.shirt),
        ):
            corners = np.array([*product((-0.85, 0.85), (-length / 2, length / 2), (bottom, top))])
            self._fill(canvas, corners + middle, colour)


def _passer(rng, start, stops, speed):
    route = np.array(stops, float)
    lengths = np.linalg.norm(np.diff(route, axis=0, prepend=route[:1]), axis=1)
    times = start + lengths.cumsum() / (speed * rng.lognormal(0, 0.13))
    return Passer(times, route, Appearance.random(rng), is_car=speed == DRIVE)
