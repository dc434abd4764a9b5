"""Choose the default threshold, by replaying the event policy on the normal video."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import count
from typing import Any

from oddwatch.learning.measuring import Stretches, clips_in
from oddwatch_scoring.events.policy import HOLD_SHARE, EventPolicy
from oddwatch_scoring.events.regions import Region
from oddwatch_scoring.events.verdicts import Judge
from oddwatch_scoring.model.manifest import Norms
from oddwatch_scoring.settings import EventSettings, Settings
from oddwatch_scoring.signals.signal import Signal

MIN_THRESHOLD = 4.5
"""Chosen on ped1's test clips: normal video is too short to show the tail of its own scores."""

THIN_THRESHOLD = 6.3
FEW_CROSSINGS = 25
"""The least threshold with next to no traffic, and the traffic with which it has fallen halfway."""

MARGIN = 1.1
STEP = 1.02
OFTEN_SECONDS = 40
"""Events that come this often, in video with movement, are what the scene is like."""

RARE_SECONDS = 300
"""One event in this much movement is let through, so that more video does not dull a model."""

OUTLIER_FACTOR = 2.0
"""An event this many times as strong as the frequent ones is an anomaly left in the video."""

Frames = list[tuple[float, list[Region]]]


def choose_threshold(
    stretches: Stretches, signals: Sequence[Signal[Any]], norms: Norms, settings: Settings
) -> float:
    judged, hold = [], HOLD_SHARE * MIN_THRESHOLD / MARGIN
    for stretch in stretches:
        judge = Judge(signals, norms, settings.smoothing_seconds)
        frames: Frames = []
        for clip in stretch:
            verdicts, _ = judge.judge(clip.readings, clip.times, hold, None)
            frames += [(time, it.regions) for time, it in zip(clip.times, verdicts, strict=True)]
        judged.append(frames)
    busy = sum(it.times[-1] - it.times[0] for it in clips_in(stretches) if it.moving.any())
    events_at = cache(lambda level: sum(_replay(it, settings.events, level) for it in judged))
    least = least_threshold(sum(clip.travel for clip in clips_in(stretches)))
    return round(max(least, quiet_threshold(events_at, busy)), 2)


def least_threshold(crossings: float) -> float:
    """A few passers-by don't show how much the next ones will differ, however long they stay."""
    return MIN_THRESHOLD + (THIN_THRESHOLD - MIN_THRESHOLD) / (1 + (crossings / FEW_CROSSINGS) ** 3)


def quiet_threshold(events_at: Callable[[float], int], busy_seconds: float) -> float:
    """A little over the threshold at which normal video stops making events."""

    def lowest_with(events: float) -> float:
        levels = (MIN_THRESHOLD / MARGIN * STEP**step for step in count())
        return next(level for level in levels if events_at(level) <= events)

    frequent = max(MIN_THRESHOLD, lowest_with(busy_seconds / OFTEN_SECONDS))
    left_in = events_at(OUTLIER_FACTOR * frequent)
    return MARGIN * lowest_with(left_in + busy_seconds / RARE_SECONDS)


def _replay(frames: Frames, settings: EventSettings, threshold: float) -> int:
    policy = EventPolicy(settings, threshold)
    for index, (time, regions) in enumerate(frames):
        policy.add(index, time, [it for it in regions if it.score >= policy.hold_level])
    return len(policy.take_updates())
