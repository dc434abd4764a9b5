"""Puts the API process's parts together, and starts and stops them."""

import asyncio
import contextlib
from collections.abc import Sequence
from functools import partial

from oddwatch_service.api.access.access import Access
from oddwatch_service.api.access.accounts import Accounts
from oddwatch_service.api.access.audit import AuditLog
from oddwatch_service.api.access.roles import Caller
from oddwatch_service.api.alerts.outbox import Outbox
from oddwatch_service.api.alerts.policy import AlertPolicy
from oddwatch_service.api.background import Tasks
from oddwatch_service.api.cameras.history import History
from oddwatch_service.api.cameras.live_pictures import RENEW_SECONDS, LivePictures
from oddwatch_service.api.cameras.model_library import MEND_SECONDS, ModelLibrary
from oddwatch_service.api.cameras.registry import CameraRegistry
from oddwatch_service.api.cameras.site import Site
from oddwatch_service.api.cameras.views import CameraViews
from oddwatch_service.api.destinations.addresses import AddressBook
from oddwatch_service.api.destinations.pictures import NoticePictures
from oddwatch_service.api.destinations.surroundings import Surroundings
from oddwatch_service.api.events.keeper import EventKeeper
from oddwatch_service.api.events.recordings import RecordingKeeper
from oddwatch_service.api.events.verdicts import Verdicts
from oddwatch_service.api.faults.keeper import LOOK_SECONDS, FaultKeeper
from oddwatch_service.api.hours.memory import Hours
from oddwatch_service.api.learning.learner import Learner
from oddwatch_service.api.learning.normal_video import NormalVideo
from oddwatch_service.api.learning.queue import LearningQueue
from oddwatch_service.api.learning.screening import Screening
from oddwatch_service.api.rarity.memory import Rarity
from oddwatch_service.api.reports import Reports
from oddwatch_service.api.store.database import Database
from oddwatch_service.api.store.folder import DataFolder
from oddwatch_service.api.store.retention import Sweeper
from oddwatch_service.api.store.video_writes import VideoWrites
from oddwatch_service.api.stream import Stream
from oddwatch_service.api.telemetry import metrics
from oddwatch_service.api.telemetry.scrape import Exporter
from oddwatch_service.api.telemetry.totals import Totals
from oddwatch_service.config.loading import Setup
from oddwatch_service.config.schema import Config
from oddwatch_service.errors import StorageError
from oddwatch_service.runtime import messages
from oddwatch_service.runtime.certificates import StoredTrust
from oddwatch_service.runtime.fleet import Fleet
from oddwatch_service.runtime.jobs import Jobs
from oddwatch_service.runtime.settings import FleetSettings, JobSettings

# With the workers' own time, this stays under what the service files allow for stopping.
_LAST_WRITES_SECONDS = 20.0


