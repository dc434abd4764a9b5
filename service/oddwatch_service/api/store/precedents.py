"""The table of what each camera remembers of its events. It outlasts their retention."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cache, cached_property
from sqlite3 import Connection
from typing import Literal

from oddwatch_scoring.results import Box, Reason
from oddwatch_service.runtime.places import Places, around, cell_of, places_of

Verdict = Literal["real", "normal"]
Outcome = Literal["alert", "usual"]
Sides = dict[tuple[int, int], tuple[float, float]]

_THINNEST = 0.001
_NEAREST_LAST = [(down, across) for down in (1, -1, 0) for across in (1, -1, 0)]


@dataclass(frozen=True)
class Precedent:
    """An event, by what tells it from others."""

    id: str
    start: float
    end: float
    peak: float
    reasons: tuple[Reason, ...]
    """Each that it has had, the latest last. Empty where the model gave none."""
    trail: str
    """Its boxes, in JSON. As tuples of numbers they would be most of a large site's memory."""
    verdict: Verdict | None = None
    outcome: Outcome | None = None
    per_day: float = 0
    """How often its like came, when it was decided on."""
    speed: float = 0
    """In pictures a second, or 0 if that is not known."""

    @property
    def boxes(self) -> list[Box]:
        return [tuple(box) for box in json.loads(self.trail)]

    @cached_property
    def places(self) -> Places:
        return places_of(self.boxes)

    @cached_property
    def surroundings(self) -> Places:
        return around(self.places)

    @property
    def sides(self) -> Sides:
        """Its width and height in each cell that it has been in."""
        return {
            cell_of(box): (max(box[2] - box[0], _THINNEST), max(box[3] - box[1], _THINNEST))
            for box in self.boxes
        }

    @cached_property
    def sides_nearby(self) -> Sides:
        """As `sides`, and the cells that touch those have the nearest one's."""
        own = self.sides
        return {
            (row - down, column - across): sides
            for down, across in _NEAREST_LAST
            for (row, column), sides in own.items()
        }

    @cached_property
    def areas(self) -> tuple[float, float, float]:
        """Of its smallest box, its middle one and its largest."""
        areas = sorted(width * height for width, height in self.sides.values())
        return areas[0], areas[len(areas) // 2], areas[-1]


_COLUMNS = [field.name for field in fields(Precedent)]


def load(database: Connection) -> dict[str, list[Precedent]]:
    """By the cameras' folders."""
    found = defaultdict(list)
    # A large site has a million, so they share their words.
    words, word = cache(lambda text: tuple(json.loads(text))), cache(lambda text: text)
    rows = database.execute(f"SELECT folder, {', '.join(_COLUMNS)} FROM precedents")
    for folder, name, start, end, peak, reasons, trail, verdict, outcome, *rates in rows:
        found[folder].append(
            Precedent(name, start, end, peak, words(reasons), trail, verdict, word(outcome), *rates)
        )
    return found


def save(database: Connection, folder: str, precedents: Iterable[Precedent]) -> None:
    database.executemany(
        f"INSERT OR REPLACE INTO precedents (folder, {', '.join(_COLUMNS)}) "
        f"SELECT folder, :{', :'.join(_COLUMNS)} FROM cameras WHERE folder = :folder",
        [
            {name: getattr(one, name) for name in _COLUMNS}
            | {"folder": folder, "reasons": json.dumps(one.reasons)}
            for one in precedents
        ],
    )


def delete(database: Connection, ids: Iterable[str]) -> None:
    database.executemany("DELETE FROM precedents WHERE id = ?", [(one,) for one in ids])
