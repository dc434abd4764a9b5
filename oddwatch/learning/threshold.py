"""Choose the default threshold from the normal video alone."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from oddwatch_scoring.arrays import Array

MIN_THRESHOLD = 3.0
BLOCK_FRAMES = 200
MARGIN = 1.15


def choose_threshold(scores: Array, frames_to_open: int) -> float:
    """A little over the highest score that normal video keeps up for long enough to be an event."""
    window = min(max(frames_to_open, 1), len(scores))
    kept_up = sliding_window_view(scores, window).min(axis=1)
    blocks = np.array_split(kept_up, max(1, len(kept_up) // BLOCK_FRAMES))
    peaks = np.array([block.max() for block in blocks])

    return round(max(MIN_THRESHOLD, MARGIN * float(np.quantile(peaks, 0.9))), 2)
