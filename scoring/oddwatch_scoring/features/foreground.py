"""What stands out from a stream's background, whether it moves or not."""

from typing import NamedTuple

import cv2
import numpy as np

from oddwatch_scoring.arrays import Array, Bytes, Floats, Mask, doubled, grow, median, resize
from oddwatch_scoring.features.ghosts import thing_in, what_left
from oddwatch_scoring.features.light import (
    dimness,
    gain_at_size,
    gain_between,
    relit,
    relit_as_each,
)
from oddwatch_scoring.features.objects import Blob, Origin, covered_by, find_blobs
from oddwatch_scoring.features.vacancies import is_vacancy
from oddwatch_scoring.features.views import Views

MIN_CONTRAST = 10.0
SOLID_CONTRAST = 20.0
"""A pixel is wholly foreground once it is this many grey levels past its tolerance."""

OBJECT_CONTRAST = 6.0
CHROMA_CONTRAST = 9.0
STILL_LEVELS = 14
UNCHANGED_LEVELS = 6
MOVING_SHARE = 0.5
"""An object with more of its pixels changing is not worth the work of telling from light."""

LIGHT_STEP = 0.15
MAX_FOREGROUND_SHARE = 0.5
"""After a larger step of the whole light, or with more foreground, the background starts again."""

ARRIVED_SHARE, FOLLOWED_SHARE = 0.3, 0.1
"""Of a blob. Someone who walks through a large shadow has not brought it."""

ADAPTATION = 0.5


class Separation(NamedTuple):
    shapes: Bytes  # (frames, height / 2, width / 2): 0 for background, up to 255 for an object
    moved: Mask  # (height / 2, width / 2): changed during the clip
    objects: list[Blob]  # in the last picture
    gone: list[Blob]  # what was in the background, and has just moved away
    early: bool  # the background has only just begun, so none of them was seen to arrive


def in_colour(luma: Bytes, chroma: Bytes | None) -> Floats:
    """(1 or 3, height, width): grey levels, and colour differences around 0."""
    if chroma is None:
        return luma[None].astype(np.float32)
    picture = np.concatenate([luma[None], chroma], dtype=np.float32)
    picture[1:] -= 128
    return picture


