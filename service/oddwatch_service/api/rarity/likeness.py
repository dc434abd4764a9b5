"""When one event is like another. Doubt always falls on the side that alerts."""

from collections.abc import Iterable
from statistics import median

from oddwatch_scoring.results import Reason
from oddwatch_service.api.store.precedents import Precedent, Sides

SAME_PATH_SHARE = 0.6
STRONGER = 1.5
MUCH_STRONGER = 2.0
FASTER = 1.15
OTHER_AREA = 3.0
LONGER, LONGER_SECONDS = 2.0, 10.0

OTHER_SIDE = 1.5

_WITHOUT_A_NAME: frozenset[Reason] = frozenset(
    ("fast", "wrong_way", "unusual_place", "unusual_shape")
)
"""What an event that has no reason may have been."""


def of_its_kind(event: Precedent, others: Iterable[Precedent]) -> list[Precedent]:
    """Those with its reason, at its place, and of about its size."""
    places, area = event.places, event.areas[1]
    least = SAME_PATH_SHARE * places.bit_count()
    reason = event.reasons[-1] if event.reasons else None
    unnamed = reason is None or reason in _WITHOUT_A_NAME
    return [
        other
        for other in others
        if (reason in other.reasons if other.reasons else unnamed)
        and (places & other.surroundings).bit_count() >= least
        and other.areas[0] / OTHER_AREA <= area <= other.areas[-1] * OTHER_AREA
    ]


def as_strong(
    event: Precedent, others: Iterable[Precedent], *, strictly: bool = False
) -> list[Precedent]:
    """Those that it outdoes neither in strength nor by lasting.

    What is `fast` goes by its speed, since peaks level off, and each model has its own scale.
    """
    speed, peak = event.speed / FASTER, event.peak / STRONGER
    if strictly:
        speed, peak = event.speed, event.peak
    timed = event.speed and event.reasons[-1:] == ("fast",)
    return [
        other
        for other in _as_long(event, others)
        if (other.speed >= speed if timed and other.speed else other.peak >= peak)
    ]


def _as_long(event: Precedent, others: Iterable[Precedent]) -> list[Precedent]:
    seconds = (event.end - event.start - LONGER_SECONDS) / LONGER
    return [other for other in others if other.end - other.start >= seconds]


def like_real(event: Precedent, real: Iterable[Precedent]) -> bool:
    return any(event.peak * MUCH_STRONGER >= other.peak for other in of_its_kind(event, real))


def like_normal(event: Precedent, normal: Iterable[Precedent]) -> bool:
    """One mark is all the evidence, so the thing must also have the same width and height."""
    as_high = (other for other in normal if other.peak >= event.peak / STRONGER)
    candidates = _as_long(event, of_its_kind(event, as_high))
    sides = event.sides
    return any(_same_build(sides, other.sides_nearby) for other in candidates)


def repeats(event: Precedent, alerts: Iterable[Precedent]) -> bool:
    """Whether one of these alerts has told of it already."""
    return any(event.peak < other.peak * MUCH_STRONGER for other in of_its_kind(event, alerts))


def _same_build(own: Sides, its: Sides) -> bool:
    """Boxes are compared cell by cell, since what is further off looks smaller."""
    for axis in (0, 1):
        ratio = median([own[cell][axis] / its[cell][axis] for cell in own if cell in its])
        if not 1 / OTHER_SIDE <= ratio <= OTHER_SIDE:
            return False
    return True
