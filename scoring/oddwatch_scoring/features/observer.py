"""Everything that the signals need to know about each clip of one stream."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from oddwatch_scoring.arrays import Bytes, Floats, Mask, doubled, grow, resize_stack
from oddwatch_scoring.features.foreground import Background, in_colour
from oddwatch_scoring.features.motion import Motion, MotionMeter
from oddwatch_scoring.features.roamers import Roamer, follow_roamers
from oddwatch_scoring.features.sprints import with_sprints
from oddwatch_scoring.features.tracks import SETTLED_CLIPS, Track, Tracker
from oddwatch_scoring.features.traffic import DIRECTIONS, Traffic, direction_of
from oddwatch_scoring.features.views import Views
from oddwatch_scoring.settings import Settings
from oddwatch_scoring.video.clips import Clip

ARRIVAL_SECONDS = 4.0
LONGEST_GAP_SECONDS = 10.0
"""A thing that is there before and after a gap has stayed through it, but no more of it counts."""


@dataclass(frozen=True)
class Scene:
    """What learning found out about the place itself, before any network was trained."""

    views: Views
    traffic: Traffic
    cube_sides: Floats  # at each row of cells, as a share of the picture's height


class Foreground(NamedTuple):
    shapes: Bytes  # (frames, height, width) at half size: 0 for background, 255 for an object
    stay: Floats  # (height, width): seconds for which a low object has not moved


@dataclass(frozen=True)
class Observation:
    pictures: Bytes  # (frames, height, width)
    times: list[float]
    motion: Motion
    pace: Floats  # (frames, rows, columns)
    astray: Bytes | None  # the same: why a cell is astray, if any is
    foreground: Foreground | None  # None while a shake or a jump of the light hides it
    tracks: list[Track]  # what has stopped, as of the clip's end
    roamers: list[Roamer]
    quiet: Floats  # (rows, columns): seconds since anything moved there
    idle: Floats  # (directions, rows, columns): seconds since anything went that way there


def halved(pictures: Bytes) -> Bytes:
    return resize_stack(pictures, (pictures.shape[1] // 2, pictures.shape[2] // 2))


class SceneMemory:
    """What one stream knows of its scene. After a gap, only motion starts afresh."""

    def __init__(self, views: Views, settings: Settings) -> None:
        self._absorb_seconds = settings.background_seconds
        self._meter: MotionMeter | None = None
        self._last_time: float | None = None
        self._background = Background(views)
        self.tracker = Tracker()
        self.roamers: list[Roamer] = []
        self._stay: Floats = np.zeros(views.unrest.shape, np.float32)
        rows, columns = (side // 2 for side in views.unrest.shape)
        self.idle: Floats = np.zeros((DIRECTIONS, rows, columns), np.float32)
        self.quiet: Floats = np.full((rows, columns), np.inf, np.float32)

    def take_over(self, other: "SceneMemory") -> None:
        """Go on from what another model knew of the same stream."""
        if other.idle.shape == self.idle.shape:
            self._background.picture, self.tracker = other._background.picture, other.tracker
            self.idle, self.quiet, self._stay = other.idle, other.quiet, other._stay
            self.roamers = other.roamers

    def look_afresh(self) -> None:
        """The last pictures did not show the scene. What has stayed is still known by its look."""
        self._meter = None
        self._background.restart()

    def forget_motion(self, rest: Bytes) -> None:
        if self._meter:
            self._meter.forget(rest)

    def follow(self, clip: Clip, watched: Mask) -> tuple[Motion, Foreground | None]:
        """`watched` is False in the cells to ignore."""
        unbroken = clip.follows is not None and clip.follows == self._last_time
        if self._meter is None or not unbroken:
            self._meter = MotionMeter(clip.pictures[0], clip.times[0])
        gap = 0 if self._last_time is None else max(clip.times[0] - self._last_time, 0)
        seconds = clip.times[-1] - clip.times[0] + min(gap, LONGEST_GAP_SECONDS)
        self._last_time = clip.times[-1]
        motion = self._meter.measure(clip.pictures, clip.times, watched)
        self.quiet += seconds
        self.quiet[motion.row, motion.column] = 0
        foreground = None
        if motion.shaken:
            self._background.restart()
        elif foreground := self._foreground(clip, seconds, watched, changed=motion.changed):
            motion = (
                with_sprints(motion, foreground.shapes, clip.times) if motion.changed else motion
            )
        if foreground is None:
            self.roamers = follow_roamers(self.roamers, [], seconds)
        # Nobody saw whether things moved during a gap.
        self.idle = self.idle + np.float32(seconds if unbroken else 0)
        self.idle[direction_of(motion.velocity), motion.row, motion.column] = 0
        return motion, foreground

    def _foreground(
        self, clip: Clip, seconds: float, watched: Mask, *, changed: bool
    ) -> Foreground | None:
        now = in_colour(clip.pictures[-1], clip.chroma)
        arrivals = _in_pixels(grow((self.quiet < ARRIVAL_SECONDS).view(np.uint8), 1), now)
        # Where nothing changes, one picture stands for them all.
        halves = halved(clip.pictures if changed else clip.pictures[-1:])
        separation = self._background.separate(halves, now, arrivals)
        if separation is None:
            return None
        shapes, moved, objects, gone, early = separation
        if not watched.all():
            shapes = shapes * doubled(watched.view(np.uint8))
            pixels = _in_pixels(watched.view(np.uint8), now)
            objects = [blob for blob in objects if blob.share_in(pixels) > 0.5]
            self.tracker.keep_within(pixels)
        self.tracker.update(objects, now, seconds, early=early)
        self.tracker.stood_beside(gone)
        self.roamers = follow_roamers(self.roamers, objects, seconds)
        down, standing = self._resting(now, seconds)
        # Someone who passes in front neither adds to a stay nor ends it.
        self._stay = np.asarray((self._stay + ~moved * seconds) * down, np.float32)
        if standing.any():
            shapes = shapes * ~standing
        shapes = np.broadcast_to(shapes, (len(clip.times), *shapes.shape[1:]))
        return Foreground(shapes, self._stay * (shapes[-1] == 255))

    def _resting(self, now: Floats, seconds: float) -> tuple[Mask, Mask]:
        """At half size: what is down, and what has settled as it came, such as a parked car.

        The networks are not shown the latter, or it would join the outline of all who pass it.
        """
        down, standing = np.zeros((2, *now.shape[1:]), bool)
        for track in self.tracker.present():
            if track.still_clips == SETTLED_CLIPS:
                track.in_vacancy = self._background.is_vacancy(track.blob)
            if track.still_seconds - seconds <= self._absorb_seconds < track.still_seconds:
                self._background.absorb(track.blob, now)
            elif track.low and track.still_seconds:
                down[track.blob.window] |= track.blob.mask
            elif track.settled:
                standing[track.blob.window] |= ~track.blob.surroundings
        return down[::2, ::2], standing[::2, ::2]


class Observer:
    """Sets what a stream shows against what is usual in its scene."""

    def __init__(self, scene: Scene, settings: Settings) -> None:
        self._traffic = scene.traffic
        self.memory = SceneMemory(scene.views, settings)

    def observe(self, clip: Clip, watched: Mask) -> Observation:
        memory = self.memory
        motion, foreground = memory.follow(clip, watched)
        pace, astray = self._traffic.pace(motion, watched)
        tracks = memory.tracker.present()
        return Observation(
            clip.pictures,
            clip.times,
            motion,
            pace,
            astray,
            foreground,
            tracks,
            memory.roamers,
            memory.quiet,
            memory.idle,
        )


def _in_pixels(cells: Bytes, picture: Floats) -> Mask:
    return cv2.resize(cells, picture.shape[:0:-1], interpolation=cv2.INTER_NEAREST).view(bool)
