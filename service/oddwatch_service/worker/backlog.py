"""The work that waits for the scoring thread, bounded and shared fairly among the cameras."""

import threading
from collections import deque
from typing import Generic, TypeVar

from oddwatch_service.worker.batches import Batch

Camera = TypeVar("Camera")
Item = TypeVar("Item")

_MOST_BATCHES = 32


class Backlog(Generic[Camera, Item]):
    """Cameras take turns, a clip each. One that has too many waiting loses its oldest."""

    def __init__(self, clips_per_camera: int) -> None:
        self._clips_per_camera = clips_per_camera
        self._queues: dict[Camera, deque[Item | Batch]] = {}
        self._changed = threading.Condition(threading.Lock())

    @property
    def clips(self) -> int:
        with self._changed:
            return sum(_has_clip(item) for queue in self._queues.values() for item in queue)

    def put(self, camera: Camera, item: Item | Batch) -> None:
        with self._changed:
            queue = self._queues.setdefault(camera, deque())
            queue.append(item)
            if len(queue) > self._clips_per_camera:
                self._shed(queue)
            self._changed.notify()

    def take(self, timeout: float) -> tuple[Camera, list[Item | Batch]] | None:
        """The next camera's items, up to and including its first clip."""
        with self._changed:
            if not self._queues and not self._changed.wait(timeout):
                return None
            camera = next(iter(self._queues))
            queue = self._queues.pop(camera)
            items = [queue.popleft()]
            while queue and not _has_clip(items[-1]):
                items.append(queue.popleft())
            if queue:
                self._queues[camera] = queue
            return camera, items

    def _shed(self, queue: deque[Item | Batch]) -> None:
        batches = [item for item in queue if isinstance(item, Batch)]
        for batch in [batch for batch in batches if batch.clip][: -self._clips_per_camera]:
            batch.drop_clip()
        for batch in batches[: -self._clips_per_camera]:
            if not batch.clip:
                batch.stills = []
        if len(batches) > _MOST_BATCHES + self._clips_per_camera:
            batches[1].dropped_clips += batches[0].dropped_clips + bool(batches[0].clip)
            queue.remove(batches[0])


def _has_clip(item: object) -> bool:
    return isinstance(item, Batch) and item.clip is not None
