"""Which events are alerts."""

import time
from collections import defaultdict
from dataclasses import dataclass, replace

from oddwatch_service.api.cameras.camera import Camera
from oddwatch_service.api.cameras.muting import in_cooldown, muted_by
from oddwatch_service.api.cameras.registry import CameraRegistry
from oddwatch_service.api.cameras.site import Site
from oddwatch_service.api.rarity.likeness import repeats
from oddwatch_service.api.rarity.memory import Rarity
from oddwatch_service.api.rarity.standing import Standing
from oddwatch_service.api.store.events import EventRecord, Muted
from oddwatch_service.api.store.precedents import Outcome, Precedent
from oddwatch_service.runtime.messages import EventChanged


@dataclass(frozen=True, slots=True)
class Decision:
    muted: Muted | None
    rarity: str | None = None
    newly_usual: bool = False
    """Whether it is the first of its like to have ended without an alert, for being usual."""


class AlertPolicy:
    def __init__(self, cameras: CameraRegistry, rarity: Rarity, site: Site) -> None:
        self._site = site
        self._cameras = cameras
        self._rarity = rarity
        self._alerted_at: defaultdict[str, dict[str, float]] = defaultdict(dict)

    def decide(self, report: EventChanged, before: EventRecord | None) -> Decision:
        """Asked with every report, so one that outlasts or outgrows what muted it still alerts."""
        camera = self._cameras.get(report.camera)
        if camera is None:
            return Decision(before.muted, before.rarity) if before else Decision("disarmed")
        event = self._rarity.precedent(camera, report)
        if before and before.alert:
            self._rarity.remember(camera, event)
            return Decision(None, before.rarity)
        now, standing = time.time(), self._rarity.standing(camera, report)
        muted = self._muted(camera, event, standing, now)
        if before and report.ended and report.peak <= before.peak:
            # Its end is no news, though a snooze or a cooldown may have run out since.
            muted = muted or before.muted
        outcome: Outcome | None = "usual" if muted == "usual" and report.ended else None
        if muted is None:
            outcome = "alert"
            self._alerted_at[camera.folder.name][event.id] = now
            self._cameras.note_alert(camera, now)
        self._rarity.remember(camera, replace(event, outcome=outcome, per_day=standing.per_day))
        return Decision(muted, standing.words, outcome == "usual" and not standing.told)

    def forget(self, folder: str) -> None:
        self._alerted_at.pop(folder, None)

    def _muted(
        self, camera: Camera, event: Precedent, standing: Standing, now: float
    ) -> Muted | None:
        if muted := muted_by(camera.settings, camera.life, now, site_armed=self._site.armed):
            return muted
        if standing.marked == "normal":
            return "marked_normal"
        if standing.usual:
            return "usual"
        cooling = self._alerted_at[camera.folder.name] = {
            event_id: then
            for event_id, then in self._alerted_at[camera.folder.name].items()
            if in_cooldown(camera.settings, then, now)
        }
        alerts = [one for one in self._rarity.history(camera) if one.id in cooling]
        return "cooldown" if repeats(event, alerts) else None
