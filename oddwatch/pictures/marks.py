"""Draws what scoring found onto a frame."""

import cv2
import numpy as np
from numpy.typing import NDArray

from oddwatch_scoring.frames import Picture, Size
from oddwatch_scoring.results import Box

_RED, _GREEN, _WHITE, _DARK, _GREY = (48, 52, 230), (120, 190, 90), (255,) * 3, (28,) * 3, (80,) * 3
_AMBER = (40, 200, 255)
_STRIP_HEIGHT = 32


def viewing_size(size: Size, shortest: int, longest: int) -> Size:
    """`size` with its longer side brought between two lengths."""
    scale = min(max(max(size), shortest), longest) / max(size)
    return max(round(size[0] * scale / 2), 1) * 2, max(round(size[1] * scale / 2), 1) * 2


def with_heat(picture: Picture, heat: NDArray[np.float32], threshold: float) -> Picture:
    """Tint amber from half of the threshold, turning red at one and a half times it."""
    strength = (heat / threshold - 0.5).clip(0, 1).astype(np.float32)
    if not strength.any():
        return picture
    size = (picture.shape[1], picture.shape[0])
    tint = (_AMBER + strength[..., None] * np.subtract(_RED, _AMBER)).astype(np.uint8)
    opacity = cv2.resize(0.5 * np.minimum(2 * strength, 1), size)
    return np.asarray(
        cv2.blendLinear(cv2.resize(tint, size), picture, opacity, 1 - opacity), np.uint8
    )


def draw_box(picture: Picture, box: Box) -> None:
    height, width = picture.shape[:2]
    left, top, right, bottom = np.multiply(box, (width - 1, height - 1) * 2).round().astype(int)
    cv2.rectangle(picture, (left, top), (right, bottom), _RED, 2)


def with_score(picture: Picture, time: float, score: float, threshold: float) -> Picture:
    """Add a strip under the picture: the score as a number, and as a bar with the threshold."""
    width = picture.shape[1]
    strip = np.full((_STRIP_HEIGHT, width, 3), _DARK, np.uint8)
    text = f"{time:.1f} s   score {score:.1f}"
    cv2.putText(strip, text, (10, 21), cv2.FONT_HERSHEY_SIMPLEX, 0.5, _WHITE, 1, cv2.LINE_AA)
    left, right = min(210, width // 2), width - 10
    filled = left + round((right - left) * min(max(score / (2 * threshold), 0), 1))
    strip[11:21, left:right] = _GREY
    strip[11:21, left:filled] = _RED if score >= threshold else _GREEN
    strip[6:26, (left + right) // 2 - 1 : (left + right) // 2 + 1] = _WHITE
    return np.vstack([picture, strip])
