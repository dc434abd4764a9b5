"""Every signal there is. A new one is a module, and a line here."""

from collections.abc import Sequence
from typing import Any

from oddwatch_scoring.settings import Network, Settings
from oddwatch_scoring.signals.bulk import Bulk
from oddwatch_scoring.signals.dwell import Dwell
from oddwatch_scoring.signals.pace import ObjectPace, ScenePace
from oddwatch_scoring.signals.pixels import ObjectPixels, ScenePixels
from oddwatch_scoring.signals.presence import Presence
from oddwatch_scoring.signals.reference import FrameMean, WorstCube
from oddwatch_scoring.signals.roaming import Roaming
from oddwatch_scoring.signals.shape import Shape
from oddwatch_scoring.signals.signal import Signal
from oddwatch_scoring.signals.standstill import Standstill
from oddwatch_scoring.signals.stay import ObjectStay

Kind = type[Signal[Any]]

SIGNALS: tuple[Kind, ...] = (
    ScenePace,
    ScenePixels,
    FrameMean,
    Bulk,
    ObjectPace,
    Shape,
    Standstill,
    Dwell,
    ObjectStay,
    Roaming,
    Presence,
    ObjectPixels,
    WorstCube,
)
"""Where two lasting ones find the same place odd, the earlier gives the reason."""


def signals_for(networks: Sequence[Network], settings: Settings) -> list[Kind]:
    return [kind for kind in SIGNALS if kind.network in (*networks, None) and kind.suits(settings)]
