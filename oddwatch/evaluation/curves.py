"""How well scores rank anomalous frames above normal ones, whatever the threshold."""

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]


def roc_curve(scores: Values, anomalous: Mask) -> tuple[Values, Values]:
    """The shares of normal and of anomalous frames at or above each threshold, highest first."""
    normal, found = _counts_above(scores, anomalous)
    return np.append(0, normal / normal[-1]), np.append(0, found / found[-1])


def roc_auc(scores: Values, anomalous: Mask) -> float | None:
    """From 0 to 1, or None unless there are frames of both kinds."""
    if anomalous.all() or not anomalous.any():
        return None
    normal, found = roc_curve(scores, anomalous)
    return float(np.trapezoid(found, normal))


def average_precision(scores: Values, anomalous: Mask) -> float | None:
    if anomalous.all() or not anomalous.any():
        return None
    normal, found = _counts_above(scores, anomalous)
    return float(np.sum(np.diff(found, prepend=0) * found / (found + normal)) / found[-1])


def rescaled(scores: Values) -> Values:
    """One video's scores stretched to between 0 and 1, as papers do and a live camera cannot."""
    spread = float(np.ptp(scores))
    return (scores - float(scores.min())) / spread if spread else np.zeros_like(scores)


def _counts_above(scores: Values, anomalous: Mask) -> tuple[Values, Values]:
    # Equal scores are one step, or their order in the video would decide the result.
    _, rank = np.unique(-scores, return_inverse=True)
    normal, found = (np.bincount(rank, weights=kind) for kind in (~anomalous, anomalous))
    return normal.cumsum(dtype=np.float64), found.cumsum(dtype=np.float64)
