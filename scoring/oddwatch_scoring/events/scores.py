"""From each frame's losses to its z-normalised scores."""

from collections.abc import Mapping, Sequence

import numpy as np

from oddwatch_scoring.arrays import Array, Mask
from oddwatch_scoring.model.manifest import Norm, Norms
from oddwatch_scoring.signals.catalogue import Kind
from oddwatch_scoring.signals.signal import Errors
from oddwatch_scoring.video.clips import MAX_INTERVAL_SECONDS

SOFTNESS = 2.0
"""Scores this close together add up, as weak signs of one thing. Further apart, the worst wins."""

SPEAKS_FROM = 3.0
"""A signal with no network is silent under this, and leaves normal scores as they are."""

_SLACK_SECONDS = 0.02
"""So that rounding in timestamps never decides whether a frame is in an average."""


def frame_losses(errors: Errors) -> Array:
    """ℓ: the worst local error, relative to what is usual at its place."""
    return np.asarray(errors.local.max((1, 2))) if errors.losses is None else errors.losses


class Smoother:
    """Averages losses over nearby frames, looking no further ahead than the clip's end.

    It takes the geometric mean of the frames before and of those after. One plain average
    would lend a bicycle's loss to the frames before it came, and after it left.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds, self._reach = seconds, seconds + _SLACK_SECONDS * bool(seconds)
        self._times: Array = np.zeros(0)
        self._losses: Array = np.zeros(0)

    def smooth(self, losses: Array, times: Sequence[float]) -> Array:
        """`losses` is (parts, frames)."""
        kept = self._times >= times[0] - 2 * self._reach - MAX_INTERVAL_SECONDS
        self._losses = np.hstack([self._losses[:, kept], losses]) if kept.any() else losses
        self._times = np.concatenate([self._times[kept], times])
        return self._around(times)

    def whole(self, times: Sequence[float]) -> Array:
        """For each time of the last clip, the latest average that its end can't have cut short."""
        ended = np.searchsorted(self._times, np.add(times, _SLACK_SECONDS - self._seconds)) - 1
        return self._around(self._times[ended.clip(0)])

    def forget(self, parts: Mask) -> None:
        """Go on as if these (parts, 1) had found nothing so far."""
        self._losses = self._losses * ~parts

    def _around(self, times: Sequence[float] | Array) -> Array:
        later = self._times[:, None] - np.asarray(times)
        near = np.abs(later) <= self._reach
        before, after = (
            self._losses @ (it / it.sum(0)) for it in (near & (later <= 0), near & (later >= 0))
        )
        return np.asarray(np.sqrt(before * after))


def normalised(losses: Array, norm: Norm) -> Array:
    floored = losses if norm.lowest is None else np.maximum(losses, norm.lowest)
    return (floored - norm.mean) / norm.deviation


def soft_worst(scores: Sequence[Array]) -> Array:
    return np.asarray(SOFTNESS * np.logaddexp.reduce(np.array(scores) / SOFTNESS))


def network_loss(losses: Mapping[Kind, Array], network: str, norms: Mapping[str, Norm]) -> Array:
    own = [kind for kind in losses if kind.network == network]
    return soft_worst([normalised(losses[kind], norms[kind.name]) for kind in own])


def scores_of(losses: Mapping[Kind, Array], norms: Norms) -> tuple[Array, dict[str, Array]]:
    """The combined score, and each network's own."""
    own: dict[str, Array] = {
        network: normalised(network_loss(losses, network, parts), norms.networks[network])
        for network, parts in norms.parts.items()
    }
    scores = normalised(soft_worst(list(own.values())), norms.combined)
    for kind, values in losses.items():
        if kind.network is None and values.any():
            alone = normalised(values, norms.of(None, kind.name))
            scores = np.where(alone > SPEAKS_FROM, np.maximum(scores, alone), scores)
    return scores, own


def line_of(kind: Kind, norms: Norms) -> tuple[float, float]:
    """The slope and offset that give the score which this signal's loss earns by itself."""
    slope, offset = 1.0, 0.0
    chain = [norms.of(kind.network, kind.name)]
    if kind.network:
        chain += [norms.networks[kind.network], norms.combined]
    for norm in chain:
        slope, offset = slope / norm.deviation, (offset - norm.mean) / norm.deviation
    return slope, offset
