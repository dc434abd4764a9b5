"""Boxes around the odd places of a frame, and the cells that polygons cover."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from oddwatch_scoring.arrays import Floats, Mask, Window, grow
from oddwatch_scoring.results import Box
from oddwatch_scoring.signals.signal import Finding
from oddwatch_scoring.tuning import Polygon

EDGE_SHARE = 0.6
"""A box takes in the cells around a peak whose error is at least this share of it."""


class Region(NamedTuple):
    box: Box
    score: float
    lasting: bool = False
    finding: Finding | None = None


def oddest_box(errors: Floats) -> Box | None:
    _, peak, _, place = cv2.minMaxLoc(errors)
    if peak <= 0:
        return None
    near_peak = grow((errors >= EDGE_SHARE * peak).view(np.uint8), 1)
    return box_of(cv2.floodFill(near_peak, None, place, (2,), flags=8)[3], errors.shape)


def hot_regions(heat: Floats, level: float) -> list[tuple[Box, float]]:
    count, labels, bounds, _ = cv2.connectedComponentsWithStats((heat >= level).astype(np.uint8))
    return [
        (box_of(bounds[label, :4].tolist(), heat.shape), float(heat[labels == label].max()))
        for label in range(1, count)
    ]


def gap_between(one: Box, other: Box) -> float:
    """0 for boxes that touch."""
    return max(one[0] - other[2], other[0] - one[2], one[1] - other[3], other[1] - one[3], 0)


def cells_of(box: Box, grid: tuple[int, ...]) -> Window:
    left, top, right, bottom = (
        round(it * size) for it, size in zip(box, grid[::-1] * 2, strict=True)
    )
    return slice(top, bottom), slice(left, right)


def watched_cells(ignore: Sequence[Polygon], grid: tuple[int, ...]) -> Mask:
    """False for each cell that a polygon covers, even in part."""
    fine = 4
    rows, columns = grid
    covered = np.zeros((rows * fine, columns * fine), np.uint8)
    for polygon in ignore:
        corners = np.array(polygon) * covered.shape[::-1] - 0.5
        cv2.fillPoly(covered, [np.rint(corners).astype(np.int32)], (1,))
    return np.asarray(~covered.reshape(rows, fine, columns, fine).any((1, 3)))


def box_of(rectangle: Sequence[int], grid: tuple[int, ...]) -> Box:
    """From left, top, width and height in cells."""
    left, top, width, height = rectangle
    rows, columns = grid
    return (
        round(left / columns, 4),
        round(top / rows, 4),
        round((left + width) / columns, 4),
        round((top + height) / rows, 4),
    )
