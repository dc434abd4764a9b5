"""Whether a still blob is only a patch of light or shadow on the ground."""

import cv2
import numpy as np

from oddwatch_scoring.arrays import Array, Mask
from oddwatch_scoring.features.light import DARK_LEVELS
from oddwatch_scoring.features.objects import Blob, Origin

SAME_TEXTURE = 0.6
"""Light leaves the ground's fine texture at least this much like itself."""

NO_TEXTURE_LEVELS = 0.05

EVEN_SHADE, SHADE_DEPTH, SHADE_CHROMA = 0.12, 0.6, 6.0
"""A shadow on plain ground: the most that its log gain varies and is, and that its colour moves."""

WIDE_PIXELS = 32
"""A wider shadow may be the sun's, which is twice as deep, and fades in as though it moved."""

CORE_SHARE = 0.4
"""Of a shadow's depth. What has less is its soft rim."""

LAMP_DARKNESS = 90


def is_light(blob: Blob, origin: Origin) -> bool:
    shows_the_ground = likeness(blob.look[0], blob.behind[0], blob.mask) > SAME_TEXTURE
    return shows_the_ground or (not blob.came and _is_lamp(blob)) or _is_even_shade(blob, origin)


def likeness(one: Array, other: Array, inside: Mask) -> float:
    """The correlation of two pictures' fine texture."""
    first, second = ((it - cv2.blur(it, (3, 3)))[inside] for it in (one, other))
    if not second.size or second.std() < NO_TEXTURE_LEVELS:
        return 0.0
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-6))


def log_gain(levels: Array, ground: Array) -> Array:
    lit, known = (it.clip(0) + np.float32(DARK_LEVELS) for it in (levels, ground))
    return np.asarray(np.log(lit / known))


def _is_even_shade(blob: Blob, origin: Origin) -> bool:
    wide = blob.width > WIDE_PIXELS
    # At night a coat is as even as a shadow, but a shadow does not walk up and stop.
    if origin.followed and not wide:
        return False
    shade, patch = log_gain(blob.look[0], blob.behind[0]), blob.mask
    if wide or origin.guessed:
        patch = patch & (np.abs(shade) >= CORE_SHARE * np.quantile(np.abs(shade[patch]), 0.9))
    inside = cv2.erode(patch.view(np.uint8), np.ones((3, 3), np.uint8)) > 0
    inside = inside if inside.any() else patch
    tint = np.abs(blob.look[1:, inside] - blob.behind[1:, inside]).mean(1).max(initial=0)
    even = shade[inside].std() < (EVEN_SHADE / 2 if origin.followed else EVEN_SHADE)
    deepest, most_tint = np.multiply((SHADE_DEPTH, SHADE_CHROMA), 2 if wide else 1)
    return bool(even and abs(shade[inside].mean()) < deepest and tint < most_tint)


def _is_lamp(blob: Blob) -> bool:
    """Brighter all over than a dark place was, as a lamp or a window is."""
    look, behind = blob.look[0][blob.mask], blob.behind[0][blob.mask]
    return bool(np.mean(look > behind) > 0.9 and behind.mean() < LAMP_DARKNESS)
