"""JPEG pictures of a camera, with what scoring saw drawn over them."""

import cv2
import numpy as np
from numpy.typing import NDArray

from oddwatch_scoring.frames import FrameConverter
from oddwatch_scoring.results import Box
from oddwatch_service.worker.batches import Still

_QUALITY = 80
_BOX_COLOUR = (48, 48, 255)
_COOL, _HOT = np.array([0, 210, 255], np.float32), np.array([0, 40, 255], np.float32)
# In multiples of the threshold.
_HEAT_SHOWS_FROM, _HEAT_FULL_AT = 0.4, 1.3
_HEAT_OPACITY = 0.55


class Painter:
    """Belongs to the scoring thread, as a scaler can't be shared with the reader."""

    def __init__(self) -> None:
        self._converter = FrameConverter()

    def jpeg(
        self,
        still: Still,
        longest_side: int,
        *,
        box: Box | None = None,
        heat: NDArray[np.float32] | None = None,
    ) -> bytes:
        """`heat` is in multiples of the threshold."""
        frame = self._converter.frame(still.frame, still.index, still.time)
        scale = min(1.0, longest_side / max(frame.size))
        width, height = (max(2, round(side * scale / 2) * 2) for side in frame.size)
        picture = frame.colour((width, height))
        if heat is not None:
            _tint(picture, heat)
        if box:
            left, top, right, bottom = box
            cv2.rectangle(
                picture,
                (round(left * (width - 1)), round(top * (height - 1))),
                (round(right * (width - 1)), round(bottom * (height - 1))),
                _BOX_COLOUR,
                max(2, max(width, height) // 400),
            )
        return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes()


def _tint(picture: NDArray[np.uint8], heat: NDArray[np.float32]) -> None:
    warmth = np.clip((heat - _HEAT_SHOWS_FROM) / (_HEAT_FULL_AT - _HEAT_SHOWS_FROM), 0, 1)
    rows, columns = np.nonzero(warmth)
    if not len(rows):
        return
    # Most of a picture is cold, so only the part around the warm cells is blended.
    top, bottom = max(rows.min() - 1, 0), min(rows.max() + 2, heat.shape[0])
    left, right = max(columns.min() - 1, 0), min(columns.max() + 2, heat.shape[1])
    down, across = picture.shape[0] / heat.shape[0], picture.shape[1] / heat.shape[1]
    part = picture[
        round(top * down) : round(bottom * down), round(left * across) : round(right * across)
    ]
    if not part.size:
        return
    warmth = warmth[top:bottom, left:right]
    colours = (_COOL + warmth[..., None] * (_HOT - _COOL)).astype(np.uint8)
    size = (part.shape[1], part.shape[0])
    opacity = cv2.resize((_HEAT_OPACITY * warmth).astype(np.float32), size)
    part[:] = cv2.blendLinear(cv2.resize(colours, size), part, opacity, 1 - opacity)
