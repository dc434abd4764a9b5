"""Measure the exported graphs' errors on normal video, and turn them into norms."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from oddwatch.learning.footage import Footage
from oddwatch.learning.places import usual_by_place, usual_level
from oddwatch.learning.progress import Advance, counted
from oddwatch.learning.threshold import choose_threshold
from oddwatch_scoring.arrays import Array, Floats, Mask, blur, grow
from oddwatch_scoring.calibration import Part
from oddwatch_scoring.judging.errors import Errors
from oddwatch_scoring.judging.inspection import Inspection, Networks
from oddwatch_scoring.judging.scores import (
    Smoother,
    frame_losses,
    network_loss,
    scores_of,
    soft_worst,
)
from oddwatch_scoring.manifest import Norm, Norms
from oddwatch_scoring.settings import NETWORKS, Network, Settings

MIN_DEVIATION = {
    "pace": 0.06,
    "bulk": 0.04,
    "shape": 0.01,
    "stay": 0.03,
    "pixels": 0.01,
    "mean": 1e-6,
}
"""The least σ of each kind of error, for scenes that hardly vary."""

MIN_COMBINED_DEVIATION = 0.6
SURE_FRAMES = 200
SHAPE_SECONDS = 60
"""With this much movement to learn from, the shape error counts for half."""

JUDGED_BY_PLACE = {"bulk", "shape", "stay", "pixels"}
"""Pace is not among them: it is relative to its place before a network sees it."""


@dataclass(frozen=True)
class Measured:
    """One clip of normal video."""

    errors: dict[Part, Errors]
    times: list[float]
    moving: Mask  # by frame
    held_out: bool
    trusted: bool


Stretches = Sequence[Sequence[Measured]]


def measure(footage: Footage, networks: Networks, watched: Mask, advance: Advance) -> Stretches:
    stretches = []
    for stretch in counted(footage.stretches, advance):
        inspection, measured = Inspection(networks), []
        for number, clip in enumerate(stretch.clips()):
            seen, errors = inspection.errors(clip, watched)
            compact = {
                part: it._replace(local=it.local.astype(np.float16)) for part, it in errors.items()
            }
            moving = np.count_nonzero(seen.pace > 0.25, axis=(1, 2)) >= 2
            held_out = number in stretch.held_out
            measured.append(Measured(compact, clip.times, moving, held_out, stretch.trusted))
        stretches.append(measured)
    return stretches


def clips_in(stretches: Stretches) -> Iterator[Measured]:
    return (clip for stretch in stretches for clip in stretch)


def moving_seconds(stretches: Stretches) -> float:
    return sum(float(np.diff(clip.times) @ clip.moving[1:]) for clip in clips_in(stretches))


def usual_errors(stretches: Stretches) -> dict[Part, Floats]:
    """Each place's usual error, over the whole scene's."""
    usual = {}
    for part, first in stretches[0][0].errors.items():
        usual[part] = np.ones(first.local.shape[1:], np.float32)
        if part[1] not in JUDGED_BY_PLACE:
            continue
        worst = np.stack(
            [clip.errors[part].local.max(0) for clip in clips_in(stretches) if not clip.held_out]
        )
        clips, places = np.nonzero(worst.reshape(len(worst), -1) > MIN_DEVIATION[part[1]])
        if len(places):
            values = worst.reshape(len(worst), -1)[clips, places]
            level = np.full(worst.shape[1:], usual_level(values))
            usual[part] = (usual_by_place(places, values, level) / level).astype(np.float32)
    return usual


def smoothed_losses(
    stretches: Stretches, usual: Mapping[Part, Floats], seconds: float
) -> dict[Part, Array]:
    """The ℓ of every analysed frame, as scoring would give it."""
    pieces = []
    for stretch in stretches:
        smoother = Smoother(seconds)
        for clip in stretch:
            losses = np.array([frame_losses(clip.errors[part], it) for part, it in usual.items()])
            pieces.append(smoother.smooth(losses, clip.times))
    return dict(zip(usual, np.hstack(pieces), strict=True))


def _moving(stretches: Stretches) -> Mask:
    return np.concatenate([clip.moving for clip in clips_in(stretches)])


def calibration_frames(stretches: Stretches) -> Mask:
    """The held-out frames in which something moves, as far as there are any."""
    held_out = np.concatenate([np.full(len(it.times), it.held_out) for it in clips_in(stretches)])
    moving = _moving(stretches)
    return next(
        it for it in (held_out & moving, moving, held_out) if it.sum() >= 8 or it is held_out
    )


def learn_norms(stretches: Stretches, losses: Mapping[Part, Array]) -> Norms:
    chosen = calibration_frames(stretches)
    parts: dict[Network, dict[str, Norm]] = {
        network: {
            name: _part_norm(stretches, (network, name), losses[network, name], chosen)
            for name in names
        }
        for network in NETWORKS
        if (names := [name for owner, name in losses if owner == network])
    }
    networks = {
        network: _combined_norm(network_loss(losses, network, norms)[chosen], len(norms))
        for network, norms in parts.items()
    }
    _, own = scores_of(losses, Norms(parts=parts, networks=networks, combined=Norm()))
    combined = _combined_norm(soft_worst(list(own.values()))[chosen], len(own))
    return Norms(parts=parts, networks=networks, combined=combined)


def _part_norm(stretches: Stretches, part: Part, losses: Array, chosen: Mask) -> Norm:
    least = MIN_DEVIATION[part[1]]
    if stretches[0][0].errors[part].cube_losses is not None:
        return _cube_norm(stretches, part, losses, least)
    norm = _norm(losses[chosen], least)
    moving = _moving(stretches)
    if chosen.sum() < SURE_FRAMES and moving.any() and part[1] != "mean":
        # So few frames may have missed the traffic. The trained-on ones can only err low.
        trained = _norm(losses[moving], least)
        norm = Norm(
            mean=max(norm.mean, trained.mean), deviation=max(norm.deviation, trained.deviation)
        )
    if part[1] != "shape":
        return norm
    # A network that has seen few objects finds every new one odd, and must give way to motion.
    doubt = 1 + SHAPE_SECONDS / max(moving_seconds(stretches), 1)
    return Norm(mean=norm.mean, deviation=norm.deviation * doubt)


def _cube_norm(stretches: Stretches, part: Part, losses: Array, least: float) -> Norm:
    """One μ and σ over all cubes. A frame with no cube takes the lowest normal score."""
    found = [clip.errors[part].cube_losses for clip in clips_in(stretches) if clip.held_out]
    cubes = np.concatenate([it for it in found if it is not None])
    if not len(cubes):
        return Norm(deviation=MIN_DEVIATION["pixels"])
    lowest = float(losses[losses > 0].min())
    return Norm(mean=float(cubes.mean()), deviation=max(float(cubes.std()), least), lowest=lowest)


def _combined_norm(losses: Array, inputs: int) -> Norm:
    return _norm(losses, MIN_COMBINED_DEVIATION) if inputs > 1 else Norm()


def _norm(losses: Array, least: float) -> Norm:
    """μ and σ, without what is so far out that it must be an anomaly left in the video."""
    low, middle, high = np.quantile(losses, [0.16, 0.5, 0.84])
    kept = losses[losses <= middle + 5 * max((high - low) / 2, least)]
    return Norm(mean=float(kept.mean()), deviation=max(float(kept.std()), least))


def allow_trusted(
    stretches: Stretches, usual: Mapping[Part, Floats], norms: Norms
) -> dict[Part, Floats]:
    """Raise what is usual along trusted footage, until that scores like other normal video."""
    trusted = [clip for clip in clips_in(stretches) if clip.trusted]
    if not trusted:
        return dict(usual)
    allowed = dict(usual)
    for network, parts in norms.parts.items():
        for name, norm in parts.items():
            worst = np.max([clip.errors[network, name].local.max(0) for clip in trusted], axis=0)
            needed = grow(worst.astype(np.float32), 2) / np.float32(norm.mean + norm.deviation)
            allowed[network, name] = np.maximum.reduce(
                [usual[network, name], needed, blur(needed, 1.5)]
            )
    return allowed


def calibrate(stretches: Stretches, settings: Settings) -> tuple[dict[Part, Floats], Norms, float]:
    """What is usual at each place, the norms, and the threshold."""
    ordinary = [stretch for stretch in stretches if not stretch[0].trusted]
    usual = usual_errors(ordinary)
    losses = smoothed_losses(ordinary, usual, settings.smoothing_seconds)
    norms = learn_norms(ordinary, losses)
    scores, _ = scores_of(losses, norms)
    threshold = choose_threshold(
        scores, _moving(ordinary), round(settings.events.min_seconds * settings.rate)
    )
    return allow_trusted(stretches, usual, norms), norms, threshold
