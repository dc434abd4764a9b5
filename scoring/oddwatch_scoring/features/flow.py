"""Optical flow between two pictures, measured only where they differ."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from oddwatch_scoring.arrays import Array, Bytes, Floats, Mask, median, resize
from oddwatch_scoring.features.light import SAME_LIGHT, beam_cells, gain_between, relit

CELL = 4
"""Flow, errors and heat lie on a grid of cells this many pixels wide."""

MIN_CHANGE = 4.0
"""The mean difference in grey levels at which a cell has changed, at full contrast."""

NOISE_FACTOR = 2.5
MAX_POINTS = 900
# Flow counts only where following it removes most of the difference. Flicker, rain and a
# changing digit fail this.
UNEXPLAINED_SHARE = 0.7
SHAKE_CHECK_SHARE = 0.1
SHAKEN_PIXELS = 1.2
"""A smaller tremor is taken out of the flow, and leaves the foreground usable."""

FAST_PIXELS = 2.5


class Flow(NamedTuple):
    shift: Floats  # (rows, columns, 2): x and y in pixels, 0 where nothing was followed
    lost: Mask  # cells that changed but could not be followed
    changed: int
    shaken: bool


class Shifts(NamedTuple):
    cells: Array  # those that were followed, by their flat index
    pixels: Floats  # (cells, 2): x and y


class _Shake(NamedTuple):
    transform: Array
    pixels: float


def flow_if_still(pictures: Sequence[Bytes], min_change: float) -> Flow | None:
    """The flow between any two of the pictures, if none differ: one check in place of many."""
    grid = (pictures[0].shape[0] // CELL, pictures[0].shape[1] // CELL)
    if resize(np.ptp(pictures, axis=0), grid).max() > min_change:
        return None
    return Flow(np.zeros((*grid, 2), np.float32), np.zeros(grid, bool), changed=0, shaken=False)


def measure_flow(before: Array, after: Bytes, min_change: float, watched: Mask) -> Flow:
    change = _change(before, after, watched)
    # Most of a night's steps change nothing, and need no search for a change of light.
    if change.max() > min_change and (lit := _in_light_of(before, after)) is not before:
        watched = watched & ~beam_cells(before, after, watched.shape)
        before, change = lit, _change(lit, after, watched)
    changed = _changed_cells(change, min_change)
    shake = (
        _shake(before, after)
        if np.count_nonzero(changed) > SHAKE_CHECK_SHARE * changed.size
        else None
    )
    if shake is not None:
        size, border = after.shape[::-1], cv2.BORDER_TRANSPARENT
        before = cv2.warpAffine(before, shake.transform, size, after.copy(), borderMode=border)
        change = _change(before, after, watched)
        changed = _changed_cells(change, min_change)
    followed, pixels = _shifts(before, after, changed, change)
    shift, lost = np.zeros((*changed.shape, 2), np.float32), changed.copy()
    shift.reshape(-1, 2)[followed], lost.ravel()[followed] = pixels, False
    shaken = shake is not None and shake.pixels > SHAKEN_PIXELS
    return Flow(shift, lost, int(np.count_nonzero(changed)), shaken)


def fast_shifts(first: Bytes, second: Bytes, third: Bytes, among: Mask) -> Shifts:
    """From one frame to the next, of things too small and fast for `measure_flow`.

    A textured background holds the search in place. Differences of frames have none, and move
    with the object all the same.
    """
    change = resize(cv2.absdiff(third, second), among.shape)
    before, after = (
        cv2.addWeighted(a, 1, b, -1, 128) for a, b in ((second, first), (third, second))
    )
    cells, shifts = _shifts(before, after, among & (change > 2 * MIN_CHANGE), change)
    fast = np.abs(shifts).max(1) > FAST_PIXELS
    return Shifts(cells[fast], shifts[fast])


def _shifts(before: Array, after: Array, among: Mask, change: Array) -> Shifts:
    (cells,) = among.ravel().nonzero()
    points = _centres(*among.shape).take(cells, 0)
    if not len(cells):
        return Shifts(cells, points)
    origins, residual = _follow(after, before, points, window=8)
    good = residual < UNEXPLAINED_SHARE * change.take(cells) + 1
    return Shifts(cells[good], (points - origins).compress(good, 0))


@cache
def _centres(rows: int, columns: int) -> Array:
    """(cells, 2): x and y in pixels."""
    places = np.indices((rows, columns), np.float32)[::-1].reshape(2, -1).T
    return np.ascontiguousarray(places * CELL + (CELL - 1) / 2)


@cache
def _anchors(height: int, width: int) -> Array:
    columns, rows = np.meshgrid(np.linspace(0.08, 0.92, 7), np.linspace(0.1, 0.9, 5))
    return np.stack([columns * width, rows * height], axis=-1).reshape(-1, 2).astype(np.float32)


def _in_light_of(before: Bytes, after: Bytes) -> Array:
    """Undo a change of light, which would read as movement along every gradient."""
    gain = gain_between(before, after)
    if isinstance(gain, float) and abs(gain - 1) < SAME_LIGHT:
        return before
    return cv2.convertScaleAbs(relit(before, gain).clip(0))


def _change(before: Array, after: Array, watched: Mask) -> Array:
    return np.asarray(resize(cv2.absdiff(before, after), watched.shape) * watched)


def _changed_cells(change: Array, min_change: float) -> Mask:
    if change.max() <= min_change:
        return np.zeros(change.shape, bool)
    # Against a whole number, the bytes are compared as they are.
    changed = change > int(min(max(min_change, NOISE_FACTOR * median(change)), 255))
    if np.count_nonzero(changed) > MAX_POINTS:
        changed = change > np.partition(change.ravel(), -MAX_POINTS)[-MAX_POINTS]
    # Half of an edge cell's window lies outside the picture, and its flow is wild.
    changed[0] = changed[-1] = changed[:, 0] = changed[:, -1] = False
    return changed


def _shake(before: Bytes, after: Bytes) -> _Shake | None:
    """How the whole picture has moved, if it has."""
    anchors = _anchors(*after.shape)
    moved, residual = _follow(before, after, anchors, window=16)
    found = np.isfinite(residual)
    if found.sum() < 8 or (pixels := median(np.abs(moved - anchors)[found].max(axis=1))) < 0.4:
        return None
    transform, agreed = cv2.estimateAffinePartial2D(
        anchors[found], moved[found], ransacReprojThreshold=1
    )
    if agreed.mean() < 0.6:
        return None
    return _Shake(transform, pixels)


def _follow(start: Bytes, end: Bytes, points: Array, window: int) -> tuple[Array, Array]:
    """Where each point went, and the difference that is left there: infinite if it was lost."""
    moved, status, residual = cv2.calcOpticalFlowPyrLK(
        start,
        end,
        points,
        points.copy(),
        winSize=(window, window),
        maxLevel=3,
        criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 6, 0.05),
    )
    return moved, np.where(status > 0, residual, np.float32(np.inf)).ravel()
