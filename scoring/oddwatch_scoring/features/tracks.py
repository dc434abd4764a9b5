"""Follow objects from clip to clip, and time how long each has stayed at one place."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from oddwatch_scoring.arrays import Floats, Mask, median
from oddwatch_scoring.features.light import DARK_LEVELS
from oddwatch_scoring.features.objects import MARGIN, Blob, covered_by
from oddwatch_scoring.features.postures import has_fallen, is_figure, tallest_standing, was_put_down

SAME_LEVELS = 22
SAME_SHARE = 0.6
"""An object has not moved if this share of its pixels changed by less than `SAME_LEVELS`."""

MIN_WEIGHT = 2500
"""Area times contrast. Less is a leaf, or a crease in the ground, unless it was seen to fall."""

CORE_SHARE = 0.9
LIKE_AREA = 2.0
PLACE_SIZES = 0.75
"""An object is at one place while it keeps within this share of its size of where it stopped."""

LOST_SECONDS, HIDDEN_SECONDS = 3.0, 20.0
"""How long a track waits for an object that is gone, and for one with something in front of it."""

SETTLED_CLIPS = 4
"""By then the background has had several chances to find that it is no thing."""

ARRIVAL_SECONDS = 8.0
LYING_OUTLINE = 3.0

LONGEST_STAY_SECONDS = 6 * 3600
"""By then it is part of the scene."""


@dataclass(eq=False)
class Track:
    blob: Blob  # as it last changed
    anchor: complex
    tallest: list[Blob]  # of all that stood here as it came, and of itself since
    early: bool  # there before the camera looked
    seen: float  # the stream's time
    seconds: float = 0  # at this place
    still_seconds: float = 0
    still_clips: int = 0
    low_seconds: float = 0
    in_vacancy: bool = False  # it has taken the place of a thing that is in the learned view
    weight: float = 0  # the most since it last changed

    @property
    def settled(self) -> bool:
        return self.still_clips >= SETTLED_CLIPS

    @property
    def low(self) -> bool:
        """Much lower than what came here: someone who went down, or a thing that was put down."""
        put_down = any(was_put_down(self.blob, stood) for stood in self.tallest)
        return put_down or self.fallen or self.lying

    @property
    def fallen(self) -> bool:
        return any(has_fallen(self.blob, stood) for stood in self.tallest)

    @property
    def lying(self) -> bool:
        """Flat, and never seen to come or to stir: it was put down while nobody looked."""
        flat = self.blob.height < self.blob.width
        unseen = self.early or not self.blob.came
        unstirred = self.still_seconds == self.seconds
        return unseen and unstirred and flat and self.blob.outline > LYING_OUTLINE


class Tracker:
    """Knows a thing by its look, so that it outlasts a new background, a gap and a new model."""

    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self._passed: deque[tuple[float, Sequence[Blob]]] = deque()
        self._time = 0.0

    def update(self, objects: Sequence[Blob], now: Floats, seconds: float, *, early: bool) -> None:
        """Take the objects of the picture `now`, which comes `seconds` after the last."""
        self._time += seconds
        covered = covered_by(objects, now.shape[1:])
        still = [track for track in self.tracks if _holds_still(track, covered, now)]
        free = [it for it in objects if not any(_is_same(it, track.blob) for track in still)]
        kept = []
        for track in sorted(self.tracks, key=lambda track: -track.seconds):
            if track in still:
                track.still_seconds += seconds
                track.still_clips += 1
                track.blob = _core(track.blob, objects)
                self._stay(track, seconds)
            elif successor := _successor(track.blob, free):
                free.remove(successor)
                self._move(track, successor, seconds)
            hidden = any(track.blob.overlaps(it) for it in objects)
            waits = HIDDEN_SECONDS if hidden and track.seconds > LOST_SECONDS else LOST_SECONDS
            if self._time - track.seen <= waits and track.seconds < LONGEST_STAY_SECONDS:
                kept.append(track)
        self.tracks = kept + [self._begin(blob, early=early) for blob in free]
        self._passed.append((self._time, objects))
        while self._time - self._passed[0][0] > ARRIVAL_SECONDS:
            self._passed.popleft()

    def stood_beside(self, gone: Sequence[Blob]) -> None:
        """Someone who was taken for background is first seen as the hole that their fall leaves."""
        for blob in filter(is_figure, gone):
            for track in self.tracks:
                if track.seconds < ARRIVAL_SECONDS and blob.overlaps(track.blob, reach=MARGIN):
                    track.tallest = tallest_standing([*track.tallest, blob])

    def keep_within(self, watched: Mask) -> None:
        """An area may be drawn over a thing that is already known by its look."""
        self.tracks = [track for track in self.tracks if track.blob.share_in(watched) > 0.5]

    def present(self) -> list[Track]:
        """Those that have stopped, and are in view or hidden behind something."""
        return [it for it in self.tracks if it.seconds and (it.weight > MIN_WEIGHT or it.fallen)]

    def _begin(self, blob: Blob, *, early: bool) -> Track:
        return Track(blob, blob.centre, self._tallest_at(blob), early, self._time)

    def _stay(self, track: Track, seconds: float) -> None:
        track.seen = self._time
        track.seconds += seconds
        track.weight = max(track.weight, track.blob.weight)
        track.low_seconds = track.low_seconds + seconds if track.low else 0

    def _move(self, track: Track, blob: Blob, seconds: float) -> None:
        track.blob, track.still_seconds, track.still_clips, track.weight = blob, 0, 0, 0
        track.tallest = tallest_standing([*track.tallest, blob])
        self._stay(track, seconds)
        if abs(blob.centre - track.anchor) > PLACE_SIZES * blob.size:
            track.anchor, track.tallest, track.early = blob.centre, self._tallest_at(blob), False
            track.seconds = track.low_seconds = 0
            track.in_vacancy = False

    def _tallest_at(self, blob: Blob) -> list[Blob]:
        passed = (it for _, objects in self._passed for it in objects)
        # Objects are seen once a clip, in which a walker goes further than their own height.
        earlier = (it for it in passed if it.overlaps(blob, reach=it.height))
        stopped = (it.tallest for it in self.tracks if it.seconds and it.blob.overlaps(blob))
        return tallest_standing([blob, *earlier, *chain(*stopped)])


def _holds_still(track: Track, covered: Mask, now: Floats) -> bool:
    """A thing that has settled is known by its look, even once the background has taken it in."""
    stands_out = track.blob.share_in(covered) >= SAME_SHARE
    return (stands_out or track.settled) and _is_unmoved(track.blob, now)


def _is_unmoved(blob: Blob, now: Floats) -> bool:
    look = now[:, *blob.window]
    if look.shape != blob.look.shape:
        return False
    around = blob.surroundings
    gain = (
        median((look[0][around] + DARK_LEVELS) / (blob.look[0][around] + DARK_LEVELS))
        if around.any()
        else 1
    )
    pixels = look[:, blob.mask] / gain
    to_itself, to_ground = (
        np.abs(pixels - it[:, blob.mask]).sum(0) for it in (blob.look, blob.behind)
    )
    return bool(np.mean(to_itself < np.minimum(to_ground, SAME_LEVELS)) >= SAME_SHARE)


def _is_same(found: Blob, known: Blob) -> bool:
    """Whether it is the known thing, or a piece of it, and not something more."""
    return found.overlaps(known) and found.area < LIKE_AREA * known.area


def _core(blob: Blob, objects: Sequence[Blob]) -> Blob:
    """The thing by itself, where it was first seen joined to a passer-by."""
    cores = (it for it in objects if SAME_SHARE < it.area / blob.area < CORE_SHARE)
    return next((it for it in cores if _lies_in(it, blob)), blob)


def _lies_in(found: Blob, known: Blob) -> bool:
    return all(
        outer.start - MARGIN <= inner.start and inner.stop <= outer.stop + MARGIN
        for inner, outer in zip(found.window, known.window, strict=True)
    )


def _successor(blob: Blob, objects: Sequence[Blob]) -> Blob | None:
    like = (it for it in objects if 1 / LIKE_AREA < it.area / blob.area < LIKE_AREA)
    near = [it for it in like if it.overlaps(blob)]
    return min(near, key=lambda it: abs(it.centre - blob.centre), default=None)
