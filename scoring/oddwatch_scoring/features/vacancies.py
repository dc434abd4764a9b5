"""A place that a thing of the learned view has left, as a parked car leaves its bay.

That thing stayed through all of the normal video, and so was never tracked. But the next one
of its kind may stay there too.
"""

from dataclasses import replace

import numpy as np

from oddwatch_scoring.arrays import Floats, doubled, resize
from oddwatch_scoring.features.objects import Blob
from oddwatch_scoring.features.postures import UPRIGHT
from oddwatch_scoring.features.shades import log_gain
from oddwatch_scoring.features.views import Views

VACATED_SHADE = 0.15
"""The log gain between the view and the background from which something has left a pixel."""

LEAST_INSIDE, MOST_AROUND = 0.25, 0.5
"""How much of a blob was vacated, and of its surroundings: a bag does not fill a bay."""


def is_vacancy(blob: Blob, background: Floats, views: Views) -> bool:
    """`background` is in grey. Nothing that stands upright is taken to be parked."""
    if blob.height > UPRIGHT * blob.width or not blob.surroundings.any():
        return False
    ground = resize(background, views.unrest.shape)
    view = views.in_light_of(ground, np.ones(ground.shape, bool))
    then, now = (doubled(it)[None, *blob.window] for it in (view, ground))
    vacated = np.abs(log_gain(then[0], now[0])) > VACATED_SHADE
    inside, around = (vacated[it].mean() for it in (blob.mask, blob.surroundings))
    if inside <= LEAST_INSIDE or around >= MOST_AROUND:
        return False
    # They differ just as much where it is the background that has a thing.
    return replace(blob, look=then, behind=now).part(vacated).outline > 1
