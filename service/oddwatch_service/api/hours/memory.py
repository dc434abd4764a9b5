"""Gathers the movement that workers report, and tells them which places are empty now."""

import zoneinfo
from collections import defaultdict
from dataclasses import replace

from oddwatch_service.api.cameras.camera import Camera
from oddwatch_service.api.cameras.registry import CameraRegistry
from oddwatch_service.api.hours.week import (
    MARGIN_SLOTS,
    REMEMBERED_DAYS,
    SLOT_SECONDS,
    Week,
    is_weekend,
    slot_of,
)
from oddwatch_service.api.rarity.memory import Rarity
from oddwatch_service.api.store import movement as table
from oddwatch_service.api.store.database import Database
from oddwatch_service.api.store.movement import Movement
from oddwatch_service.api.store.write_behind import WriteBehind
from oddwatch_service.config.values import DAY
from oddwatch_service.runtime.messages import ClipScored
from oddwatch_service.runtime.places import EmptyPlaces

_MOST_SLOTS = slot_of((REMEMBERED_DAYS + 1) * DAY)


class Hours:
    def __init__(self, cameras: CameraRegistry, rarity: Rarity, database: Database) -> None:
        self._cameras = cameras
        self._rarity = rarity
        self._database = database
        self._seen: defaultdict[str, dict[int, Movement]] = defaultdict(dict)
        self._told: dict[str, tuple[int, str | None]] = {}
        self._unsaved = WriteBehind(database, table.save)

    async def load(self) -> None:
        self._seen.update(await self._database.read(table.load))

    async def save(self) -> None:
        await self._unsaved.save()

    def add(self, camera: Camera, clip: ClipScored) -> None:
        folder, slot = camera.folder.name, slot_of(clip.frames[-1].time)
        if self._told.get(folder) != (told := (slot, camera.settings.local_zone)):
            self._told[folder] = told
            self._cameras.note_empty(camera, self._empty_at(camera, slot * SLOT_SECONDS))
        # A view that is partly hidden is not known to be empty.
        if camera.state in ("covered", "blurred"):
            return
        seen = self._seen[folder]
        places, unusual = seen.get(slot, Movement())
        movement = Movement(places | clip.moved, unusual | clip.moved & camera.empty.places)
        if movement != seen.get(slot):
            seen[slot] = self._unsaved[folder, slot] = movement
        if len(seen) > _MOST_SLOTS:
            furthest = max(seen, key=lambda one: abs(one - slot))
            del seen[furthest]
            self._unsaved[folder, furthest] = None

    def forget(self, folder: str) -> None:
        self._seen.pop(folder, None)
        self._told.pop(folder, None)

    def week(self, camera: Camera, now: float) -> Week:
        """What came before the camera was started afresh is of another view."""
        first = slot_of(max(camera.life.scene_since, now - (REMEMBERED_DAYS + 1) * DAY))
        seen = {slot: one for slot, one in self._seen[camera.folder.name].items() if slot >= first}
        # A break-in before the hour was known must not count as a sign that the hour is busy.
        for event in self._rarity.history(camera):
            if event.outcome == "alert" and event.verdict != "normal":
                for slot in seen.keys() & {slot_of(event.start), slot_of(event.end)}:
                    seen[slot] = Movement(seen[slot].places, unusual=seen[slot].places)
        zone = camera.settings.local_zone
        return Week(seen, zoneinfo.ZoneInfo(zone) if zone else None)

    def _empty_at(self, camera: Camera, now: float) -> EmptyPlaces:
        week = self.week(camera, now)
        empty, margin = week.empty_at(now), (MARGIN_SLOTS + 1) * SLOT_SECONDS
        # However often a real intruder has come back, he has not made the place busy.
        for event in self._rarity.history(camera):
            if (
                event.verdict == "real"
                and "unusual_hour" in event.reasons
                and (event.start - now + margin) % DAY <= 2 * margin
                and is_weekend(week.local(event.start)) == is_weekend(week.local(now))
            ):
                empty = replace(empty, places=empty.places | event.surroundings)
        return empty
