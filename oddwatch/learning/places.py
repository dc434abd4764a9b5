"""What is usual at each place, drawn toward the whole scene by how little was seen there."""

import numpy as np

from oddwatch_scoring.arrays import Array, Floats, blur

OUTLIER_FACTOR = 2.2
"""Values this many times the usual are taken for anomalies left in the normal video."""


def usual_by_place(
    places: Array, values: Array, grid: tuple[int, ...], *, spread: float, prior: float
) -> tuple[Floats, float]:
    """The upper-middle of `values` around each cell, and that of the whole scene.

    `places` are flat indices into `grid`. A place's own values count for half once it has `prior`
    of them, after they are shared out over `spread` cells.
    """
    values = values.astype(np.float64)
    overall = float(np.quantile(values, 0.7))
    usual = np.full(grid, overall)
    for _ in range(3):
        # Weighting by the square looks past the many small values at the edges of objects.
        weights = values**2 * (values < OUTLIER_FACTOR * usual.ravel()[places])
        overall = float(weights @ values / weights.sum())
        total, count = (
            blur(np.bincount(places, it, usual.size).reshape(grid), spread)
            for it in (weights * values, weights)
        )
        usual = (total + prior * overall**3) / (count + prior * overall**2)
    return usual.astype(np.float32), overall
