"""Light is a smooth field of gain: shadows, headlights, flicker, sun and cloud."""

from collections.abc import Iterator

import cv2
import numpy as np

from oddwatch_scoring.arrays import (
    Array,
    Bytes,
    Floats,
    Mask,
    blur,
    grow,
    median,
    resize,
    resize_stack,
)

LIGHT_COLUMNS = 32
"""The field lies on a grid this wide, and is the median of 5×5 of its squares."""

DARK_LEVELS = 8
"""Added to both pictures, so that noise in the dark is no great ratio."""

DAYLIGHT_LEVELS, LEAST_CONTRAST_SHARE = 100, 0.45

EVEN_GAIN = 0.035
"""A field that strays less than this from its middle is one gain."""

SAME_LIGHT = 0.01
"""A gain this near to 1 is no change."""

PATCH_GAIN = 0.08
ROUGH_LEVELS = 11
OBJECT_ROUGH_SHARE = 0.35
"""A patch is an object if the field leaves this share of it more than `ROUGH_LEVELS` off."""

NIGHT_LEVELS, BEAM_SHARPNESS = 80, 0.1
"""The share of a change that is fine detail is over 0.15 at the edges of real things."""

Gain = Floats | float

_DARK = np.float32(DARK_LEVELS)  # Added to bytes, it makes floats of them.


def gain_between(before: Array, after: Array) -> Gain:
    """What turns the light of one picture into that of the other, on a coarse grid."""
    grid = _grid(after)
    ratio = np.divide(resize(after, grid) + _DARK, resize(before, grid) + _DARK, dtype=np.float32)
    field = np.asarray(cv2.medianBlur(ratio, 5), np.float32)
    level = median(field)
    if _strays(field, level) < EVEN_GAIN:
        return level
    rough = resize(np.abs(relit(before, field) - after), grid) > ROUGH_LEVELS
    clear = ~_large_objects(np.abs(ratio / level - 1) > PATCH_GAIN, rough)
    around = (blur(field * clear, 2) + np.float32(0.01 * level)) / (blur(clear, 2) + 0.01)
    return np.asarray(np.where(clear, field, around), np.float32)


def relit(picture: Array, gain: Gain) -> Floats:
    spread = gain_at_size(gain, picture.shape)
    return np.asarray((picture + _DARK) * spread - DARK_LEVELS, np.float32)


def relit_as_each(background: Array, pictures: Bytes) -> Iterator[Array]:
    """`background` in the light of each picture. That is found anew only once it has changed."""
    known = None
    coarse = resize_stack(pictures, _grid(background)) + _DARK
    for picture, levels in zip(pictures, coarse, strict=True):
        if known is None or _strays(cv2.medianBlur(levels / known, 5), 1) > SAME_LIGHT:
            known = levels
            lit = cv2.convertScaleAbs(relit(background, gain_between(background, picture)))
        yield lit


def beam_cells(before: Bytes, after: Bytes, grid: tuple[int, ...]) -> Mask:
    """Where a dark picture changes with no edge: a beam that is too narrow for the field."""
    if cv2.mean(after)[0] > NIGHT_LEVELS:
        return np.zeros(grid, bool)
    change = cv2.subtract(after, before, dtype=cv2.CV_16S)
    edges = cv2.absdiff(change, cv2.blur(change, (5, 5)))
    whole, sharp = (
        cv2.blur(resize(cv2.convertScaleAbs(it), grid).astype(np.float32), (3, 3))
        for it in (change, edges)
    )
    return np.asarray(sharp - median(sharp) < BEAM_SHARPNESS * whole)


def dimness(levels: Array) -> Floats:
    """The share of its daylight contrast that a thing keeps against ground of these levels."""
    return np.asarray(
        np.clip(levels / np.float32(DAYLIGHT_LEVELS), LEAST_CONTRAST_SHARE, 1), np.float32
    )


def gain_at_size(gain: Gain, shape: tuple[int, ...]) -> Gain:
    return gain if isinstance(gain, float) else np.asarray(cv2.resize(gain, shape[::-1]))


def _grid(picture: Array) -> tuple[int, int]:
    return max(1, round(LIGHT_COLUMNS * picture.shape[0] / picture.shape[1])), LIGHT_COLUMNS


def _strays(field: Array, level: float) -> float:
    """How far it is from `level` at the most, as a share of that."""
    least, most, _, _ = cv2.minMaxLoc(field)
    return max(level - least, most - level) / level


def _large_objects(patches: Array, rough: Array) -> Array:
    """A large object bends the field too, but hides the texture that light would leave."""
    count, labels = cv2.connectedComponents(patches.view(np.uint8))
    areas = np.bincount(labels.ravel(), None, count)
    objects = np.bincount(labels[rough], None, count) > OBJECT_ROUGH_SHARE * areas
    objects[0] = False
    return grow(objects.view(np.uint8).take(labels.astype(int)), 1) > 0
