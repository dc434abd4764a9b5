"""What is usual at each place, drawn toward the whole scene by how little was seen there."""

import numpy as np

from oddwatch_scoring.arrays import Array, Floats, blur

OUTLIER_FACTOR = 3.0
"""Values this many times the usual are taken for anomalies left in the normal video."""

NEAR_CELLS, WIDE_CELLS = 1.5, 6.0
NEAR_PRIOR, WIDE_PRIOR = 12.0, 4.0
"""How many values a place, and its surroundings, need before they count for half."""


def usual_by_place(places: Array, values: Array, scene: Array) -> Floats:
    """The upper-middle of `values` around each cell. `places` are flat indices into `scene`,
    which holds what to expect where nothing was seen."""
    relative = values / scene.ravel()[places]
    factor = np.ones(scene.shape)
    for _ in range(3):
        weights = upper_weights(relative / factor.ravel()[places])
        total, count = (
            np.bincount(places, it, scene.size).reshape(scene.shape)
            for it in (weights * relative, weights)
        )
        wide = (blur(total, WIDE_CELLS) + WIDE_PRIOR) / (blur(count, WIDE_CELLS) + WIDE_PRIOR)
        factor = (blur(total, NEAR_CELLS) + NEAR_PRIOR * wide) / (
            blur(count, NEAR_CELLS) + NEAR_PRIOR
        )
    return np.asarray(scene * factor, np.float32)


def usual_level(values: Array) -> float:
    """The upper-middle of positive values."""
    level = float(np.quantile(values, 0.7))
    for _ in range(3):
        level = float(np.average(values, weights=upper_weights(values.astype(np.float64) / level)))
    return level


def perspective(rows: Array, values: Array, grid: tuple[int, int]) -> Array:
    """The usual value by row alone: nearer things, lower in the picture, are larger and faster."""
    heights, logs = rows / grid[0], np.log(values.astype(np.float64))
    expected = np.full(grid[0], usual_level(values))
    for _ in range(3):
        weights = upper_weights(values / expected[rows])
        spread = heights - np.average(heights, weights=weights)
        slope = np.average(spread * logs, weights=weights) / (
            np.average(spread**2, weights=weights) + 0.003
        )
        # Above the rows in which things were seen, the slope would end in false alarms, and stops.
        known = np.maximum(np.arange(grid[0]) / grid[0], np.quantile(heights, 0.002))
        trend = np.exp(max(slope, 0) * known)
        expected = trend * np.average(values / trend[rows], weights=weights)
    return np.repeat(expected[:, None], grid[1], axis=1)


def upper_weights(relative: Array) -> Array:
    """The square looks past the many small values at the edges of objects."""
    return np.asarray(relative**2 * (relative < OUTLIER_FACTOR))
