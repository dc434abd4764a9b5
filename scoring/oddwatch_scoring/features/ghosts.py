"""Tell a still thing from a ghost: the hole that something left, or a patch of light."""

from dataclasses import replace

import numpy as np

from oddwatch_scoring.arrays import Array, Bytes, Mask, blur, doubled, median, resize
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

LEAST_PART, PART_OUTLINE = 0.2, 1.3
"""Of a thing that is joined to a hole: the share of the blob that each has, and its outline."""


def thing_in(blob: Blob, origin: Origin, views: Bytes) -> Blob | None:
    """What is no ghost in a still blob. `views` are the learned ones, at half size."""
    if is_light(blob, origin):
        return None
    if (beside := _beside_the_view(blob, views)) is not blob:
        return beside
    fair = _as_soft_as_a_view(blob) if origin.guessed else blob
    if origin.guessed and is_light(fair, origin):
        return None
    if blob.came and fair.outline < CLEAR_OUTLINE and (beside := _beside_its_hole(blob)):
        return beside
    least_outline = GUESSED_OUTLINE if origin.guessed else CLEAR_OUTLINE
    if blob.came:
        least_outline = HOLE_OUTLINE
    return blob if fair.outline >= least_outline and not _is_nearer(views, blob) else None


def what_left(blob: Blob, thing: Blob | None) -> Blob | None:
    """The one that stood in the rest of a blob, as the background had it. `thing` has stayed."""
    hole = blob.mask & thing.surroundings if thing else blob.mask
    if not blob.came or not hole.any():
        return None
    return replace(blob, look=blob.behind, behind=blob.look).part(hole)


def _as_soft_as_a_view(blob: Blob) -> Blob:
    """A learned view is of half the size, so that even a bush is sharper than it."""
    look = blob.look.copy()
    look[0] = blur(look[0], VIEW_SOFTNESS)
    return replace(blob, look=look)


def _beside_its_hole(blob: Blob) -> Blob | None:
    """Someone who was taken for background, and then falls, is one patch with their own hole."""
    ground = _ground_under(blob)
    now, before = (blur(np.abs(it - ground).sum(0), 0.8) for it in (blob.look, blob.behind))
    new: Mask = (now > before) & blob.mask
    smaller = min(np.count_nonzero(new), blob.area - np.count_nonzero(new))
    if smaller < max(MIN_AREA, LEAST_PART * blob.area):
        return None
    thing, hole = blob.part(new), blob.part(blob.mask & ~new)
    return thing if thing.outline >= PART_OUTLINE and hole.outline < HOLE_OUTLINE else None


def _ground_under(blob: Blob) -> Array:
    """Its surroundings, spread inward."""

    def spread(plane: Array) -> Array:
        return blur(plane, 2) + 0.01 * blur(plane, 6)

    around = blob.surroundings
    return np.asarray(np.stack([spread(it * around) for it in blob.look]) / (spread(around) + 1e-9))


def _is_nearer(views: Bytes, blob: Blob) -> bool:
    """Whether the picture is more like a view there than the background is, in any light."""
    rows, columns = (
        np.arange(it.start, it.start + n) // 2
        for it, n in zip(blob.window, blob.mask.shape, strict=True)
    )
    known = views[:, rows[:, None], columns]
    now, before = (log_gain(it[0], known).std((1, 2)).min() for it in (blob.look, blob.behind))
    return bool(now < before)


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
    new[*own] = doubled(np.abs(shade - median(shade))) > OFF_VIEW_SHADE
    new &= blob.mask
    return blob.part(new) if np.count_nonzero(new) >= MIN_AREA else None
