"""The objects in one colour picture: the solid patches in which it differs from the background."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from oddwatch_scoring.arrays import Array, Floats, Mask, Window, grow
from oddwatch_scoring.features.light import dimness

MIN_AREA = 14
MOST_OBJECTS = 24
MARGIN = 3
"""Pixels of an object's surroundings that are kept with it."""

Rectangle = tuple[int, int, int, int]
"""Left, top, width and height, in pixels."""


@dataclass(eq=False)
class Blob:
    rectangle: Rectangle
    window: Window  # the rectangle with its margin
    mask: Mask  # within the window
    area: int
    look: Floats  # (luma and chroma, height, width) of the window
    behind: Floats  # the same, of the background
    came: bool = False  # movement led to it

    @property
    def width(self) -> int:
        return self.rectangle[2]

    @property
    def height(self) -> int:
        return self.rectangle[3]

    @property
    def centre(self) -> complex:
        left, top, width, height = self.rectangle
        return complex(left + width / 2, top + height / 2)

    @property
    def size(self) -> int:
        return max(self.rectangle[2:])

    @cached_property
    def surroundings(self) -> Mask:
        return np.asarray(grow(self.mask.view(np.uint8), 1) == 0)

    def share_in(self, mask: Array) -> float:
        """How much of it lies where a mask of the whole picture is set."""
        return np.count_nonzero(mask[self.window][self.mask]) / self.area

    def overlaps(self, other: "Blob", reach: int = 0) -> bool:
        """`reach` is how far to one side it may be."""
        x, y, width, height = self.rectangle
        left, top, across, down = other.rectangle
        return left - width - reach < x < left + across + reach and top - height < y < top + down

    @cached_property
    def outline(self) -> float:
        """How much sharper its outline is than the background there. Under 1, it is a hole."""
        outline = _edges(self.mask.view(np.uint8)) > 0
        now, before = (
            sum(_edges(plane)[outline].sum() for plane in it) for it in (self.look, self.behind)
        )
        return float(now / (before + 1))

    @cached_property
    def weight(self) -> float:
        """Its area times the contrast that it would have in daylight."""
        contrast = np.abs(self.look - self.behind) / dimness(self.behind[0])
        return float(contrast[:, self.mask].sum())

    def part(self, mask: Mask) -> "Blob":
        """The pixels of its window that are set in `mask`."""
        left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
        rows, columns = self.window
        rectangle = (columns.start + left, rows.start + top, width, height)
        return replace(self, rectangle=rectangle, mask=mask, area=int(mask.sum()))


class Origin(NamedTuple):
    followed: bool  # it goes on from an object of the clip before
    guessed: bool  # the ground behind it was taken from the learned view, and has not been seen


def find_blobs(differs: Mask, picture: Floats, background: Floats) -> list[Blob]:
    """The largest solid patches of `differs`. Thin ones are rain, or a clock's digits."""
    # An arm or a leg is two pixels thick. An even kernel shifts what it erodes, so it shifts back.
    square = np.ones((2, 2), np.uint8)
    solid = cv2.dilate(cv2.erode(differs.view(np.uint8), square), square, anchor=(0, 0))
    if not cv2.countNonZero(solid):
        return []
    # A coat that is as grey as the road must not cut its wearer in two.
    whole = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, np.ones((7, 5), np.uint8))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(whole, ltype=cv2.CV_16U)
    blobs = []
    for label in (np.argsort(-stats[1:, 4])[:MOST_OBJECTS] + 1).tolist():
        left, top, width, height, area = stats[label].tolist()
        if area < MIN_AREA:
            break
        rows = slice(max(top - MARGIN, 0), top + height + MARGIN)
        columns = slice(max(left - MARGIN, 0), left + width + MARGIN)
        look, behind = (it[:, rows, columns].copy() for it in (picture, background))
        mask = labels[rows, columns] == label
        blobs.append(Blob((left, top, width, height), (rows, columns), mask, area, look, behind))
    return blobs


def covered_by(blobs: Iterable[Blob], shape: tuple[int, ...]) -> Mask:
    covered = np.zeros(shape, bool)
    for blob in blobs:
        covered[blob.window] |= blob.mask
    return covered


def _edges(picture: Array) -> Array:
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