class Background:
    """One stream's empty scene, in colour. It starts from the learned view."""

    def __init__(self, views: Views) -> None:
        self._views = views
        self._tolerance = np.rint(np.clip(views.unrest, MIN_CONTRAST, 255)).astype(np.uint8)
        self._unrest = doubled(views.unrest)
        self._arrived = np.zeros(self._unrest.shape, bool)
        self._empty: Separation | None = None
        self._last = np.zeros_like(self._tolerance)
        # Behind what is there at the start stands the learned view, which is grey and less sharp.
        self._guessed = np.zeros(self._unrest.shape, bool)
        self._former: Views | None = None
        self.picture: Floats | None = None

    def separate(self, halves: Bytes, now: Floats, arrivals: Mask) -> Separation | None:
        """Split a clip's halved pictures, and `now`, its last one. None while the light jumps.

        `arrivals` marks the pixels at which something has lately been seen to move.
        """
        if self._is_still_empty(halves):
            return self._empty
        moved = np.ptp(halves, axis=0) > np.maximum(self._tolerance, STILL_LEVELS)
        background, early = self.picture, False
        if background is None or background.shape != now.shape:
            background, early = self._first(now, halves[-1], moved), True
        step = _follow_light(background, now)
        np.copyto(background[1:], now[1:], where=self._guessed)
        differs = self._differs(now, background)
        if abs(step - 1) > LIGHT_STEP or differs.mean() > MAX_FOREGROUND_SHARE:
            self.restart()
            return None
        self.picture = background
        # What is as it was a clip ago is still, whoever has passed in front of it since.
        stirred = moved if early else moved & (cv2.absdiff(halves[-1], self._last) > STILL_LEVELS)
        moving, self._last = doubled(stirred.view(np.uint8)), halves[-1].copy()
        objects, gone = self._objects(find_blobs(differs, now, background), now, moving, arrivals)
        self._arrived = covered_by([it for it in objects if it.came], differs.shape)
        shapes = self._shapes(halves, resize(background[0], moved.shape))
        protected = grow(covered_by(objects, differs.shape) | (differs & moving), 2)
        self._guessed &= protected > 0
        for plane, known in zip(now, background, strict=True):
            cv2.accumulateWeighted(plane, known, 1 if early else ADAPTATION, 1 - protected)
        separation = Separation(shapes, moved, objects, gone, early)
        self._empty = None if objects or gone or early or len(halves) > 1 else separation
        return separation

    def restart(self) -> None:
        """The next picture begins it again, but what it had taken in is not new then."""
        if self.picture is not None:
            half = resize(self.picture[0], self._last.shape).clip(0, 255).astype(np.uint8)
            self._former = Views(half[None], self._views.unrest)
        self.picture = None

    def absorb(self, blob: Blob, now: Floats, *, but: Blob | None = None) -> None:
        """`but` is a part of the blob that stays out."""
        if self.picture is not None and self.picture.shape == now.shape:
            place = (slice(None), *blob.window)
            taken = grow(blob.mask.view(np.uint8), 2) > 0
            if but:
                taken &= but.surroundings
            np.copyto(self.picture[place], now[place], where=taken)

    def is_vacancy(self, blob: Blob) -> bool:
        return self.picture is not None and is_vacancy(blob, self.picture[0], self._views)

    def _is_still_empty(self, halves: Bytes) -> bool:
        """Most cameras see nothing for most of the day."""
        if self._empty is None or self.picture is None or len(halves) > 1:
            return False
        return bool(cv2.norm(halves[0], self._last, cv2.NORM_INF) <= UNCHANGED_LEVELS)

    def _objects(
        self, blobs: list[Blob], now: Floats, moving: Array, arrivals: Mask
    ) -> tuple[list[Blob], list[Blob]]:
        """The blobs that are things, and what has left the others. Those join the background."""
        objects, gone = [], []
        for blob in blobs:
            earlier = blob.share_in(self._arrived)
            blob.came = blob.share_in(arrivals) > ARRIVED_SHARE or earlier > 0.5
            thing: Blob | None = blob
            if blob.share_in(moving) < MOVING_SHARE:
                origin = Origin(earlier > FOLLOWED_SHARE, blob.share_in(self._guessed) > 0.5)
                thing = thing_in(blob, origin, self._views.pictures)
            if thing is not blob:
                self.absorb(blob, now, but=thing)
                gone.append(what_left(blob, thing))
            if thing:
                objects.append(thing)
        return objects, [it for it in gone if it]

    def _first(self, now: Floats, half: Bytes, moved: Mask) -> Floats:
        """The picture itself, with the learned view behind whatever moves or is new."""
        still = grow(moved.view(np.uint8), 1) == 0
        empty = self._views.in_light_of(half, still)
        new = self._is_new(half, empty)
        if self._former:
            new &= self._is_new(half, self._former.in_light_of(half, still))
        solid: Array = cv2.morphologyEx(
            new.view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)
        )
        hidden = self._guessed = doubled(grow(solid | moved, 1)) > 0
        background = now.copy()
        background[0][hidden] = cv2.resize(empty, hidden.shape[::-1])[hidden]
        return background

    def _is_new(self, half: Bytes, empty: Floats) -> Mask:
        share = dimness(empty)
        least = np.maximum(self._views.unrest, MIN_CONTRAST * share) + SOLID_CONTRAST * share
        return np.asarray(np.abs(half - empty) > least)

    def _differs(self, now: Floats, background: Floats) -> Mask:
        difference = np.abs(now - background)
        share = dimness(background[0])
        least = np.maximum(self._unrest, MIN_CONTRAST * share) + OBJECT_CONTRAST * share
        differs: Mask = difference[0] > least
        for plane in difference[1:]:
            differs |= plane > CHROMA_CONTRAST * share
        return differs

    def _shapes(self, halves: Bytes, background: Array) -> Bytes:
        shapes = np.empty_like(halves)
        for picture, lit, shape in zip(
            halves, relit_as_each(background, halves), shapes, strict=True
        ):
            beyond = cv2.subtract(cv2.absdiff(picture, lit), self._tolerance)
            cv2.convertScaleAbs(beyond, shape, 255 / SOLID_CONTRAST)
        return shapes


def _follow_light(background: Floats, now: Floats) -> float:
    """Light the background, in place, as the picture is lit. Gives the whole picture's gain."""
    gain = gain_between(background[0], now[0])
    spread = gain_at_size(gain, now.shape[1:])
    background[0] = relit(background[0], gain)
    for known, plane in zip(background[1:], now[1:], strict=True):
        known *= spread
        known += median(plane[::8, ::8] - known[::8, ::8])
    return median(np.asarray(gain))