class Service:
    """Make and use it on one event loop. `url` is where it listens.

    A route can ask for any of its public attributes, by the attribute's class.
    """

    def __init__(self, setup: Setup, url: str) -> None:
        self.config = config = setup.config
        self.folder = folder = DataFolder(config.data)
        self.database = database = Database(folder.database, folder.health)
        self.accounts = Accounts(database)
        self.access = Access(folder, database, self.accounts)
        self.audit = AuditLog(database)
        self.totals = Totals()
        self.stream = Stream()
        self._loop = asyncio.get_running_loop()
        self.trust = StoredTrust(folder.certificates)
        self.fleet = Fleet(_fleet_settings(config), self._from_fleet, self.trust)
        self.jobs = Jobs(_job_settings(config), self.trust)
        self.sweeper = Sweeper(config.retention, folder, database)
        self._writes = VideoWrites(folder.health)
        self._routines = Tasks()

        self.history = History(database)
        self.pictures = LivePictures(self.fleet)
        self.cameras = cameras = CameraRegistry(setup, folder, database, self.fleet, self.history)
        self.rarity = Rarity(database)
        screening = Screening(self.rarity, database)
        self.hours = Hours(cameras, self.rarity, database)
        self.normal_video = NormalVideo(config.learning, cameras, screening, folder, database)
        learner = Learner(config.learning, screening, folder, self.jobs)
        self.learning_queue = LearningQueue(
            config.learning, cameras, self.normal_video, learner, folder
        )
        self.site = Site(database)
        self.model_library = ModelLibrary(config, cameras, folder, self.jobs)
        self.camera_views = CameraViews(cameras, self.site, config.learning)

        self.outbox = Outbox(database)
        self.policy = AlertPolicy(cameras, self.rarity, self.site)
        cameras.on_deleted += [self.rarity.forget, self.hours.forget, self.policy.forget]
        self.events = EventKeeper(cameras, self.policy, database, self.stream, self.outbox)
        self.faults = FaultKeeper(cameras, folder.health, database, self.stream, self.outbox)
        self.verdicts = Verdicts(cameras, self.rarity, self.events, self.normal_video)
        self.recordings = RecordingKeeper(
            folder, database, self.events, self.sweeper, self.jobs, self.verdicts
        )
        self.surroundings = Surroundings(
            root_url=str(config.public_url or url).rstrip("/"),
            pictures=NoticePictures(database, self.events, self.faults),
            cameras=cameras,
            site=self.site,
            faults=self.faults,
            database=database,
            audit=partial(self.audit.record, Caller("mqtt", "MQTT", "guard")),
        )
        self.addresses = AddressBook(config, self.surroundings, self.outbox)

        quota = config.retention.quota
        self.metrics = Exporter(
            partial(metrics.camera_metrics, cameras, self.site),
            partial(metrics.worker_metrics, self.totals, config.workers.hung_after),
            partial(metrics.service_metrics, self.totals, cameras),
            partial(metrics.storage_metrics, cameras, self.sweeper, folder.health, quota),
            partial(metrics.delivery_metrics, self.outbox),
        )
        self._reports = Reports(
            cameras=cameras,
            history=self.history,
            hours=self.hours,
            pictures=self.pictures,
            normal_video=self.normal_video,
            events=self.events,
            recordings=self.recordings,
            writes=self._writes,
            sweeper=self.sweeper,
            stream=self.stream,
            totals=self.totals,
        )

    def parts(self) -> list[object]:
        return [part for name, part in vars(self).items() if not name.startswith("_")]

    async def start(self) -> None:
        await self.access.load()
        await self.sweeper.set_aside_strays()
        await self.site.load()
        await self.rarity.load()
        await self.hours.load()
        await self.faults.load()
        # The fleet spreads its cameras best when it knows them all from its start.
        await self.cameras.load()
        # Only now, as a broker is cleared of the cameras that are not there.
        await self.addresses.load()
        await self.outbox.resume()
        await self.events.load()
        await asyncio.to_thread(self.fleet.start)
        await self.jobs.start()
        repeat = self._routines.repeat
        # Shielded, so that stopping can't come between storing an event and announcing it.
        repeat(lambda: asyncio.shield(self.events.flush()), 5, self.events.due)
        repeat(lambda: asyncio.shield(self.faults.look()), LOOK_SECONDS)
        repeat(self.learning_queue.advance, 1, self.normal_video.recorded)
        repeat(self.events.end_left_open, 30)
        repeat(self.accounts.load, 2)
        repeat(self.history.save, 10)
        repeat(self.model_library.mend, MEND_SECONDS)
        repeat(self.site.save, 10)
        repeat(self.rarity.save, 5)
        repeat(self.hours.save, 60)
        repeat(self.pictures.renew, RENEW_SECONDS)
        repeat(self.recordings.end_abandoned, 60)
        repeat(self.recordings.transcode_waiting, 60, self.recordings.transcoding_due)
        repeat(self.sweeper.sweep, min(60, self.config.retention.max_age), self.sweeper.due)

    async def stop(self) -> None:
        """End the open events and store what is left, while clients can still hear of it."""
        await asyncio.gather(asyncio.to_thread(self.fleet.stop), self._stop_work())
        await self.events.flush()
        await self._writes.finish(grace_seconds=_LAST_WRITES_SECONDS)
        await self.cameras.save()
        with contextlib.suppress(StorageError):
            await self.rarity.save()
            await self.hours.save()
            await self.history.save(everything=True)
        await self.outbox.stop()

    def close(self) -> None:
        self.database.close()
        self.folder.close()

    def _from_fleet(self, reports: Sequence[messages.Report]) -> None:
        self._loop.call_soon_threadsafe(self._reports.take, reports)

    async def _stop_work(self) -> None:
        await self._routines.stop()
        await self.learning_queue.stop()
        await self.jobs.stop()


def _fleet_settings(config: Config) -> FleetSettings:
    return FleetSettings(
        workers=config.workers.count,
        cameras_per_worker=config.workers.cameras_each,
        ray_address=config.ray,
        hung_after_seconds=config.workers.hung_after,
        worker=messages.WorkerSettings(
            device=config.device,
            open_timeout_seconds=config.workers.open_timeout,
            read_timeout_seconds=config.workers.read_timeout,
            login_retry_seconds=config.workers.login_retry,
            frozen_after_seconds=config.workers.frozen_after,
            recording_margin_seconds=config.recordings.margin,
            longest_recording_seconds=config.recordings.longest,
            segment_seconds=config.learning.segment_seconds,
        ),
    )


def _job_settings(config: Config) -> JobSettings:
    return JobSettings(
        processes=config.uploads.processes,
        most_waiting=config.uploads.max_at_once,
        deadline_seconds=config.uploads.deadline,
        niceness=config.workers.job_niceness,
        device=config.device,
        ray_address=config.ray,
        max_video_seconds=config.uploads.max_duration,
        max_video_pixels=config.uploads.max_pixels,
        max_video_frames=config.uploads.max_frames,
        max_sequences=config.uploads.max_sequences,
        sequence_idle_seconds=config.uploads.sequence_expiry,
    )
