"""What one clip's errors say about each of its analysed frames."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from oddwatch_scoring.arrays import Floats
from oddwatch_scoring.calibration import Part
from oddwatch_scoring.judging.inspectors import Errors
from oddwatch_scoring.judging.regions import Region, gap_between, hot_regions, oddest_box
from oddwatch_scoring.judging.scores import Smoother, frame_losses, line_of, scores_of
from oddwatch_scoring.manifest import Norms
from oddwatch_scoring.results import Box

DECIMALS = 4


class Verdict(NamedTuple):
    score: float
    scores: dict[str, float]
    box: Box | None
    regions: list[Region]


class Judge:
    """Follows one unbroken stretch of video."""

    def __init__(self, usual: Mapping[Part, Floats], norms: Norms, smoothing: float) -> None:
        self._usual, self._norms = usual, norms
        self._smoother = Smoother(smoothing)
        self._lines = np.array([line_of(part, norms) for part in usual], np.float32)

    def judge(
        self, errors: Mapping[Part, Errors], times: Sequence[float], level: float
    ) -> tuple[list[Verdict], Floats]:
        """A verdict for each frame, with its regions that score `level` or more, and the heat."""
        losses = np.array(
            [frame_losses(errors[part], usual) for part, usual in self._usual.items()]
        )
        smoothed = self._smoother.smooth(losses, times)
        scores, own = scores_of(dict(zip(self._usual, smoothed, strict=True)), self._norms)
        instant, _ = scores_of(dict(zip(self._usual, losses, strict=True)), self._norms)
        local = np.stack([errors[part].local / usual for part, usual in self._usual.items()])
        slopes, offsets = self._lines.T[..., None]
        heat = (local * slopes[..., None, None] + offsets[..., None, None]).max(0).clip(0)
        worst_parts = np.where(losses > 0, losses * slopes + offsets, -np.inf).argmax(0)
        verdicts = []
        for frame, score in enumerate(scores.round(DECIMALS).tolist()):
            box = oddest_box(local[worst_parts[frame], frame])
            # Smoothing spreads a spike over many frames: only those that are odd themselves count.
            high = box and score >= level and instant[frame] >= level
            verdicts.append(
                Verdict(
                    score,
                    {name: round(float(values[frame]), DECIMALS) for name, values in own.items()},
                    box,
                    _regions(Region(box, score), heat[frame], level) if box and high else [],
                )
            )
        return verdicts, heat


def _regions(oddest: Region, heat: Floats, level: float) -> list[Region]:
    others = [it for it in hot_regions(heat, level) if gap_between(it.box, oddest.box) > 0]
    return [
        oddest,
        *(Region(box, min(round(score, DECIMALS), oddest.score)) for box, score in others),
    ]
