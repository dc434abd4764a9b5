"""Learn how large objects are at each height of the picture, so that a cube fits one."""

from collections.abc import Sequence

import cv2
import numpy as np

from oddwatch_scoring.arrays import Array, Bytes, Floats

SIDE_OVER_OBJECT = 1.15
SIDES = (0.1, 0.8)
"""The least and greatest side of a cube, in shares of the picture's height."""

DEFAULT_SIDE = 0.2
MIN_AREA = 12
MIN_OBJECTS = 20
BANDS = 5


def objects_in(shapes: Bytes) -> Array:
    """(objects, 3): the middle row, width and height of each, in shares of the height."""
    _, _, stats, _ = cv2.connectedComponentsWithStats((shapes > 128).astype(np.uint8))
    _, top, width, height, _ = stats[1:][stats[1:, 4] >= MIN_AREA].T
    return np.asarray(np.stack([top + height / 2, width, height], axis=1) / len(shapes))


def learn_cube_sides(found: Sequence[Array], rows: int) -> Floats:
    objects = np.concatenate([np.zeros((0, 3)), *found])
    if len(objects) < MIN_OBJECTS:
        return np.full(rows, DEFAULT_SIDE, np.float32)
    bands = np.array_split(objects[np.argsort(objects[:, 0], kind="stable")], BANDS)
    middles, sizes = np.array([(np.median(band[:, 0]), _size(band)) for band in bands]).T
    # Things never shrink as they come nearer, which for a camera that looks down is lower.
    spread = middles - middles.mean()
    slope = max(spread @ sizes / (spread @ spread + 0.005), 0)
    line = sizes.mean() + slope * ((np.arange(rows) + 0.5) / rows - middles.mean())
    return np.asarray(np.clip(SIDE_OVER_OBJECT * line, *SIDES), np.float32)


def _size(objects: Array) -> float:
    """The longer side of a typical object. Large ones weigh more, since fragments are many."""
    weights = objects[:, 1:].max(1)
    return float(
        np.quantile(objects[:, 1:], 0.5, axis=0, weights=weights, method="inverted_cdf").max()
    )
