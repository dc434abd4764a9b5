"""Which packets of a quiet camera may wait, and which need never be decoded."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from oddwatch_scoring.arrays import Bytes, Mask
from oddwatch_scoring.events.policy import HOLD_SHARE
from oddwatch_scoring.features.rest import glimpse_seconds
from oddwatch_scoring.scorer import ScoredClip
from oddwatch_scoring.settings import Settings
from oddwatch_scoring.video.clips import Clip

LONGEST_HOLD_SECONDS = 1.0

_SLACK_SECONDS = 0.005


@dataclass(frozen=True, slots=True)
class Calm:
    """The last clip showed nothing, and ended with `picture`."""

    settings: Settings
    ignored: Mask
    picture: Bytes


def calm_after(clip: Clip, scored: ScoredClip, settings: Settings, threshold: float) -> Calm | None:
    if scored.moving is None or scored.ignored is None or scored.view.state != "clear":
        return None
    if scored.events or scored.moving.any() or scored.heat.max() >= HOLD_SHARE * threshold:
        return None
    # Until a glimpse is over, the last picture is not the one that scoring takes for rest.
    if scored.stirs[-1].glimpse:
        return None
    return Calm(settings, scored.ignored, clip.pictures[-1].copy())


def unseen_seconds(settings: Settings, frame_seconds: float) -> float:
    """For how long frames can go unseen in a scene at rest: what only they show is a glimpse."""
    if "pixels" in (settings.memae.signal, settings.smams.signal):
        # Such a network may find a picture odd that differs too little to be told from rest.
        return 0.0
    return glimpse_seconds(settings.events) - max(1 / settings.rate, frame_seconds)


class Groups:
    """Follows a stream's groups of pictures, to tell how much of each may be left out."""

    def __init__(self) -> None:
        self.frame_seconds = math.inf
        self.next_keyframe = -math.inf
        """When it is due, if this group is as long as the last."""
        self._keyframe: float | None = None
        self._latest = -math.inf
        self._frames = 0

    def follow(self, timestamp: float, *, is_keyframe: bool) -> bool:
        """Whether the timestamps have been regular for a whole group."""
        if not 0 < timestamp - self._latest <= LONGEST_HOLD_SECONDS:
            self._keyframe, self.frame_seconds = None, math.inf
        if is_keyframe:
            if self._keyframe is not None:
                self.frame_seconds = (timestamp - self._keyframe) / self._frames
                self.next_keyframe = 2 * timestamp - self._keyframe
            self._keyframe, self._frames = timestamp, 0
        self._latest = timestamp
        self._frames += 1
        return self.frame_seconds < math.inf

    def skippable(self, held: Sequence[float], keyframe: float, settings: Settings) -> int:
        """How many of the last packets, by their timestamps, can hide no event before `keyframe`.

        Their number is bounded too, as a relay may stamp a long stretch of video all at once.
        """
        if not held or held[-1] >= keyframe:
            return 0
        seconds = unseen_seconds(settings, self.frame_seconds) + _SLACK_SECONDS
        within = sum(keyframe - timestamp <= seconds for timestamp in held)
        return min(within, int(max(seconds, 0) / self.frame_seconds))
