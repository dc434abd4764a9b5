"""`calibration.safetensors`: what a model knows about each place in its picture."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import safetensors.numpy

from oddwatch_scoring.arrays import Bytes
from oddwatch_scoring.features.observer import Scene
from oddwatch_scoring.features.traffic import Traffic
from oddwatch_scoring.features.views import Views
from oddwatch_scoring.settings import NETWORKS, Network
from oddwatch_scoring.signals.catalogue import SIGNALS
from oddwatch_scoring.signals.signal import Signal


@dataclass(frozen=True)
class Calibration:
    scene: Scene
    signals: list[Signal[Any]]
    examples: dict[Network, Bytes]  # a few real inputs, for checking a later export

    def to_bytes(self) -> bytes:
        arrays = {
            "views": self.scene.views.pictures,
            "unrest": self.scene.views.unrest,
            "speed": self.scene.traffic.speed,
            "novelty": self.scene.traffic.novelty,
            "foreshortening": np.array([self.scene.traffic.foreshortening], np.float32),
            "cube_sides": self.scene.cube_sides,
            **{f"examples.{network}": inputs for network, inputs in self.examples.items()},
            **{name: it for signal in self.signals for name, it in signal.store().items()},
        }
        return safetensors.numpy.save(
            {name: np.array(it, order="C") for name, it in arrays.items()}
        )

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        arrays = safetensors.numpy.load(content)
        # Format 1 has none, and its usual speeds are plain ones.
        (foreshortening,) = arrays.pop("foreshortening", [1])
        scene = Scene(
            Views(arrays.pop("views"), arrays.pop("unrest")),
            Traffic(arrays.pop("speed"), arrays.pop("novelty"), float(foreshortening)),
            arrays.pop("cube_sides"),
        )
        examples = {
            it: arrays.pop(f"examples.{it}") for it in NETWORKS if f"examples.{it}" in arrays
        }
        return cls(scene, [kind.load(arrays) for kind in SIGNALS if kind.key() in arrays], examples)
