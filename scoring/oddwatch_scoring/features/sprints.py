"""Things that are too fast for flow, followed by their outline from frame to frame."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from oddwatch_scoring.arrays import Array, Bytes, Floats, Mask, resize
from oddwatch_scoring.features.motion import Motion

LONGEST_INTERVAL_SECONDS = 0.21
"""In slower video everyone jumps, and one walker is taken for another."""

MIN_AREA = 16
MIN_JUMP, MAX_JUMP = 3, 25
"""From one frame to the next. Like the area, in pixels of the foreground, which is at half size."""

FLATTEST = 2.5
"""Width over height. A lamp's flicker rolls through the picture in flatter bands."""

FLEETING_SHARE = 0.4
"""Of a sprinter's pixels: those that it covers in one frame alone. A swinging arm has fewer."""

SAME_OUTLINE = 0.65
"""How well it must match in the frame before and the frame after, as a correlation."""


def with_sprints(motion: Motion, shapes: Bytes, times: Sequence[float]) -> Motion:
    """`motion`, with the velocity of each sprinter in the cells that it covers."""
    if len(times) < 3 or times[1] - times[0] > LONGEST_INTERVAL_SECONDS:
        return motion
    solid = shapes > 128
    ends = {step: frame for frame, step in enumerate(motion.step_of_frame.tolist())}
    found = [motion[:4]]
    for frame in sorted({min(max(end, 1), len(times) - 2) for end in ends.values()}):
        seconds = (times[frame + 1] - times[frame - 1]) / 2
        for mask, jump in _sprinters(solid[frame - 1 : frame + 2]):
            grid = (mask.shape[0] // 2, mask.shape[1] // 2)
            rows, columns = np.nonzero(resize(mask.view(np.uint8), grid)[1:-1, 1:-1])
            velocity = np.full((len(rows), 2), (2 * jump.real, 2 * jump.imag)) / seconds
            step = np.full(len(rows), motion.step_of_frame[frame])
            found.append((step, rows + 1, columns + 1, velocity.astype(np.float32)))
    step, row, column, velocity = map(np.concatenate, zip(*found, strict=True))
    return motion._replace(step=step, row=row, column=column, velocity=velocity)


def _sprinters(solid: Mask) -> Iterator[tuple[Mask, complex]]:
    """What is in the middle frame alone, and is a like jump away in the other two."""
    before, now, after = solid
    fleeting = (now & ~before & ~after).view(np.uint8)
    cores = cv2.erode(fleeting, np.ones((4, 2), np.uint8))
    if not cv2.countNonZero(cores):
        return
    thick = cv2.morphologyEx(fleeting, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    groups, things = _grouped(thick), _grouped(now.view(np.uint8))
    for group in np.unique(groups[cores > 0]).tolist():
        mask = (groups == group) & now
        _, _, width, height = cv2.boundingRect(mask.view(np.uint8))
        whole = np.count_nonzero(np.isin(things[now], things[mask]))
        has_left = fleeting[mask].sum() >= max(MIN_AREA, FLEETING_SHARE * whole)
        if has_left and width <= FLATTEST * height and (jump := _jump(mask, before, after)):
            yield mask, jump


def _grouped(pixels: Array) -> Array:
    """Labels. Over cluttered ground a figure shows in pieces, which share one."""
    return cv2.connectedComponents(cv2.dilate(pixels, np.ones((5, 3), np.uint8)))[1]


def _jump(mask: Mask, before: Mask, after: Mask) -> complex | None:
    came, goes = _matches(mask, before & ~after), _matches(mask, after & ~before)
    _, best, _, (x, y) = cv2.minMaxLoc(came[::-1, ::-1] * goes)
    jump = complex(x - MAX_JUMP, y - MAX_JUMP)
    return jump if best > SAME_OUTLINE**2 and abs(jump) > MIN_JUMP else None


def _matches(mask: Mask, other: Mask) -> Floats:
    """How well it fits in `other`, for each jump of up to `MAX_JUMP` either way."""
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    outline = mask[top : top + height, left : left + width].view(np.uint8)
    padded = np.pad(other.view(np.uint8), MAX_JUMP)
    around = padded[top : top + height + 2 * MAX_JUMP, left : left + width + 2 * MAX_JUMP]
    return np.asarray(cv2.matchTemplate(around, outline, cv2.TM_CCORR_NORMED), np.float32)
