"""Tell a still thing from a ghost: the hole that something left, or a patch of light."""

from dataclasses import replace

import numpy as np

from oddwatch_scoring.arrays import Array, Bytes, Mask, blur, median, resize
from oddwatch_scoring.features.objects import MIN_AREA, Blob, Origin
from oddwatch_scoring.features.shades import is_light, likeness, log_gain

HOLE_OUTLINE, CLEAR_OUTLINE = 0.9, 1.5
"""Between these, an outline does not tell a thing from a hole: it must have been seen to come."""

GUESSED_OUTLINE = 1.15
"""Against a learned view, with the picture blurred by `VIEW_SOFTNESS`, which dulls an outline."""

VIEW_SOFTNESS = 0.85

SAME_AS_VIEW, LEAST_VIEW_PIXELS = 0.8, 8
"""Texture this like a view's is that view's. Fewer of its pixels may be alike by chance."""

OFF_VIEW_SHADE = 0.2
"""In a blob that shows the view, a pixel that is this far from it in log gain is a thing's."""

NEW_SHADE, MOST_NEW = 0.1, 0.8
"""A pixel is new if it is this much further from the view, in log gain, than its background is."""


def thing_in(blob: Blob, origin: Origin, views: Bytes) -> Blob | None:
    """What is no ghost in a still blob. `views` are the learned ones, at half size."""
    fair = _as_soft_as_a_view(blob) if origin.guessed else blob
    if is_light(fair, origin):
        return None
    if (beside := _beside_the_view(blob, views)) is not blob:
        return beside
    now, before = _shades_against(views, blob)
    least_outline = HOLE_OUTLINE if blob.came else CLEAR_OUTLINE
    if origin.guessed:
        least_outline = GUESSED_OUTLINE
    if fair.outline >= least_outline and not _is_nearer(now, before):
        return blob
    return _beside_its_hole(blob, now, before) if blob.came else None


def _as_soft_as_a_view(blob: Blob) -> Blob:
    """A learned view is of half the size, so that even a bush is sharper than it."""
    look = blob.look.copy()
    look[0] = blur(look[0], VIEW_SOFTNESS)
    return replace(blob, look=look)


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
    return log_gain(blob.look[0], known), log_gain(blob.behind[0], known)


def _is_nearer(now: Array, before: Array) -> bool:
    return bool(now.std((1, 2)).min() < before.std((1, 2)).min())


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
    ground = next((it for it in grounds if likeness(look, it, inside) > SAME_AS_VIEW), None)
    if ground is None:
        return blob
    shade = log_gain(look, ground)
    new = np.zeros_like(blob.mask)
    new[*own] = (np.abs(shade - median(shade)) > OFF_VIEW_SHADE).repeat(2, 0).repeat(2, 1)
    new &= blob.mask
    return blob.part(new) if np.count_nonzero(new) >= MIN_AREA else None
