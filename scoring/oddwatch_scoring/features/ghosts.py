"""Tell a still thing from a ghost: the hole that something left, or a patch of light."""

from typing import NamedTuple

import cv2
import numpy as np

from oddwatch_scoring.arrays import Array, Bytes, Mask, median, resize
from oddwatch_scoring.features.light import DARK_LEVELS
from oddwatch_scoring.features.objects import MIN_AREA, Blob

HOLE_OUTLINE, CLEAR_OUTLINE = 0.9, 1.5
"""Between these, an outline does not tell a thing from a hole: it must have been seen to come."""

GUESSED_OUTLINE = 2.0
"""The learned view is of half the size, so that even a bush is sharper than it."""

SAME_TEXTURE = 0.6
"""Light leaves the ground's fine texture at least this much like itself."""

SAME_AS_VIEW, LEAST_VIEW_PIXELS = 0.8, 8
"""The same, against a learned view. Fewer of its pixels than this may be alike by chance."""

OFF_VIEW_SHADE = 0.2
"""In a blob that shows the view, a pixel that is this far from it in log gain is a thing's."""

EVEN_SHADE, SHADE_DEPTH, SHADE_CHROMA = 0.12, 0.6, 6.0
"""A shadow on plain ground: the most that its log gain varies and is, and that its colour moves."""

LAMP_DARKNESS = 90

NEW_SHADE, MOST_NEW = 0.1, 0.8
"""A pixel is new if it is this much further from the view, in log gain, than its background is."""


class Origin(NamedTuple):
    followed: bool  # it goes on from an object of the clip before
    guessed: bool  # the ground behind it was taken from the learned view, and has not been seen


def thing_in(blob: Blob, origin: Origin, views: Bytes) -> Blob | None:
    """What is no ghost in a still blob. `views` are the learned ones, at half size."""
    if _shows_the_ground(blob) or (not blob.came and _is_lamp(blob)):
        return None
    # At night a coat is as even as a shadow, but a shadow does not walk up and stop.
    if not origin.followed and _is_even_shade(blob):
        return None
    if (beside := _beside_the_view(blob, views)) is not blob:
        return beside
    now, before = _shades_against(views, blob)
    least_outline = HOLE_OUTLINE if blob.came else CLEAR_OUTLINE
    if origin.guessed:
        least_outline = GUESSED_OUTLINE
    if blob.outline >= least_outline and not _is_nearer(now, before):
        return blob
    return _beside_its_hole(blob, now, before) if blob.came else None


def _beside_its_hole(blob: Blob, now: Array, before: Array) -> Blob | None:
    """Someone who was taken for background, and then stirs, is one patch with their own hole."""
    view = now.std((1, 2)).argmin()
    light = median(now[view][blob.surroundings]) if blob.surroundings.any() else 0
    new: Mask = np.abs(now[view] - light) > np.abs(before[view] - light) + NEW_SHADE
    new &= blob.mask
    if not MIN_AREA <= np.count_nonzero(new) < MOST_NEW * blob.area:
        return None
    # Where the view has what left, such as a parked car, it is the hole that is new.
    part = blob.part(new)
    return part if part.outline >= CLEAR_OUTLINE else None


def _shades_against(views: Bytes, blob: Blob) -> tuple[Array, Array]:
    """(views, height, width): the log gain from each view to the picture, and to the background."""
    rows, columns = (
        np.arange(it.start, it.start + n) // 2
        for it, n in zip(blob.window, blob.mask.shape, strict=True)
    )
    known = views[:, rows[:, None], columns]
    return _shade(blob.look[0], known), _shade(blob.behind[0], known)


def _is_nearer(now: Array, before: Array) -> bool:
    return bool(now.std((1, 2)).min() < before.std((1, 2)).min())


def _shows_the_ground(blob: Blob) -> bool:
    return _likeness(blob.look[0], blob.behind[0], blob.mask) > SAME_TEXTURE


def _beside_the_view(blob: Blob, views: Bytes) -> Blob | None:
    """The blob, less what has a view's own detail. There, a hole is as sharp as a thing."""
    own, known = [], []
    for span, length in zip(blob.window, blob.mask.shape, strict=True):
        first, last = (span.start + 1) // 2, (span.start + length) // 2
        own.append(slice(2 * first - span.start, 2 * last - span.start))
        known.append(slice(first, last))
    grounds = views[:, *known].astype(np.float32)
    look, inside = resize(blob.look[0][*own], grounds.shape[1:]), blob.mask[*own][::2, ::2]
    if np.count_nonzero(inside) < LEAST_VIEW_PIXELS:
        return blob
    ground = next((it for it in grounds if _likeness(look, it, inside) > SAME_AS_VIEW), None)
    if ground is None:
        return blob
    shade = _shade(look, ground)
    new = np.zeros_like(blob.mask)
    new[*own] = (np.abs(shade - median(shade)) > OFF_VIEW_SHADE).repeat(2, 0).repeat(2, 1)
    new &= blob.mask
    return blob.part(new) if np.count_nonzero(new) >= MIN_AREA else None


def _likeness(one: Array, other: Array, inside: Mask) -> float:
    """The correlation of two pictures' fine texture."""
    first, second = ((it - cv2.blur(it, (3, 3)))[inside] for it in (one, other))
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-6))


def _is_even_shade(blob: Blob) -> bool:
    inside = cv2.erode(blob.mask.view(np.uint8), np.ones((3, 3), np.uint8)) > 0
    look, behind = (it[:, inside if inside.any() else blob.mask] for it in (blob.look, blob.behind))
    shade = _shade(look[0], behind[0])
    tint = np.abs(look[1:] - behind[1:]).mean(1).max(initial=0)
    even = shade.std() < EVEN_SHADE and abs(shade.mean()) < SHADE_DEPTH
    return bool(even and tint < SHADE_CHROMA)


def _is_lamp(blob: Blob) -> bool:
    """Brighter all over than a dark place was, as a lamp or a window is."""
    look, behind = blob.look[0][blob.mask], blob.behind[0][blob.mask]
    return bool(np.mean(look > behind) > 0.9 and behind.mean() < LAMP_DARKNESS)


def _shade(levels: Array, ground: Array) -> Array:
    lit, known = (it.clip(0) + np.float32(DARK_LEVELS) for it in (levels, ground))
    return np.asarray(np.log(lit / known))
