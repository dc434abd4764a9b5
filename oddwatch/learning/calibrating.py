"""Turn the readings of normal video into learned signals, their norms and the threshold."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from oddwatch.learning.measuring import Stretches, clips_in
from oddwatch.learning.norms import learn_norms
from oddwatch.learning.threshold import choose_threshold
from oddwatch_scoring.arrays import Array
from oddwatch_scoring.events.scores import Smoother, frame_losses
from oddwatch_scoring.model.manifest import Norms
from oddwatch_scoring.settings import Settings
from oddwatch_scoring.signals.catalogue import Kind
from oddwatch_scoring.signals.overdue import OVERDUE_DEVIATION
from oddwatch_scoring.signals.signal import Signal


def calibrate(stretches: Stretches, settings: Settings) -> tuple[list[Signal[Any]], Norms, float]:
    ordinary = [stretch for stretch in stretches if not stretch[0].trusted]
    signals = [_learned(kind, ordinary) for kind in ordinary[0][0].readings]
    losses = _smoothed_losses(ordinary, signals, settings.smoothing_seconds)
    norms = learn_norms(ordinary, signals, losses)
    threshold = choose_threshold(ordinary, signals, norms, settings)
    allowing = [_allowing_trusted(signal, stretches, norms) for signal in signals]
    return allowing, _undulled(norms, signals, threshold), threshold


def _undulled(norms: Norms, signals: Sequence[Signal[Any]], threshold: float) -> Norms:
    """Twice the usual stay is an event, however far the traffic has raised the threshold."""
    share = min(1 / OVERDUE_DEVIATION / threshold, 1)
    timed = {
        name: norm.model_copy(update={"deviation": share * norm.deviation})
        for name, norm in norms.signals.items()
        if any(signal.name == name and signal.lasting for signal in signals)
    }
    return norms.model_copy(update={"signals": norms.signals | timed})


def _learned(kind: Kind, stretches: Stretches) -> Signal[Any]:
    """Video is held out of what a network's error is set against, as it is of training."""
    clips = [clip for clip in clips_in(stretches) if not (clip.held_out and kind.network)]
    return kind.learn([clip.readings[kind] for clip in clips])


def _smoothed_losses(
    stretches: Stretches, signals: Sequence[Signal[Any]], seconds: float
) -> dict[Kind, Array]:
    """The ℓ of every analysed frame, as scoring would give it."""
    pieces = []
    for stretch in stretches:
        smoother = Smoother(seconds)
        for clip in stretch:
            losses = [frame_losses(it.errors(clip.readings[type(it)])) for it in signals]
            pieces.append(smoother.smooth(np.array(losses), clip.times))
    return dict(zip(map(type, signals), np.hstack(pieces), strict=True))


def _allowing_trusted(signal: Signal[Any], stretches: Stretches, norms: Norms) -> Signal[Any]:
    """Trusted footage must score like other normal video."""
    trusted = [clip.readings[type(signal)] for clip in clips_in(stretches) if clip.trusted]
    norm = norms.of(signal.network, signal.name)
    return signal.allowing(trusted, norm.mean + norm.deviation) if trusted else signal
