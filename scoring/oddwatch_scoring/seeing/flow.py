"""Optical flow between two pictures, measured only where they differ."""

from typing import NamedTuple

import cv2
import numpy as np

from oddwatch_scoring.arrays import Array, Bytes, Floats, Mask, median, resize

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


class Flow(NamedTuple):
    shift: Floats  # (rows, columns, 2): x and y in pixels, 0 where nothing was followed
    lost: Mask  # cells that changed but could not be followed
    changed: int
    shaken: bool


def measure_flow(before: Bytes, after: Bytes, min_change: float, among: Mask | None = None) -> Flow:
    grid = (after.shape[0] // CELL, after.shape[1] // CELL)
    before = _in_light_of(before, after)
    change, changed = _changed_cells(before, after, grid, min_change)
    steadied = _steadied(before, after) if changed.mean() > SHAKE_CHECK_SHARE else None
    if steadied is not None:
        before = steadied
        change, changed = _changed_cells(before, after, grid, min_change)
    if among is not None:
        changed &= among
    shift = np.zeros((*grid, 2), np.float32)
    rows, columns = np.nonzero(changed)
    if len(rows):
        points = np.stack([columns, rows], axis=1).astype(np.float32) * CELL + (CELL - 1) / 2
        origins, residual = _follow(after, before, points, window=8)
        good = residual < UNEXPLAINED_SHARE * change[rows, columns] + 1
        shift[rows[good], columns[good]] = (points - origins)[good]
        changed[rows[good], columns[good]] = False
    return Flow(shift, changed, len(rows), steadied is not None)


def _in_light_of(before: Bytes, after: Bytes) -> Array:
    """Undo a change of exposure, which would read as movement along every gradient."""
    step = median(after[::8, ::8].astype(np.int16) - before[::8, ::8])
    return cv2.add(before, np.array([step])) if abs(step) > 1 else before


def _changed_cells(
    before: Bytes, after: Bytes, grid: tuple[int, int], min_change: float
) -> tuple[Array, Mask]:
    change = resize(cv2.absdiff(before, after), grid)
    least = max(min_change, NOISE_FACTOR * median(change))
    if np.count_nonzero(change > least) > MAX_POINTS:
        least = np.partition(change.ravel(), -MAX_POINTS)[-MAX_POINTS]
    changed = change > least
    # Half of an edge cell's window lies outside the picture, and its flow is wild.
    changed[0] = changed[-1] = changed[:, 0] = changed[:, -1] = False
    return change, changed


def _steadied(before: Bytes, after: Bytes) -> Array | None:
    """`before` as the camera would see it now, if the whole picture has moved."""
    height, width = after.shape
    columns, rows = np.meshgrid(np.linspace(0.08, 0.92, 7), np.linspace(0.1, 0.9, 5))
    anchors = np.stack([columns * width, rows * height], axis=-1).reshape(-1, 2).astype(np.float32)
    moved, residual = _follow(before, after, anchors, window=16)
    found = np.isfinite(residual)
    if found.sum() < 8 or median(np.abs(moved - anchors)[found].max(axis=1)) < 0.4:
        return None
    transform, agreed = cv2.estimateAffinePartial2D(
        anchors[found], moved[found], ransacReprojThreshold=1
    )
    if agreed.mean() < 0.6:
        return None
    return cv2.warpAffine(
        before, transform, (width, height), dst=after.copy(), borderMode=cv2.BORDER_TRANSPARENT
    )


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
