"""Keeps each camera's history at hand, so that no decision waits for the disk."""

import json
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from sqlite3 import Connection

from oddwatch_service.api.cameras.camera import Camera
from oddwatch_service.api.rarity.forgetting import forgotten
from oddwatch_service.api.rarity.likeness import of_its_kind
from oddwatch_service.api.rarity.standing import Standing, borders_on_usual, standing_of
from oddwatch_service.api.store import precedents as table
from oddwatch_service.api.store.database import Database
from oddwatch_service.api.store.precedents import Precedent
from oddwatch_service.api.store.write_behind import WriteBehind
from oddwatch_service.runtime.event_facts import EventFacts
from oddwatch_service.runtime.messages import EventChanged

_Changes = Mapping[tuple[str, str], Precedent | None]
"""By the camera's folder and the event's id. None is one that was forgotten."""


class Rarity:
    """Histories go by a camera's folder, which follows it to a new name and to no successor."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._histories: defaultdict[str, dict[str, Precedent]] = defaultdict(dict)
        self._unsaved = WriteBehind(database, _store)

    async def load(self) -> None:
        for folder, precedents in (await self._database.read(table.load)).items():
            self._histories[folder] = {one.id: one for one in precedents}

    async def save(self) -> None:
        await self._unsaved.save()

    def precedent(self, camera: Camera, event: EventFacts) -> Precedent:
        """The event as it is remembered, with what a worker's report adds."""
        known = self._histories[camera.folder.name].get(event.id)
        where = json.dumps([event.box])
        known = known or Precedent(event.id, event.start, event.end, event.peak, (), where)
        if isinstance(event, EventChanged):
            trail = json.dumps(event.trail) if event.trail else where
            known = replace(known, trail=trail, speed=event.speed)
        named = [event.reason] if event.reason else []
        reasons = (*(one for one in known.reasons if one != event.reason), *named)
        return replace(known, start=event.start, end=event.end, peak=event.peak, reasons=reasons)

    def remember(self, camera: Camera, event: Precedent) -> None:
        folder = camera.folder.name
        history = self._histories[folder]
        history[event.id] = self._unsaved[folder, event.id] = event
        for old in forgotten(history.values(), time.time()):
            del history[old.id]
            self._unsaved[folder, old.id] = None

    def forget(self, folder: str) -> None:
        self._histories.pop(folder, None)

    def history(self, camera: Camera) -> list[Precedent]:
        """What came before the camera was started afresh is of another view."""
        known, since = self._histories[camera.folder.name], camera.life.scene_since
        return [one for one in known.values() if one.start >= since]

    def standing(self, camera: Camera, event: EventFacts) -> Standing:
        """As of now, also for an event of days ago: its like may have become usual since."""
        figure = camera.settings.alerts_per_day
        return standing_of(self.precedent(camera, event), self.history(camera), figure, time.time())

    def borders_on_usual(self, camera: Camera, event: EventFacts) -> bool:
        return borders_on_usual(self.precedent(camera, event), self.history(camera))

    def similar(self, camera: Camera, event: EventFacts) -> list[str]:
        """The ids of the other events of its kind, newest first."""
        kind = of_its_kind(self.precedent(camera, event), self.history(camera))
        return [one.id for one in sorted(kind, key=lambda one: -one.start) if one.id != event.id]


def _store(database: Connection, changes: _Changes) -> None:
    table.delete(database, [event_id for (_, event_id), one in changes.items() if one is None])
    for (folder, _), one in changes.items():
        table.save(database, folder, [one] if one else [])
