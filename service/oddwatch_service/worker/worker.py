"""The worker: some cameras, a reader thread for each, and one thread that scores them all."""

import gc
import logging
import threading
import time
from collections.abc import Sequence

import cv2

from oddwatch_scoring.errors import OddwatchError
from oddwatch_service.messages import (
    CameraPlan,
    Command,
    Look,
    ModelFiles,
    ModelRef,
    RemoveCamera,
    Report,
    WorkerSettings,
    WorkerStatus,
)
from oddwatch_service.model_files import load_packed
from oddwatch_service.processes import Channel
from oddwatch_service.worker.backlog import Backlog
from oddwatch_service.worker.batches import LoadedModel
from oddwatch_service.worker.watch import Assignment, Watch, Work

logger = logging.getLogger(__name__)

# Far longer than any timeout of a connection, or of a search for its host name.
_READER_HUNG_SECONDS = 180.0


def serve(channel: Channel) -> None:
    cv2.setNumThreads(1)
    # The libraries' objects live for ever, and a collection that walks them delays every camera.
    gc.freeze()
    name, settings = channel.receive(), channel.receive()
    if settings:
        Worker(name, settings, channel).run()


class Worker:
    """The same in a local process and in a Ray actor: the channel is all that it sees of either."""

    def __init__(self, name: str, settings: WorkerSettings, channel: Channel) -> None:
        self._name = name
        self._settings = settings
        self._channel = channel
        self._backlog: Backlog[Watch | None, Work | None] = Backlog(
            settings.queued_clips_per_camera
        )
        self._watches: dict[str, Watch] = {}
        self._model_of: dict[str, ModelRef | None] = {}
        self._models: dict[ModelRef, LoadedModel | str] = {}
        self._device: str | None = None

    def run(self) -> None:
        """Score until the channel closes. The heartbeat comes from here, so a hang stops it."""
        self._beat()
        next_beat = time.monotonic() + self._settings.heartbeat_seconds
        threading.Thread(target=self._obey, name="commands", daemon=True).start()
        while True:
            if taken := self._backlog.take(max(0.0, next_beat - time.monotonic())):
                watch, items = taken
                if watch is None:
                    break
                for work in filter(None, items):
                    self._handle(watch, work)
                # The frames in these would otherwise stay in memory until the next clip.
                del taken, items, work
            if time.monotonic() >= next_beat:
                self._beat()
                next_beat = time.monotonic() + self._settings.heartbeat_seconds
        for watch in self._watches.values():
            self._handle(watch, RemoveCamera(watch.name))

    def _handle(self, watch: Watch, work: Work) -> None:
        try:
            watch.handle(work)
        except Exception:
            logger.exception("Camera %r met an unexpected error", watch.name)

    def _report(self, reports: Sequence[Report]) -> None:
        if reports:
            self._channel.send(reports)

    def _beat(self) -> None:
        watches = list(self._watches.values())
        for watch in watches:
            if time.monotonic() - watch.reader.last_active > _READER_HUNG_SECONDS:
                raise RuntimeError(f"The reader of camera {watch.name!r} hangs.")
        status = WorkerStatus(
            self._name, self._channel.node, self._device, len(watches), self._backlog.clips
        )
        self._report([status])

    def _obey(self) -> None:
        """In a thread of its own, so that loading a model holds up no scores."""
        try:
            for command in iter(self._channel.receive, None):
                self._carry_out(command)
        finally:
            for watch in self._watches.values():
                watch.reader.stop()
            self._backlog.put(None, None)

    def _carry_out(self, command: Command) -> None:
        match command:
            case ModelFiles():
                self._models[command.model] = self._load(command)
            case CameraPlan():
                self._assign(command)
                self._forget_unused_models()
            case RemoveCamera(camera=name):
                del self._model_of[name]
                watch = self._watches.pop(name)
                watch.reader.stop()
                self._backlog.put(watch, command)
                self._forget_unused_models()
            case Look(camera=name):
                self._backlog.put(self._watches[name], command)

    def _load(self, files: ModelFiles) -> LoadedModel | str:
        try:
            model = load_packed(files, self._settings.device, self._channel.scratch)
        except OddwatchError as error:
            return str(error)
        except Exception:
            logger.exception("Loading the model in %s failed", files.model.folder)
            return "The model can't be loaded. The server's log says more."
        self._device = model.device
        return LoadedModel(files.model.id, model)

    def _assign(self, plan: CameraPlan) -> None:
        self._model_of[plan.name] = plan.model
        found = self._models[plan.model] if plan.model else None
        model, error = (None, found) if isinstance(found, str) else (found, None)
        assignment = Assignment(plan, model, error)
        if watch := self._watches.get(plan.name):
            self._backlog.put(watch, assignment)
            watch.reader.update(plan, model)
        else:
            self._watches[plan.name] = Watch(
                assignment, self._settings, self._backlog.put, self._report
            )

    def _forget_unused_models(self) -> None:
        for unused in self._models.keys() - set(self._model_of.values()):
            del self._models[unused]
