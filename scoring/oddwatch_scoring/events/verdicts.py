"""What one clip's readings say about each of its analysed frames."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from oddwatch_scoring.arrays import Array, Floats
from oddwatch_scoring.events.locator import DECIMALS, Locator
from oddwatch_scoring.events.regions import Region
from oddwatch_scoring.events.scores import Smoother, frame_losses, line_of, scores_of
from oddwatch_scoring.model.manifest import Norms
from oddwatch_scoring.results import Box
from oddwatch_scoring.signals.evidence import Evidence
from oddwatch_scoring.signals.inspection import Readings
from oddwatch_scoring.signals.signal import Errors, Signal


class Verdict(NamedTuple):
    score: float
    scores: dict[str, float]
    box: Box | None
    signals: dict[str, float]
    regions: list[Region]
    steady: float  # what moves had this score a moment ago, wherever the clips are cut


class Judge:
    """Follows one unbroken stretch of video."""

    def __init__(self, signals: Sequence[Signal[Any]], norms: Norms, smoothing: float) -> None:
        self._signals, self._norms = signals, norms
        self._kinds = [type(signal) for signal in signals]
        self._smoothing, self._high_at = smoothing, -math.inf
        self._smoother = Smoother(smoothing)
        lines = np.array([line_of(kind, norms) for kind in self._kinds], np.float32)
        self._slopes, self._offsets = lines[:, :1], lines[:, 1:]
        self._passing = np.array([[not signal.lasting] for signal in signals])
        self._silent_reasons: dict[str, float] = {}
        for signal, least in zip(signals, lines[:, 1].astype(float).round(2).tolist(), strict=True):
            for reason in signal.reasons:
                self._silent_reasons[reason] = max(self._silent_reasons.get(reason, least), least)

    def judge(
        self, readings: Readings, times: Sequence[float], level: float, evidence: Evidence | None
    ) -> tuple[list[Verdict], Floats]:
        """A verdict for each frame, with its regions that score `level` or more, and the heat.

        Without `evidence`, nothing has a reason.
        """
        errors = [signal.errors(readings[type(signal)]) for signal in self._signals]
        losses = np.array([frame_losses(it) for it in errors])
        smoothed = self._smoother.smooth(losses, times)
        scores, own = self._scores(smoothed)
        passing = self._passing_scores(losses, smoothed, scores, level)
        locator = Locator(
            self._signals, errors, self._earned(losses), self._heats(errors, losses), evidence
        )
        if scores.max() >= level:
            self._high_at = times[-1]
        steady = self._steady_scores(times)
        by_network = {name: values.round(DECIMALS).tolist() for name, values in own.items()}
        by_reason = self._by_reason(errors, smoothed, evidence)
        verdicts = [
            Verdict(
                score,
                {name: it[frame] for name, it in by_network.items()},
                locator.box(frame),
                by_reason[frame],
                locator.passing(frame, passing[frame], level)
                + locator.lasting(frame, score, level),
                steady[frame],
            )
            for frame, score in enumerate(scores.round(DECIMALS).tolist())
        ]
        return verdicts, locator.heat()

    def forget_passing(self) -> None:
        self._smoother.forget(self._passing)

    def _scores(self, losses: Array) -> tuple[Array, dict[str, Array]]:
        return scores_of(dict(zip(self._kinds, losses, strict=True)), self._norms)

    def _passing_scores(
        self, losses: Array, smoothed: Array, scores: Array, level: float
    ) -> list[float]:
        """The scores of what moves, so that a thing that stays lends nothing to passers-by."""
        if scores.max() < level:
            return list(scores.tolist())
        spread, own = (self._scores(it * self._passing)[0] for it in (smoothed, losses))
        # Smoothing spreads a spike over many frames: only those that are odd themselves count.
        return list(np.where(own >= level, spread, -np.inf).round(DECIMALS).tolist())

    def _steady_scores(self, times: Sequence[float]) -> list[float]:
        """They serve for an event's peak alone, and most clips are far from any."""
        if times[0] - self._high_at > self._smoothing:
            return [-math.inf] * len(times)
        scores, _ = self._scores(self._smoother.whole(times) * self._passing)
        return list(scores.round(DECIMALS).tolist())

    def _earned(self, losses: Array) -> Array:
        """(signals, frames): the score that each loss earns by itself."""
        return np.where(losses > 0, losses * self._slopes + self._offsets, -np.inf)

    def _heats(self, errors: Sequence[Errors], losses: Array) -> dict[int, Floats]:
        return {
            number: it.local * self._slopes[number] + self._offsets[number]
            for number, it in enumerate(errors)
            if losses[number].any()
        }

    def _by_reason(
        self, errors: Sequence[Errors], smoothed: Array, evidence: Evidence | None
    ) -> list[dict[str, float]]:
        if evidence is None:
            return [{} for _ in smoothed.T]
        frames = [dict(self._silent_reasons) for _ in smoothed.T]
        earned = (smoothed * self._slopes + self._offsets).round(2).tolist()
        for number in np.flatnonzero(smoothed.any(1)).tolist():
            shown = self._signals[number].reason_in(evidence, errors[number])
            for known, reason, score in zip(frames, shown, earned[number], strict=True):
                if reason and score > known[reason]:
                    known[reason] = score
        return frames
