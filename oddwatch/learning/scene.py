"""Study the scene itself: all that is learned before any network is trained."""

from oddwatch.learning.footage import Footage
from oddwatch.learning.moves import Moves
from oddwatch.learning.progress import Advance, counted
from oddwatch.learning.sizes import learn_cube_sides, objects_in
from oddwatch.learning.traffic import is_still, learn_traffic
from oddwatch.learning.views import learn_views, steady
from oddwatch_scoring.arrays import Array, Mask
from oddwatch_scoring.features.observer import Scene, SceneMemory
from oddwatch_scoring.settings import Settings

TRUSTED_WEIGHT = 10
"""One trusted pass makes its path known."""


def learn_scene(
    footage: Footage, settings: Settings, watched: Mask, advance: Advance
) -> tuple[Scene, bool]:
    """The scene, and whether nothing moved in it at all."""
    steady(footage.stretches)
    views = learn_views(footage.stretches)
    training, everything = [], []
    objects: list[Array] = []
    for stretch in counted(footage.stretches, advance):
        memory = SceneMemory(views, settings)
        for number, clip in enumerate(stretch.clips()):
            motion, foreground = memory.follow(clip, watched)
            moves = Moves.of(motion, watched)
            if stretch.trusted:
                moves = moves._replace(distance=TRUSTED_WEIGHT * moves.distance)
            everything.append(moves)
            if number not in stretch.held_out:
                training.append(moves)
            if foreground is not None:
                objects += map(objects_in, foreground.shapes[::8])
    rows, columns = watched.shape
    sides = learn_cube_sides(objects, rows)
    traffic = learn_traffic(training, everything, (rows, columns), sides * rows)
    return Scene(views, traffic, sides), is_still(everything)
