"""Which cameras there are. It alone changes them, and tells the workers and the disk."""

import asyncio
import contextlib
import dataclasses
import logging
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from oddwatch_scoring.errors import SettingsError
from oddwatch_service.api.cameras.absent import AbsentCamera, absent_views, log_absent
from oddwatch_service.api.cameras.addresses import with_hidden_password
from oddwatch_service.api.cameras.camera import Camera, LearningRun
from oddwatch_service.api.cameras.history import History
from oddwatch_service.api.cameras.known_models import KnownModel, read_models, read_named
from oddwatch_service.api.cameras.lifecycle import GIVEN, Lifecycle
from oddwatch_service.api.cameras.loading import CameraLoader, StoredCamera
from oddwatch_service.api.store import cameras as table
from oddwatch_service.api.store.cameras import Segment
from oddwatch_service.api.store.database import Database
from oddwatch_service.api.store.folder import DataFolder, remove
from oddwatch_service.api.store.uploaded_models import uploaded_archives
from oddwatch_service.config.camera import CameraSettings, Origin
from oddwatch_service.config.loading import Setup
from oddwatch_service.errors import ConflictError, NotFoundError, StorageError
from oddwatch_service.runtime.fleet import Fleet
from oddwatch_service.runtime.messages import SCORED_STATES, Placed, StateChanged
from oddwatch_service.runtime.places import EmptyPlaces

log = logging.getLogger(__name__)

MOST_CAMERAS = 10_000


