"""What a street shows in a month, and the labelled scenes lack: which of it is taken for a stay?

python -m benchmarks.detection.everyday [--seeds 100 101 102 103]

Each seed stages every case in five real empty scenes. Only `stays` events are counted, since
nothing moved in the normal video and so all movement is odd. To save time, only MemAE is learned.
"""

import argparse
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

import cv2
import numpy as np

import oddwatch
from benchmarks.accuracy import head, row
from benchmarks.detection.composing import (
    EMPTY,
    SIZE,
    cars,
    empty_scene,
    pasted,
    people,
    shadows,
    sized,
)
from oddwatch.pictures.encoding import write_video
from tests.support.models import QUICK

FPS = 10
LEAST_CONTRAST = 45


class Stage:
    """Each case takes an empty picture and a time, and gives what is seen then."""

    def __init__(self, scene, seed):
        rng = np.random.default_rng([seed, list(EMPTY).index(scene)])
        self._empty, tall = empty_scene(scene), rng.uniform(20, 40)
        person = people()[rng.integers(len(people()))]
        self._person = sized(person, tall * person.shape[1] / len(person), tall)
        self._lying = np.ascontiguousarray(np.rot90(self._person))
        self._car, self._next_car = (
            sized(cars()[it], *(tall * rng.uniform((1.5, 0.85), (1.9, 1.1))))
            for it in rng.permutation(len(cars()))[:2]
        )
        places = rng.uniform((60, 70), np.subtract(SIZE, (60, 25)), (50, 2))
        self._place = next((it for it in places if self._shows_at(it)), places[0])
        self._way = tall * np.array([rng.choice((-1, 1)), rng.uniform(-0.3, 0.3)])
        self._aside = tall * rng.normal(0, (0.25, 0.08))
        self._sun, self._sun_seconds = shadows(rng), rng.choice((2, 5, 10, 20))
        self._turns = np.cumsum(rng.uniform(2, 7, 80))
        self._stops = (tall * rng.uniform((-2, -0.5), (2, 0.5), (40, 2))).repeat(2, 0)

    def film(self, case, seconds):
        for index in range(seconds * FPS):
            yield case(self, self._empty[index % len(self._empty)], index / FPS)

    def nothing(self, picture, time):
        return picture

    def parked(self, picture, time):
        return pasted(picture, self._car, self._place)

    def leaves(self, picture, time):
        return pasted(picture, self._car, self._driven(time, 0, 4))

    def swaps(self, picture, time):
        next_place = self._driven(time, 20, np.inf) + self._aside
        return pasted(self.leaves(picture, time), self._next_car, next_place)

    def parks(self, picture, time):
        return pasted(picture, self._car, self._driven(time, 10, np.inf))

    def pulls_up(self, picture, time):
        street = pasted(picture, self._car, self._driven(time, 10, 40))
        return pasted(street, self._person, self._walked(time, 8, 8) + self._aside)

    def sunny(self, picture, time, share=1):
        return cv2.convertScaleAbs(picture * (1 + np.float32(share) * (self._sun - 1)))

    def sun_comes(self, picture, time):
        return self.sunny(picture, time, np.clip((time - 3) / self._sun_seconds, 0, 1))

    def exposure_jumps(self, picture, time):
        lit = self.sunny(picture, time, min(time / 60, 1))
        return cv2.convertScaleAbs(lit, alpha=0.7 if time > 65 else 1)

    def lies(self, picture, time):
        return pasted(picture, self._lying, self._place)

    def falls(self, picture, time):
        return pasted(picture, self._lying if time > 9 else self._person, self._walked(time, 8))

    def stands(self, picture, time):
        return pasted(picture, self._person, self._place)

    def topples(self, picture, time):
        tall = len(self._person)
        size, feet = (3 * tall, 3 * tall), (self._person.shape[1] / 2, tall)
        turn = cv2.getRotationMatrix2D(feet, 80 * np.clip(time - 8, 0, 1), 1)
        turn[:, 2] += np.subtract((1.5 * tall, 2 * tall), feet)
        return pasted(picture, cv2.warpAffine(self._person, turn, size), self._place)

    def paces(self, picture, time):
        offset = [np.interp(time, self._turns, axis) for axis in self._stops.T]
        return pasted(picture, self._person, self._place + offset)

    def _driven(self, time, stops, starts):
        gone = max(time - starts, 0) ** 2 - max(stops - time, 0) ** 2
        return self._place + 0.3 * gone * self._way

    def _walked(self, time, stops, starts=np.inf):
        return self._place + 0.75 * (max(time - starts, 0) - max(stops - time, 0)) * self._way

    def _shows_at(self, place):
        change = cv2.absdiff(pasted(self._empty[0], self._person, place), self._empty[0])
        return change.mean(2).sum() > LEAST_CONTRAST * self._person[..., 3].sum()


CASES = {
    "a parked car leaves": (Stage.parked, Stage.leaves, 70),
    "and another takes its place": (Stage.parked, Stage.swaps, 85),
    "a car pulls up for 30 s, as someone passes": (Stage.nothing, Stage.pulls_up, 55),
    "the sun comes out": (Stage.nothing, Stage.sun_comes, 80),
    "the stream starts in the sun": (Stage.nothing, Stage.sunny, 60),
    "shadows grow, and then the exposure jumps": (Stage.nothing, Stage.exposure_jumps, 125),
    "odd: a car parks where none has": (Stage.nothing, Stage.parks, 70),
    "odd: someone falls": (Stage.nothing, Stage.falls, 35),
    "odd: someone who stood there throughout falls": (Stage.stands, Stage.topples, 35),
    "odd: someone lies there from the first frame": (Stage.nothing, Stage.lies, 60),
    "odd: someone paces about for 3 minutes": (Stage.nothing, Stage.paces, 180),
}
"""What is learned, what is scored, and for how many seconds."""


def cases_with_a_stay(stage, work):
    models = {}
    for normal in (Stage.nothing, Stage.parked, Stage.stands):
        timed = ((n / FPS, it) for n, it in enumerate(stage.film(normal, 15)))
        write_video(work / "normal.mp4", timed, fps=FPS)
        models[normal] = oddwatch.learn(
            work / "normal.mp4", work / normal.__name__, network="memae", settings=QUICK
        )
    for name, (normal, case, seconds) in CASES.items():
        scoring = models[normal].score(stage.film(case, seconds), fps=FPS)
        list(scoring)
        if any(event.reason == "stays" for event in scoring.events):
            yield name


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(100, 104))
    stages, counts = [*product(EMPTY, parser.parse_args().seeds)], Counter()
    for scene, seed in stages:
        with tempfile.TemporaryDirectory() as work:
            counts.update(cases_with_a_stay(Stage(scene, seed), Path(work)))
    head("case", f"with a `stays` event, of {len(stages)}")
    for name in CASES:
        row(name, counts[name])
