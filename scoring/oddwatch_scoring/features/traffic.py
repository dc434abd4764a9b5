"""How things usually move at each place, and how far a clip's motion goes beyond that."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from oddwatch_scoring.arrays import Array, Bytes, Floats, Mask, Window
from oddwatch_scoring.features.motion import Motion

DIRECTIONS = 8
MAX_PACE = 4.0
ASTRAY_PACE = 3.0
PLAINLY_FAST = 1.9
"""From this pace on, speed is what is odd, whatever the direction."""

WRONG_WAY, NEW_PLACE = 1, 2
MIN_COMPANY, ASTRAY_COMPANY = 0.3, 0.5
"""A cell counts only as part of an object: this share of the cells around it move too."""

NEAR_EDGE_SHARE = 0.2
"""Of the height. What shows only in this band, down to the edge, is a head and shoulders."""


def direction_of(velocity: Floats) -> Array:
    turn = np.arctan2(velocity[:, 1], velocity[:, 0]) / (2 * np.pi)
    return np.asarray(np.rint(turn * DIRECTIONS).astype(int) % DIRECTIONS)


def speed_of(velocity: Floats, foreshortening: float = 1) -> Floats:
    """In pixels a second, had it gone across the picture."""
    return np.asarray(np.hypot(velocity[:, 0], np.float32(foreshortening) * velocity[:, 1]))


@dataclass(frozen=True)
class Traffic:
    speed: Floats  # (rows, columns): the usual speed, in pixels a second
    novelty: Floats  # (rows, columns, directions): 0 where things go that way, 1 where none does
    foreshortening: float = 1  # how much shorter a step looks up the picture than across it

    def pace(self, motion: Motion, watched: Mask) -> tuple[Floats, Bytes | None]:
        """(frames, rows, columns): 0 is still, 1 is as usual, and 2 is twice the usual speed.

        Moving where, or in a direction that, nothing did counts as moving too fast. The second
        array marks such cells, if there are any, with `WRONG_WAY` or `NEW_PLACE`.
        """
        if not len(motion.step):
            return np.zeros((len(motion.step_of_frame), *self.speed.shape), np.float32), None
        pace = (
            speed_of(motion.velocity, self.foreshortening) / self.speed[motion.row, motion.column]
        )
        novelty = self.novelty[motion.row, motion.column, direction_of(motion.velocity)]
        # Creeping has no reliable direction, and is mostly leaves and shadows.
        astray = ASTRAY_PACE * novelty * np.clip(4 * pace - 1, 0, 1)
        steps = np.zeros((len(motion.step_seconds), *self.speed.shape), np.float32)
        cells = (motion.step, motion.row, motion.column)
        steps[cells] = 1
        # The outermost cells never move, so that the steps can be filtered as one picture.
        company = cv2.blur(steps.reshape(-1, steps.shape[2]), (3, 3)).reshape(steps.shape)[cells]
        astray *= ~_passes_below(motion, steps)
        causes = self._causes(motion, pace, astray, steps.shape)
        pace = np.maximum(pace * (company > MIN_COMPANY), astray * (company > ASTRAY_COMPANY))
        steps[cells] = pace.clip(0, MAX_PACE) * watched[motion.row, motion.column]
        return steps[motion.step_of_frame], causes

    def speed_ratio(self, motion: Motion, frame: int, cells: Window) -> float:
        """How many times the usual speed the faster half of a window moves at."""
        rows, columns = cells
        inside = (
            (abs(motion.step - motion.step_of_frame[frame]) <= 1)
            & (rows.start <= motion.row)
            & (motion.row < rows.stop)
            & (columns.start <= motion.column)
            & (motion.column < columns.stop)
        )
        speed = speed_of(motion.velocity[inside], self.foreshortening)
        ratios = np.sort(speed / self.speed[motion.row[inside], motion.column[inside]])
        # np.quantile's fixed cost is several times all the rest.
        ranks = np.arange(len(ratios))
        return float(np.interp(0.75 * ranks[-1], ranks, ratios)) if len(ratios) else 0.0

    def _causes(
        self, motion: Motion, pace: Array, astray: Array, shape: tuple[int, ...]
    ) -> Bytes | None:
        new_place = self._new_places[motion.row, motion.column]
        marked = (astray > 1) & (new_place | ((astray > pace) & (pace < PLAINLY_FAST)))
        if not marked.any():
            return None
        causes = np.zeros(shape, np.uint8)
        causes[motion.step, motion.row, motion.column] = marked * np.where(
            new_place, NEW_PLACE, WRONG_WAY
        )
        return np.asarray(causes[motion.step_of_frame])

    @cached_property
    def _new_places(self) -> Mask:
        """Where no direction is much better known than another."""
        return np.asarray(self.novelty.min(-1) > 0.5 * self.novelty.max(-1))


def _passes_below(motion: Motion, moving: Floats) -> Mask:
    """The cells of what has its feet under the picture's edge, so that its place is not in view."""
    at_edge = cv2.dilate(np.ascontiguousarray(moving[:, -2]), np.ones((1, 5), np.uint8))
    near = motion.row >= (1 - NEAR_EDGE_SHARE) * moving.shape[1]
    return np.asarray(near & (at_edge[motion.step, motion.column] > 0))
