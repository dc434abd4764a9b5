"""Each network's local errors: where, and how badly, it fails to rebuild what was seen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from oddwatch_scoring.arrays import Floats, Mask, resize_stack
from oddwatch_scoring.calibration import Part
from oddwatch_scoring.clips import Clip
from oddwatch_scoring.graphs import Graph
from oddwatch_scoring.seeing.cubes import Spots
from oddwatch_scoring.seeing.observer import Observation, Observer, Scene
from oddwatch_scoring.settings import MemAESettings, Network, Settings, SMAMSSettings
from oddwatch_scoring.signals import (
    PACE,
    SHAPE,
    STAY,
    as_input,
    crowding,
    cube_focus,
    memae_clip,
    smams_cubes,
)

OBJECT_SHARE = (0.45, 0.75)
"""The width and height of a cube that its error is marked on."""


class Errors(NamedTuple):
    local: Floats  # (frames, rows, columns)
    losses: Floats | None = None  # each frame's ℓ, where it is not the worst local error
    cube_losses: Floats | None = None


class MemAEInspector:
    def __init__(self, graph: Graph, settings: MemAESettings) -> None:
        self._graph, self._settings = graph, settings
        self._last: Floats | None = None

    def inspect(self, seen: Observation) -> dict[str, Errors]:
        squared = self._squared_errors(seen)[: len(seen.pace)]
        if self._settings.error == "mean":
            return {
                "mean": Errors(resize_stack(squared, seen.pace.shape[1:]), squared.mean((1, 2)))
            }
        pooled = (squared[:, 1:] + squared[:, :-1])[:, :, 1:] + (squared[:, 1:] + squared[:, :-1])[
            :, :, :-1
        ]
        name = "pace" if self._settings.signal == "motion" else "pixels"
        return {name: Errors(resize_stack(np.sqrt(pooled / 4), seen.pace.shape[1:]))}

    def _squared_errors(self, seen: Observation) -> Floats:
        clip = as_input(memae_clip(seen, self._settings)[None], self._settings)
        if self._settings.signal == "motion" and not clip.any():
            return clip[0, :, 0]
        if self._last is None or seen.changed or self._settings.signal == "motion":
            self._last = np.square(clip - self._graph.rebuild(clip))[0, :, 0]
        return self._last


class SMAMSInspector:
    def __init__(
        self, graph: Graph, settings: SMAMSSettings, hidden: Floats, sides: Floats
    ) -> None:
        self._graph, self._settings, self._sides = graph, settings, sides
        counted = hidden * cube_focus(settings)  # (frames, 1, size, size)
        self._focus = counted / counted.sum()
        self._over_frames = counted / np.maximum(counted.sum(0), 1e-6)

    def inspect(self, seen: Observation) -> dict[str, Errors]:
        spots, cubes = smams_cubes(seen, self._sides, self._settings)
        inputs = as_input(cubes, self._settings)
        excess = inputs - self._graph.rebuild(inputs) if len(inputs) else inputs
        losses = self._cube_losses(excess)
        if "bulk" in losses:
            losses["shape"] = losses["bulk"] * _outline_shown(
                inputs, spots, seen.pace.shape[2] / seen.pace.shape[1]
            )
        maps = self._marked(np.stack(list(losses.values())), spots, seen.pace.shape)
        if self._settings.error == "mean":
            return {"mean": Errors(maps[0], maps[0].max((1, 2)), losses["mean"])}
        local = dict(zip(losses, maps, strict=True))
        if "pace" in local:
            # A fast object crosses much of its cube, and the box belongs where it is in each frame.
            local["pace"] *= seen.pace > 0.5
        return {name: Errors(errors) for name, errors in local.items()}

    def _cube_losses(self, excess: Floats) -> dict[str, Floats]:
        if self._settings.error == "mean" or self._settings.signal == "pixels":
            squared = (np.square(excess).mean(2, keepdims=True) * self._focus).sum((1, 2, 3, 4))
            return {"mean": squared} if self._settings.error == "mean" else {"pixels": squared**0.5}
        # Only what the network left out counts: too much bulk, speed or stillness, not too little.
        means = (excess * self._focus).sum((1, 3, 4)).clip(0)
        pace = (excess[:, :, PACE] * self._over_frames[:, 0]).sum(1)
        return {"bulk": means[:, SHAPE], "pace": _worst_window(pace), "stay": means[:, STAY]}

    def _marked(self, losses: Floats, spots: Spots, shape: tuple[int, ...]) -> Floats:
        """Losses (parts, cubes), spread over their objects' cells and frames."""
        frames, rows, columns = shape
        step = self._settings.frame_step
        maps = np.zeros((len(losses), -(-frames // step), rows, columns), np.float32)
        centre = np.stack([spots.x, spots.y], axis=1) * rows
        reach = np.maximum(spots.side[:, None] * rows * OBJECT_SHARE / 2, 1)
        boxes = np.rint(np.hstack([centre - reach, centre + reach])).clip(0).astype(int).tolist()
        for frame, (left, top, right, bottom), loss in zip(
            spots.frame, boxes, losses.T, strict=True
        ):
            cells = maps[:, frame // step, top:bottom, left:right]
            np.maximum(cells, loss[:, None, None], out=cells)
        return maps.repeat(step, axis=1)[:, :frames]


def _outline_shown(cubes: Floats, spots: Spots, aspect: float) -> Floats:
    """An object that touches others has no outline of its own, nor has one that the edge cuts."""
    alone = (1 - 3 * crowding(cubes[:, cubes.shape[1] // 2, SHAPE])).clip(0.25)
    room = np.minimum.reduce([spots.x, aspect - spots.x, spots.y, 1 - spots.y])
    # What neither moves nor stays is flicker: a clock's digits, rain, or a patch of light.
    shape, pace = cubes[:, cubes.shape[1] // 2, SHAPE], cubes[:, cubes.shape[1] // 2, PACE]
    moving = (shape * (pace > 0.08)).sum((1, 2)) > 0.3 * shape.sum((1, 2))
    return np.asarray(alone * moving * (room > 0.35 * spots.side), np.float32)


def _worst_window(errors: Floats) -> Floats:
    """The largest mean of an upright window near the middle of each cube (cubes, size, size)."""
    size = errors.shape[1]
    if not len(errors):
        return np.zeros(0, np.float32)
    margin = size // 5
    pooled = cv2.blur(errors.reshape(-1, size), (max(1, margin), max(1, size // 3)))
    middle = pooled.reshape(errors.shape)[:, margin : size - margin, margin : size - margin]
    return np.asarray(middle.max((1, 2)).clip(0), np.float32)


class Networks:
    """A model's graphs, and all that it takes to feed them. Streams share one."""

    def __init__(self, graphs: Mapping[Network, Graph], scene: Scene, settings: Settings) -> None:
        self.graphs, self.scene, self.settings = graphs, scene, settings
        self._smams = None
        if smams := graphs.get("smams"):
            hidden = smams.outputs(smams.blank_input())["hidden"][0]
            self._smams = SMAMSInspector(smams, settings.smams, hidden, scene.cube_sides)

    def inspectors(self) -> Sequence[tuple[Network, MemAEInspector | SMAMSInspector]]:
        memae = self.graphs.get("memae")
        both = [memae and MemAEInspector(memae, self.settings.memae), self._smams]
        return [(name, it) for name, it in zip(("memae", "smams"), both, strict=True) if it]


class Inspection:
    """The errors of one unbroken stretch of video, clip after clip."""

    def __init__(self, networks: Networks) -> None:
        self._observer = Observer(networks.scene, networks.settings)
        self._inspectors = networks.inspectors()

    def errors(self, clip: Clip, watched: Mask) -> tuple[Observation, dict[Part, Errors]]:
        seen = self._observer.observe(clip, watched)
        return seen, {
            (network, name): errors._replace(local=errors.local * watched)
            for network, inspector in self._inspectors
            for name, errors in inspector.inspect(seen).items()
        }
