"""Choose the default threshold from the normal video alone."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from oddwatch_scoring.arrays import Array, Mask

MIN_THRESHOLD = 4.5
FEW_FRAMES = 40
BLOCK_FRAMES = 100
MARGIN = 1.1
OUTLIER_FACTOR = 2.0
"""A peak this many times the usual one is taken for an anomaly left in the normal video."""


def choose_threshold(scores: Array, moving: Mask, frames_to_open: int) -> float:
    """A little over the scores that normal video keeps up for long enough to be an event."""
    window = min(max(frames_to_open, 1), len(scores))
    kept_up = sliding_window_view(scores, window).min(axis=1)
    starts = np.arange(0, len(kept_up), BLOCK_FRAMES)
    peaks = np.maximum.reduceat(kept_up, starts)
    busy = np.logical_or.reduceat(moving[: len(kept_up)], starts)
    peaks = peaks[busy] if busy.any() else peaks
    ordinary = peaks[peaks <= OUTLIER_FACTOR * max(MIN_THRESHOLD, float(np.quantile(peaks, 0.75)))]
    # A few passers-by don't show how much the next ones will differ.
    least = MIN_THRESHOLD * (1 + FEW_FRAMES / max(int(moving.sum()), BLOCK_FRAMES))
    return round(max(least, MARGIN * float(np.quantile(ordinary, 0.97))), 2)
