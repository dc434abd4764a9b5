"""Whether a thing is down, judged against the upright one that came to its place."""

from collections.abc import Iterable

from oddwatch_scoring.features.ghosts import CLEAR_OUTLINE
from oddwatch_scoring.features.objects import Blob

STANDING = 1.2
"""What is this many times as tall as wide may be a person on their feet."""

UPRIGHT = 1.4
"""What is this many times as tall as wide is not low, whatever brought it."""

SLIM = 1.7

LOW_SHARE, FLAT_SHARE = 0.65, 0.85
"""Of the height of what came. Seen from above, someone who lies is flat, but not much lower."""

CAR_AREAS, CAR_SQUARE_HEIGHTS = 1.5, 0.55
"""Of someone who stands. Often only a part of them shows, so both must be passed."""

TALLEST_KEPT = 3
MIN_CARRIER_PIXELS, MIN_PERSON_PIXELS = 20, 10
FALLEN_WEIGHT_SHARE = 0.2
"""Someone who falls is still mostly there. A piece of a crowd is not."""


def tallest_standing(blobs: Iterable[Blob]) -> list[Blob]:
    """A few, as any one may be joined to a shadow or to someone else."""
    standing = dict.fromkeys(it for it in blobs if it.height > STANDING * it.width)
    return sorted(standing, key=lambda it: -it.height)[:TALLEST_KEPT]


def is_figure(blob: Blob) -> bool:
    """Plainly someone on their feet."""
    return blob.height > SLIM * blob.width and blob.outline >= CLEAR_OUTLINE


def has_fallen(blob: Blob, stood: Blob) -> bool:
    flat = blob.height < min(FLAT_SHARE * stood.height, blob.width)
    return (
        (flat or _is_far_lower(blob, stood))
        and stood.height >= MIN_PERSON_PIXELS
        and _may_come_of(blob, stood)
        and blob.weight > FALLEN_WEIGHT_SHARE * stood.weight
    )


def was_put_down(blob: Blob, stood: Blob) -> bool:
    return (
        stood.height >= MIN_CARRIER_PIXELS
        and _is_far_lower(blob, stood)
        and _may_come_of(blob, stood)
    )


def _is_far_lower(blob: Blob, stood: Blob) -> bool:
    return blob.height < min(LOW_SHARE * stood.height, UPRIGHT * blob.width)


def _may_come_of(blob: Blob, stood: Blob) -> bool:
    # A car that pulls up beside someone is lower than they are, but far larger.
    is_car = blob.area > max(CAR_AREAS * stood.area, CAR_SQUARE_HEIGHTS * stood.height**2)
    # A bush that sways is no sharper than the ground behind it, which is the same bush.
    is_bush = max(blob.outline, stood.outline) < CLEAR_OUTLINE
    return not (is_car or is_bush)
