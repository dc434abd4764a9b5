"""Run the normal video through the exported graphs, and keep what each signal read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from oddwatch.learning.footage import Footage
from oddwatch.learning.progress import Advance, counted
from oddwatch_scoring.arrays import Mask
from oddwatch_scoring.signals.catalogue import signals_for
from oddwatch_scoring.signals.evidence import Networks
from oddwatch_scoring.signals.inspection import Inspection, Readings
from oddwatch_scoring.signals.surprise import crossings, distances


@dataclass(frozen=True)
class Measured:
    """One clip of normal video."""

    readings: Readings
    times: list[float]
    moving: Mask  # by frame
    held_out: bool
    trusted: bool
    travel: float = 0  # in crossings of the picture


Stretches = Sequence[Sequence[Measured]]


def measure(footage: Footage, networks: Networks, watched: Mask, advance: Advance) -> Stretches:
    kinds = signals_for(list(networks.graphs), networks.settings)
    side = float(networks.scene.cube_sides.mean()) * len(watched)
    stretches = []
    inspection, last_time = Inspection(networks, kinds), None
    for stretch in counted(footage.stretches, advance):
        # A stay is timed through all the stretches of one video that follow each other.
        if last_time is None or stretch.outlines[0].follows != last_time:
            inspection = Inspection(networks, kinds)
        measured, last_time = [], stretch.outlines[-1].times[-1]
        for number, clip in enumerate(stretch.clips()):
            evidence, readings = inspection.read(clip, watched)
            compact = {kind: kind.compact(reading) for kind, reading in readings.items()}
            moving = np.count_nonzero(evidence.seen.pace > 0.25, axis=(1, 2)) >= 2
            held_out = number in stretch.held_out
            travel = crossings(distances(evidence.seen.motion), side, watched.shape[1])
            measured.append(
                Measured(compact, clip.times, moving, held_out, stretch.trusted, travel)
            )
        stretches.append(measured)
    return stretches


def clips_in(stretches: Stretches) -> Iterator[Measured]:
    return (clip for stretch in stretches for clip in stretch)


def moving_seconds(stretches: Stretches) -> float:
    return sum(float(np.diff(clip.times) @ clip.moving[1:]) for clip in clips_in(stretches))


def moving_frames(stretches: Stretches) -> Mask:
    return np.concatenate([clip.moving for clip in clips_in(stretches)])
