"""Keeps every camera running on some worker."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from oddwatch_service.messages import CameraPlan, Detail, Report, WorkerSettings


@dataclass(frozen=True, slots=True)
class FleetSettings:
    """`workers` is the most that may run: by default one for each core, here or in the cluster."""

    workers: int | None = None
    cameras_per_worker: int = 32
    ray_address: str | None = None
    hung_after_seconds: float = 15.0
    worker: WorkerSettings = field(default_factory=WorkerSettings)


class Fleet:
    """Places cameras on workers, replaces workers that die or hang, and passes their reports on.

    Any thread may call any method, and only `start` and `stop` block. `on_reports` is called from
    the fleet's threads, one call at a time and in order. It must return at once: hand the reports
    to an event loop with `call_soon_threadsafe`.
    """

    def __init__(
        self, settings: FleetSettings, on_reports: Callable[[Sequence[Report]], None]
    ) -> None:
        raise NotImplementedError

    def start(self) -> None:
        """Workers start as cameras need them. Raises SettingsError if Ray can't be reached."""

    def set_camera(self, plan: CameraPlan) -> None:
        """Add a camera or change it. Its model's folder must stay while the plan names it."""

    def remove_camera(self, name: str) -> None:
        """The ends of its open events and its last recordings are still reported; nothing else."""

    def look(self, name: str, detail: Detail, seconds: float = 5.0) -> None:
        """Make live pictures for a while; call again every second or two to keep them coming.

        The first comes at once. While both details are asked for, the pictures are `full`.
        """

    def stop(self) -> None:
        """End the open events, deliver the last reports and end every worker, within 3 s."""
