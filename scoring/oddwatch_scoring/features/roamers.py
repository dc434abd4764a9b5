"""Follow upright figures from clip to clip, and time how long each walks about without leaving."""

from collections.abc import Sequence
from dataclasses import dataclass

from oddwatch_scoring.features.objects import Blob
from oddwatch_scoring.features.postures import MIN_PERSON_PIXELS, STANDING

REACH_A_SECOND, STEP, AREA = 1.0, 0.4, 5.0
"""In a figure's heights: how fast it may go, what counts as walking, and what as leaving."""

LIKE_HEIGHT, SHRINKING = 2.0, 0.95
LOST_SECONDS = 8.0

LONGEST_PAUSE_SECONDS = 25.0
"""More of a pause between two steps does not count: standing is a stay, and is judged as one."""


@dataclass(eq=False)
class Roamer:
    blob: Blob
    before: Blob  # a clip earlier
    height: float  # the most of late, as often only a part of it shows
    came_at: complex
    stepped_at: complex
    seconds: float = 0  # from its coming to its last step
    paused: float = 0  # since that step
    unseen: float = 0

    def may_be(self, blob: Blob, seconds: float) -> bool:
        near = abs(blob.centre - self.blob.centre) < REACH_A_SECOND * seconds * self.height
        return near and 1 / LIKE_HEIGHT < blob.height / self.height < LIKE_HEIGHT

    def move(self, blob: Blob, seconds: float, *, alone: bool) -> None:
        self.before, self.blob, self.unseen = self.blob, blob, 0
        self.height = max(blob.height, SHRINKING * self.height)
        if alone:
            self.paused = min(self.paused + seconds, LONGEST_PAUSE_SECONDS)
        else:
            # It may now be someone else, and a stream of people must not add up to one.
            self.seconds = max(self.seconds - seconds, 0)
        if abs(blob.centre - self.came_at) > AREA * self.height:
            self.came_at, self.seconds, self.paused = blob.centre, 0, 0
        if abs(blob.centre - self.stepped_at) > STEP * self.height:
            self.stepped_at, self.seconds, self.paused = blob.centre, self.seconds + self.paused, 0


def follow_roamers(
    known: Sequence[Roamer], objects: Sequence[Blob], seconds: float
) -> list[Roamer]:
    """Those in a picture that comes `seconds` after the last."""
    figures = [it for it in objects if it.height > max(STANDING * it.width, MIN_PERSON_PIXELS)]
    free, kept = figures[:], []
    for roamer in sorted(known, key=lambda it: (it.unseen, -it.seconds)):
        like = [it for it in figures if roamer.may_be(it, seconds)]
        nearest = min(like, key=lambda it: abs(it.centre - roamer.blob.centre), default=None)
        if nearest and nearest in free:
            free.remove(nearest)
            roamer.move(nearest, seconds, alone=len(like) == 1)
        else:
            roamer.unseen += seconds
        if roamer.unseen <= LOST_SECONDS:
            kept.append(roamer)
    return kept + [Roamer(it, it, it.height, it.centre, it.centre) for it in free]