class CameraRegistry:
    def __init__(
        self, setup: Setup, folder: DataFolder, database: Database, fleet: Fleet, history: History
    ) -> None:
        self._loader = CameraLoader(setup, folder, database)
        self._history = history
        self._config = setup.config
        self._folder = folder
        self._database = database
        self._fleet = fleet
        self._cameras: dict[str, Camera] = {}
        self._unsaved: set[Camera] = set()
        self._absent: dict[str, StoredCamera] = {}
        self._writing = asyncio.Lock()
        self.named_models: dict[str, KnownModel] = {}
        self.on_deleted: list[Callable[[str], None]] = []
        """Each is called with the name of a camera's folder, once that camera is gone for good."""

    def __iter__(self) -> Iterator[Camera]:
        return iter(list(self._cameras.values()))

    def get(self, name: str) -> Camera | None:
        return self._cameras.get(name)

    def find(self, name: str) -> Camera:
        if name not in self._cameras:
            raise NotFoundError(f'There is no camera "{name}".')
        return self._cameras[name]

    def absent(self) -> list[AbsentCamera]:
        return absent_views(self._absent.values(), self)

    def waiting_to_learn(self) -> list[Camera]:
        """The next one first."""
        now = time.time()
        waiting = [c for c in self if c.life.ready_to_learn(now) and not c.learning]
        return sorted(waiting, key=lambda camera: camera.life.learn_at or 0)

    async def load(self) -> None:
        uploaded = await self._folder.run(uploaded_archives, self._folder)
        self.named_models = await read_named(uploaded | self._config.models, self._folder)
        self._absent = await self._loader.stored()
        await self._admit_with_models(self._loader.present(self._absent))
        await self.save()
        for camera in self.absent():
            log_absent(camera)

    def change(self, camera: Camera, life: Lifecycle) -> None:
        """It takes effect at once; `save` makes it last."""
        if life.seconds_to_record and not camera.life.seconds_to_record:
            camera.segment_since = time.time()
        given_up = set(camera.life.learned_models) - set(life.learned_models)
        camera.discarded |= {camera.models_folder / name for name in given_up}
        camera.life = life
        if not camera.removed:
            self._unsaved.add(camera)
            self._fleet.set_camera(camera.plan(recordings_enabled=self._config.recordings.enabled))

    def note_state(self, camera: Camera, report: StateChanged) -> None:
        if report.state != camera.state:
            camera.state_since = report.time
        if report.state not in SCORED_STATES:
            camera.activity.forget_scores()
        if report.picture or report.state == "watching":
            camera.last_good_picture = report.picture
        camera.state, camera.reported_reason = report.state, report.reason
        log.info('Camera "%s": %s', camera.name, f"{camera.state}. {camera.reason}".strip())

    def note_place(self, camera: Camera, report: Placed) -> None:
        camera.worker, camera.node = report.worker, report.node

    def note_empty(self, camera: Camera, empty: EmptyPlaces) -> None:
        if empty.places or camera.empty.places:
            camera.empty = empty
            self.change(camera, camera.life)

    def note_alert(self, camera: Camera, now: float) -> None:
        camera.last_alert = now

    def note_segment(self, camera: Camera) -> None:
        """Its worker has finished a segment of normal video, and begins the next."""
        camera.segment_since = time.time()

    def note_learning(self, camera: Camera, run: LearningRun | None) -> None:
        camera.learning = run

    def add_model(self, camera: Camera, name: str, model: KnownModel, started: float) -> None:
        """The camera takes the model that it began to learn at `started`."""
        life = camera.life.learned(name, started, time.time(), self._config.learning)
        kept = {key: old for key, old in camera.models.items() if key in (GIVEN, life.previous)}
        camera.models = kept | {name: model}
        self.change(camera, life)

    def discard_model(self, camera: Camera, name: str) -> None:
        """One that it learned and did not take."""
        camera.discarded.add(camera.models_folder / name)

    def lose_model(self, camera: Camera, record_seconds: float) -> None:
        """What is left of its folder was not given up, so it is not deleted."""
        camera.life = camera.life.without_model(record_seconds, time.time())
        self.change(camera, camera.life)

    async def change_normal_video(
        self, camera: Camera, *, added: Sequence[Segment] = (), removed: Sequence[Segment] = ()
    ) -> None:
        """Hold the camera's `files_lock`. The files of removed segments go with `tidy`."""
        # The camera's own row must be there first.
        await self.save()
        await self._database.write(table.change_normal_video, camera.folder.name, added, removed)
        gone = set(removed)
        camera.normal_video = [s for s in (*camera.normal_video, *added) if s not in gone]
        camera.discarded |= {camera.normal_folder / segment.file for segment in gone}
        self.change(camera, dataclasses.replace(camera.life, video_changed_at=time.time()))

    async def withhold(self, camera: Camera, reviewed: list[Segment]) -> None:
        """`reviewed` is all its normal video. Hold its `files_lock`."""
        pairs = zip(camera.normal_video, reviewed, strict=True)
        if changed := [new for old, new in pairs if new.withheld_for != old.withheld_for]:
            await self._database.write(table.withhold, camera.folder.name, changed)
            camera.normal_video = reviewed

    async def tidy(self, camera: Camera) -> None:
        """Delete the files that the camera has given up. Hold its `files_lock`."""
        paths = set(camera.discarded)
        # A learning under way uses them, and a restart would go by what is stored.
        if camera.learning is None and await self.save():
            for path in paths:
                await self._folder.run(remove, path)
            camera.discarded -= paths

    async def save(self) -> bool:
        """Store what has changed. What a full disk refuses goes with a later call."""
        async with self._writing:
            cameras, self._unsaved = [c for c in self._unsaved if not c.removed], set()
            try:
                if cameras:
                    await self._database.write(table.save, [camera.row() for camera in cameras])
            except BaseException as error:
                self._unsaved.update(cameras)
                if isinstance(error, StorageError):
                    return False
                raise
            return True

    async def put(self, name: str, settings: CameraSettings) -> tuple[Camera, bool]:
        """Add a camera or replace its settings, and say whether it is new."""
        async with self._writing:
            if camera := self.get(name):
                _refuse_unless(camera, "api")
                await self._set(camera, settings)
                return camera, False
            if len(self._cameras) >= MOST_CAMERAS:
                raise ConflictError(f"One server takes at most {MOST_CAMERAS:,} cameras.")
            blank = settings.model_copy(update={"url": ""})
            camera = self._loader.camera(name, "api", blank, self._absent.get(name))
            await self._set(camera, settings)
            return camera, True

    async def patch(self, name: str, changes: Mapping[str, Any]) -> Camera:
        async with self._writing:
            camera = self.find(name)
            if "url" in changes or camera.origin == "config":
                _refuse_unless(camera, "api")
            await self._set(camera, camera.settings.model_copy(update=changes))
            return camera

    async def remove(self, name: str) -> None:
        """Its models and normal video go with it. Its events stay until retention takes them."""
        async with self._writing:
            if absent := self._absent.get(name):
                await self._database.write(table.delete, name)
                del self._absent[name]
                self._tell_deleted(absent.folder.name)
                await self._folder.run(remove, absent.folder)
                return
            camera = self.find(name)
            _refuse_unless(camera, "api")
            await self._database.write(table.delete, name)
            self._dismiss(camera)
            self._history.forget(name)
        await self._delete_files(camera)

    async def take_over(self, name: str, old_name: str) -> Camera:
        """A camera that was renamed gets all that it had, in place of what it has learned since."""
        async with self._writing:
            fresh = self.find(name)
            if old_name not in self._absent:
                raise NotFoundError(f'No camera "{old_name}" has left the config.')
            await self._database.write(table.rename, old_name, name)
            self._dismiss(fresh)
            stored = self._absent.pop(old_name)
            camera = self._loader.camera(name, fresh.origin, fresh.settings, stored)
            await self._admit_with_models([camera])
        await self.save()
        await self._delete_files(fresh)
        return camera

    def models(self) -> dict[str, KnownModel]:
        """The named models, and each camera's own under the camera's name."""
        models = dict(self.named_models)
        for camera in self:
            if camera.model and (camera.settings.model is None or camera.name not in models):
                models[camera.name] = camera.model
        return models

    async def name_model(self, name: str, model: KnownModel | None) -> None:
        """The cameras that name it, or are named like it, follow."""
        async with self._writing:
            self.named_models.pop(name, None)
            self.named_models |= {name: model} if model else {}
            for camera in self:
                if (camera.settings.model or camera.name) == name:
                    await self._take_models(camera, model)
        await self.save()

    async def renew_model(self, model: KnownModel) -> None:
        """Its folder was read again."""
        async with self._writing:
            named = self.named_models.items()
            self.named_models |= {name: model for name, old in named if old.folder == model.folder}
            for camera in self:
                if any(old.folder == model.folder for old in camera.models.values()):
                    await self._take_models(camera, model)
        await self.save()

    async def _set(self, camera: Camera, settings: CameraSettings) -> None:
        """Settings are stored before they apply, so that a refused change changes nothing."""
        if settings.model not in (None, *self.named_models):
            names = ", ".join(self.named_models) or "none; upload one, or name some with --model"
            raise SettingsError(f"There is no model of that name. The models are: {names}.")
        url = with_hidden_password(settings.url, camera.settings.url)
        draft = dataclasses.replace(camera, settings=settings.model_copy(update={"url": url}))
        await self._database.write(table.save, [draft.row()])
        camera.settings = draft.settings
        await self._take_models(camera)

    async def _take_models(self, camera: Camera, newest: KnownModel | None = None) -> None:
        folders = self._loader.model_folders(camera, self.named_models)
        models = *camera.models.values(), *self.named_models.values(), newest
        known = {model.folder: model for model in models if model}
        if unread := set(folders.values()) - known.keys():
            known |= await read_models(unread, self._folder)
        self._admit(camera, {key: known[path] for key, path in folders.items()})
        if camera.life.learn_at is None:
            # A model was named instead, and what is being learned would replace it.
            await camera.stop_learning()

    async def _admit_with_models(self, cameras: Sequence[Camera]) -> None:
        folders = {
            camera: self._loader.model_folders(camera, self.named_models) for camera in cameras
        }
        known = await read_models(
            (path for paths in folders.values() for path in paths.values()), self._folder
        )
        for camera in cameras:
            self._admit(camera, {key: known[path] for key, path in folders[camera].items()})

    def _admit(self, camera: Camera, models: dict[str, KnownModel]) -> None:
        given_id = None
        if given := models.get(GIVEN):
            # A folder that can't be read just now is not another model.
            given_id = given.ref.id if given.ref else camera.life.given_id or "unreadable"
        camera.models |= models
        self._absent.pop(camera.name, None)
        self._cameras[camera.name] = camera
        self.change(camera, camera.life.with_given(given_id, time.time(), self._config.learning))

    def _dismiss(self, camera: Camera) -> None:
        camera.removed = True
        del self._cameras[camera.name]
        self._fleet.remove_camera(camera.name)
        self._tell_deleted(camera.folder.name)

    def _tell_deleted(self, folder: str) -> None:
        for listener in self.on_deleted:
            listener(folder)

    async def _delete_files(self, camera: Camera) -> None:
        await camera.stop_learning()
        async with camera.files_lock:
            with contextlib.suppress(StorageError):
                await self._folder.run(remove, camera.folder)


def _refuse_unless(camera: Camera, origin: Origin) -> None:
    if camera.origin != origin:
        place = "the config file" if camera.origin == "config" else "the command line"
        raise ConflictError(
            f'Camera "{camera.name}" comes from {place}. Change it there, and restart the server.'
        )
