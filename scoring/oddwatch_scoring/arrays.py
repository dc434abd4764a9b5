"""Array types, and the picture operations that several stages share."""

from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Bytes = NDArray[np.uint8]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Window = tuple[slice, slice]
"""Rows and columns."""


def resize(picture: Array, shape: tuple[int, ...]) -> Array:
    """Scale a picture to (rows, columns), averaging where it shrinks."""
    return cv2.resize(picture, (shape[1], shape[0]), interpolation=cv2.INTER_AREA)


def resize_stack(stack: Array, shape: tuple[int, ...]) -> Array:
    """`resize` for (frames, rows, columns)."""
    if shape[0] > stack.shape[1] or shape[1] > stack.shape[2]:
        return np.array([resize(picture, shape) for picture in stack])
    # No average reaches over a picture's edge, so they can be shrunk as one, laid end to end.
    tall = resize(stack.reshape(-1, stack.shape[2]), (len(stack) * shape[0], shape[1]))
    return tall.reshape(-1, *shape)


def doubled(picture: Array) -> Array:
    return cv2.resize(picture, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)


def blur(picture: Array, sigma: float) -> Floats:
    bell = _bell(sigma)
    return np.asarray(cv2.sepFilter2D(np.asarray(picture, np.float32), -1, bell, bell), np.float32)


def grow(picture: Array, reach: int) -> Array:
    """Each value becomes the largest within `reach` of it."""
    return cv2.dilate(picture, _square(2 * reach + 1))


def median(values: Array) -> float:
    """The middle value, at a tenth of np.median's fixed cost."""
    flat = values.flatten()
    flat.partition(len(flat) // 2)
    return float(flat[len(flat) // 2])


# On pictures as small as these, making a kernel costs about as much as using it.
@lru_cache
def _bell(sigma: float) -> Array:
    return cv2.getGaussianKernel(round(8 * sigma + 1) | 1, sigma, cv2.CV_32F)


@lru_cache
def _square(side: int) -> Bytes:
    return np.ones((side, side), np.uint8)
