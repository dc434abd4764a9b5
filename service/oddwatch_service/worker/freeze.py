"""Tells a frozen picture from a quiet scene."""

from typing import NamedTuple

import av
import numpy as np
from numpy.typing import NDArray

from oddwatch_scoring.video.clips import MAX_INTERVAL_SECONDS
from oddwatch_scoring.video.frames import FrameConverter, Picture

_SECONDS_BETWEEN_SAMPLES = 1.0
_GRID_ROWS = 90
_BLOCK = 8
_MOST_BLOCK_ROWS = 32
# A clock that is burnt in at the top or the bottom may tick on over a frozen picture. Black bars at
# the sides have edges that no noise moves.
_RIM_SHARE = 0.15
_PLAIN_CHANGE_LEVELS = 32
_DETAIL_LEVELS = 3
# Faint noise leaves up to a twentieth of the detailed blocks as they were. In a frozen picture,
# the encoder's rate control alone may change half of them.
_SAME_SHARE = 0.25
# Of all blocks: so many may be the same by chance, which counts where few have detail.
_CHANCE_SHARE = 0.005


class _Sample(NamedTuple):
    pixels: NDArray[np.int16]
    blocks: Picture  # (blocks, pixels)


class FreezeDetector:
    """Compares keyframes only, and in them only the blocks that have detail.

    Between keyframes an encoder repeats a quiet picture exactly. But it encodes each keyframe
    afresh, and a live sensor's noise then shows wherever there is detail. From a flat area it
    removes the noise, so a picture without detail is never called frozen.
    """

    def __init__(self, after_seconds: float) -> None:
        self._after_seconds = after_seconds
        self._converter = FrameConverter()
        self._keyframe: _Sample | None = None
        self._sampled = self._latest = float("-inf")
        self._repeated_seconds = 0.0
        self._repeats = False

    def is_frozen(self, frame: av.VideoFrame, time: float) -> bool:
        if frame.key_frame and time - self._sampled >= _SECONDS_BETWEEN_SAMPLES:
            picture = self._converter.brightness(frame)[0]
            sample = _Sample(_pixels(picture), _blocks(picture))
            self._repeats = self._is_still(sample.pixels) and self._has_no_noise(sample.blocks)
            self._keyframe, self._sampled = sample, time
        elif self._repeats:
            self._repeats = self._is_still(_pixels(self._converter.brightness(frame)[0]))
        # A relay may begin with the keyframe that it sent before an outage, which was no freeze.
        step, self._latest = min(time - self._latest, MAX_INTERVAL_SECONDS), time
        self._repeated_seconds = self._repeated_seconds + step if self._repeats else 0.0
        return self._repeats and self._repeated_seconds >= self._after_seconds - 1e-6

    def _is_still(self, pixels: NDArray[np.int16]) -> bool:
        if self._keyframe is None or pixels.shape != self._keyframe.pixels.shape:
            return False
        return bool(np.abs(pixels - self._keyframe.pixels).max() <= _PLAIN_CHANGE_LEVELS)

    def _has_no_noise(self, blocks: Picture) -> bool:
        if self._keyframe is None or blocks.shape != self._keyframe.blocks.shape:
            return False
        same = (blocks == self._keyframe.blocks).all(1)
        by_chance = _CHANCE_SHARE * len(blocks)
        # Most live pictures are told at once, which spares measuring every block's detail.
        if np.count_nonzero(_has_detail(blocks[same])) <= by_chance:
            return False
        detailed = _has_detail(blocks)
        return bool(same[detailed].sum() > _SAME_SHARE * detailed.sum() + by_chance)


def _has_detail(blocks: Picture) -> NDArray[np.bool_]:
    return np.asarray(blocks.std(1) > _DETAIL_LEVELS)


def _pixels(picture: Picture) -> NDArray[np.int16]:
    rim, step = int(_RIM_SHARE * len(picture)), max(1, len(picture) // _GRID_ROWS)
    return picture[rim : len(picture) - rim : step, ::step].astype(np.int16)


def _blocks(picture: Picture) -> Picture:
    """Some of the encoder's own blocks, evenly spread inside the rim."""
    rows, columns = (side // _BLOCK for side in picture.shape)
    grid = picture[: rows * _BLOCK, : columns * _BLOCK].reshape(rows, _BLOCK, columns, _BLOCK)
    top, left = int(_RIM_SHARE * rows), int(_RIM_SHARE * columns)
    step = max(1, rows // _MOST_BLOCK_ROWS)
    chosen = grid[top : rows - top : step, :, left : columns - left : step]
    return chosen.swapaxes(1, 2).copy().reshape(-1, _BLOCK**2)
