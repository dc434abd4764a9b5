"""Whether a picture shows the scene at rest: just as it was when nothing last moved."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2

from oddwatch_scoring.arrays import Bytes, Mask, resize
from oddwatch_scoring.features.motion import Motion, least_change
from oddwatch_scoring.settings import EventSettings
from oddwatch_scoring.video.clips import Clip

KEPT_CLIPS = 4
"""Of movement. What is too short to be an event is over by then, and a busy scene never rests."""


class Stir(NamedTuple):
    """What a picture is to a scene that rests now and then."""

    lull: bool = False  # it ends a rest, or rests before something or after a glimpse
    glimpse: bool = False  # what has shown since the last rest is too brief for an event


NO_STIR = Stir()


class Sifted(NamedTuple):
    """A clip without the glimpses that something else follows."""

    clip: Clip
    at_rest: list[bool]
    rest_before: Bytes | None = None  # stands for the last clip's end, which showed such a glimpse


def glimpse_seconds(events: EventSettings) -> float:
    """What shows for less than this is a glimpse. An unusual hour goes by the default settings."""
    return min(events.min_seconds, EventSettings().min_seconds)


def like_rest(rest: Bytes, pictures: Iterable[Bytes], ignored: Mask) -> Iterator[bool]:
    """For each, whether no watched cell differs by as much as it takes to measure flow there."""
    least, watched = least_change(rest), ~ignored
    for picture in pictures:
        yield bool((resize(cv2.absdiff(picture, rest), watched.shape) * watched).max() <= least)


class RestWatch:
    def __init__(self, events: EventSettings) -> None:
        self._glimpse_seconds = glimpse_seconds(events) - 1e-6
        self._picture: Bytes | None = None
        self._busy_clips = 0
        self._rested = True
        self._rested_at = -math.inf
        self._shown_seconds = 0.0

    def sift(self, clip: Clip, ignored: Mask) -> Sifted:
        """A still camera may skip a glimpse, so what follows one must score the same without it."""
        if self._picture is None or self._busy_clips > KEPT_CLIPS:
            return Sifted(clip, [False] * len(clip.times))
        at_rest = list(like_rest(self._picture, clip.pictures, ignored))
        glimpsed = self._followed_glimpses(at_rest, clip.times)
        if frames := [frame for frame in glimpsed if frame >= 0]:
            clip = replace(clip, pictures=clip.pictures.copy())
            clip.pictures[frames] = self._picture
        at_rest = [rests or frame in frames for frame, rests in enumerate(at_rest)]
        return Sifted(clip, at_rest, self._picture if -1 in glimpsed else None)

    def stirs(self, sifted: Sifted, motion: Motion) -> list[Stir]:
        """For each picture of the next clip."""
        clip, moved = sifted.clip, len(motion.step) > 0
        self._busy_clips = self._busy_clips + 1 if moved else 0
        at_rest = sifted.at_rest if motion.changed else [True] * len(clip.times)
        stirs = self._follow(at_rest, clip.times)
        if not moved and (at_rest[-1] or not stirs[-1].glimpse):
            self._picture = clip.pictures[-1].copy()
        return stirs

    def _followed_glimpses(self, at_rest: list[bool], times: Sequence[float]) -> list[int]:
        """Their frames. -1 stands for those of the clip before."""
        last_shown = max((frame for frame, rests in enumerate(at_rest) if not rests), default=0)
        rested_at, seconds = self._rested_at, self._shown_seconds
        ended_before = self._rested and 0 < seconds < self._glimpse_seconds
        found = [-1] if ended_before and not all(at_rest) else []
        showing = [] if self._rested else [-1]
        for frame in range(last_shown):
            if at_rest[frame]:
                found += showing if seconds < self._glimpse_seconds else []
                rested_at, showing = times[frame], []
            else:
                seconds = times[frame] - rested_at
                showing.append(frame)
        return found

    def _follow(self, at_rest: list[bool], times: Sequence[float]) -> list[Stir]:
        if self._rested and all(at_rest):
            self._rested_at, self._shown_seconds = times[-1], 0.0
            return [NO_STIR] * len(times)
        stirs = []
        for frame, (rests, time) in enumerate(zip(at_rest, times, strict=True)):
            if rests:
                self._rested_at = time
            else:
                self._shown_seconds = time - self._rested_at
            glimpse = self._shown_seconds < self._glimpse_seconds
            between = rests and (glimpse or not all(at_rest[frame:]))
            stirs.append(Stir(between or (not frame and self._rested and not rests), glimpse))
        self._rested = at_rest[-1]
        return stirs
