"""What stands out from a stream's background, whether it moves or not, and for how long."""

from typing import NamedTuple

import cv2
import numpy as np

from oddwatch_scoring.arrays import Array, Bytes, Floats, Mask, grow
from oddwatch_scoring.seeing.views import Views

MIN_CONTRAST = 10.0
SOLID_CONTRAST = 20.0
"""A pixel is wholly foreground once it is this many grey levels past its tolerance."""

STILL_LEVELS = 14
LIGHT_STEP_LEVELS = 8
MAX_FOREGROUND_SHARE = 0.5
SETTLING_SECONDS = 2.0
"""Most stays are over by now, and not worth the work of telling true ones from false."""

RELIT_SHARE = 0.02
STRANGE_SHARE = 0.12


class Foreground(NamedTuple):
    shapes: Bytes  # (frames, height, width): 0 for background, up to 255 for an object
    stay: Floats  # (height, width): seconds for which an object has not moved


class Background:
    """Follows one unbroken stretch of video, at half the analysed size.

    Whatever is still when the stretch starts is background: it was not seen to arrive.
    """

    def __init__(self, views: Views, absorb_seconds: float) -> None:
        self._views = views
        self._absorb_seconds = absorb_seconds
        self._tolerance = np.rint(np.clip(views.unrest, MIN_CONTRAST, 255)).astype(np.uint8)
        self._picture: Floats | None = None
        self._stay = np.zeros(views.unrest.shape, np.float32)
        self._staying_as = np.zeros(views.unrest.shape, np.uint8)

    def forget(self) -> None:
        """Start again with the next clip, as after a shake."""
        self._picture = None

    def separate(self, pictures: Bytes, seconds: float) -> Foreground | None:
        """Split a clip that lasts `seconds`. None while the light is changing."""
        moved = np.ptp(pictures, axis=0) > np.maximum(self._tolerance, STILL_LEVELS)
        if self._picture is None:
            hidden = grow((moved | (self._stay > 0)).astype(np.uint8), 1) > 0
            empty = self._views.in_light_of(pictures[-1], ~hidden)
            self._picture = np.where(hidden, empty, pictures[-1].astype(np.float32))
        drift = (pictures[:, ::6, ::6] - self._picture[::6, ::6]).reshape(len(pictures), -1)
        light = np.partition(drift, drift.shape[1] // 2)[:, drift.shape[1] // 2]
        shapes = self._shapes(pictures, self._picture, light)
        stepped = np.abs(light).max() > LIGHT_STEP_LEVELS
        if stepped or _relit(pictures[-1], self._picture, shapes[-1]):
            self.forget()
            return None
        self._picture += light[-1]
        self._time_stays(pictures[-1], shapes[-1], moved, seconds)
        self._adapt(self._picture, pictures[-1], shapes[-1], moved)
        return Foreground(shapes, self._stay)

    def _shapes(self, pictures: Bytes, background: Floats, light: Array) -> Bytes:
        shapes = np.empty_like(pictures)
        levels = np.rint(light)
        lit = {
            level: (background + level + 0.5).clip(0, 255).astype(np.uint8) for level in set(levels)
        }
        for picture, level, shape in zip(pictures, levels, shapes, strict=True):
            beyond = cv2.subtract(cv2.absdiff(picture, lit[level]), self._tolerance)
            cv2.convertScaleAbs(beyond, shape, 255 / SOLID_CONTRAST)
        return shapes

    def _time_stays(self, last: Bytes, shape: Bytes, moved: Mask, seconds: float) -> None:
        # Faint things are patches of light, and thin ones such things as a clock's digits.
        solid = _opened(shape == 255)
        still = solid & ~moved
        replaced = still & (cv2.absdiff(last, self._staying_as) > STILL_LEVELS)
        np.copyto(self._staying_as, last, where=replaced)
        # Someone who passes in front neither adds to a stay nor ends it.
        self._stay = np.where(solid & ~replaced, self._stay, 0) + still * np.float32(seconds)

    def _adapt(self, background: Floats, last: Bytes, shape: Bytes, moved: Mask) -> None:
        clear = grow(shape, 1) < 64
        faint = ~moved & (self._stay == 0) & (grow(_opened(shape > 64).astype(np.uint8), 1) == 0)
        background += np.float32(0.5) * (last - background) * (clear | faint)
        if self._stay.max() > SETTLING_SECONDS:
            still = _opened((shape > 64) & ~moved).view(np.uint8)
            things: Array = cv2.connectedComponents(still, ltype=cv2.CV_16U)[1]
            false = _vacated(things, last, background, moved)
            false |= self._never_arrived(things, background)
            settled = (self._stay > self._absorb_seconds) | (false[things] & (things > 0))
            settled = (grow(settled.view(np.uint8), 1) > 0) & ~moved
            background[settled] = last[settled]
            self._stay[settled] = 0

    def _never_arrived(self, things: Array, background: Floats) -> Mask:
        """Which things lie on something that was there from the start, and has only shifted."""
        empty = self._views.in_light_of(background, np.ones(things.shape, bool))
        strange = np.abs(background - empty) > self._tolerance + SOLID_CONTRAST
        around = grow(things, 2).ravel()
        count = int(things.max()) + 1
        shares = np.bincount(around, strange.ravel(), count) / np.bincount(
            around, None, count
        ).clip(1)
        return np.asarray(shares > STRANGE_SHARE)


def _relit(picture: Bytes, background: Floats, shape: Bytes) -> bool:
    """Whether a wide foreground is only light: the background's texture shows through it."""
    share = cv2.mean(shape)[0] / 255
    if not RELIT_SHARE < share <= MAX_FOREGROUND_SHARE:
        return share > MAX_FOREGROUND_SHARE
    inside = cv2.erode((shape > 64).view(np.uint8), np.ones((7, 7), np.uint8)) > 0
    if inside.mean() < RELIT_SHARE / 2:
        return False
    now, before = (
        (it - cv2.blur(it, (3, 3)))[inside] for it in (picture.astype(np.float32), background)
    )
    return bool(now @ before > 0.5 * np.linalg.norm(now) * np.linalg.norm(before))


def _opened(mask: Mask) -> Mask:
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)) > 0


def _vacated(things: Array, picture: Bytes, background: Floats, moved: Mask) -> Mask:
    """Which things are the hole that something left: their outline is in the background only."""
    outline = (_edges((things > 0).view(np.uint8)) > 0) & ~moved
    owners, count = grow(things, 1)[outline], int(things.max()) + 1
    now, before = (np.bincount(owners, _edges(it)[outline], count) for it in (picture, background))
    return now < before


def _edges(picture: Array) -> Array:
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
