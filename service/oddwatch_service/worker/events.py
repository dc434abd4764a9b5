"""Gives a camera's events their ids, times of day, pictures and recordings."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass

from oddwatch_scoring.results import Box, Event, EventUpdate, FrameScore
from oddwatch_service.messages import EventChanged
from oddwatch_service.worker.batches import Still
from oddwatch_service.worker.clocks import Calendar
from oddwatch_service.worker.painter import Painter
from oddwatch_service.worker.recorders import EventRecorder

_LONGEST_SIDE = 1280
_WORTH_A_NEW_PICTURE = 1.15
# How far a box may lie from the event's last one, in fractions of the picture, and be its own.
_NEARBY = 0.1


@dataclass
class _Open:
    id: str
    start: float
    box: Box
    peak: float = float("-inf")
    peak_time: float = 0.0
    pictured_score: float | None = None


class EventTracker:
    def __init__(
        self, camera: str, calendar: Calendar, painter: Painter, recorder: EventRecorder
    ) -> None:
        self.record = True
        self._camera = camera
        self._calendar = calendar
        self._painter = painter
        self._recorder = recorder
        self._open: dict[int, _Open] = {}

    def follow(
        self,
        updates: Sequence[EventUpdate],
        model: str,
        threshold: float,
        frames: Sequence[FrameScore] = (),
        stills: Sequence[Still] = (),
    ) -> list[EventChanged]:
        reports = []
        for update in updates:
            event = update.event
            known = self._open.get(update.number) or self._begin(update)
            own = self._own_frames(known, event, frames, alone=len(updates) == 1)
            if event.peak > known.peak:
                known.peak, known.peak_time = event.peak, self._calendar.unix(update.peak_time)
            boxes = [(frame.time, frame.box) for frame in own.values() if frame.box]
            self._recorder.follow(known.id, boxes, event.end if update.ended else None)
            reports.append(
                EventChanged(
                    camera=self._camera,
                    id=known.id,
                    model=model,
                    threshold=threshold,
                    start=known.start,
                    end=max(self._calendar.unix(event.end), known.start),
                    peak=event.peak,
                    peak_time=known.peak_time,
                    box=event.box,
                    ended=update.ended,
                    picture=self._picture(known, update, own, stills),
                )
            )
            if update.ended:
                del self._open[update.number]
        return reports

    def _begin(self, update: EventUpdate) -> _Open:
        event = update.event
        known = _Open(uuid.uuid4().hex, self._calendar.unix(event.start), event.box)
        self._open[update.number] = known
        if self.record:
            self._recorder.begin(known.id, event.start, known.start)
        return known

    @staticmethod
    def _own_frames(
        known: _Open, event: Event, frames: Sequence[FrameScore], *, alone: bool
    ) -> dict[int, FrameScore]:
        """The frames whose box shows this event, and not another one elsewhere."""
        own = {}
        for frame in frames:
            within = event.start <= frame.time <= event.end
            if within and frame.box and (alone or _are_near(frame.box, known.box)):
                own[frame.index], known.box = frame, frame.box
        return own

    def _picture(
        self,
        known: _Open,
        update: EventUpdate,
        own: dict[int, FrameScore],
        stills: Sequence[Still],
    ) -> bytes | None:
        showing = [still for still in stills if still.index in own]
        if showing:
            still = max(showing, key=lambda still: own[still.index].score)
            score, box = own[still.index].score, own[still.index].box
        elif stills:
            still = min(stills, key=lambda still: abs(still.time - update.peak_time))
            score, box = 0.0, update.event.box
        else:
            return None
        best = known.pictured_score
        if best is not None and score <= best * _WORTH_A_NEW_PICTURE:
            return None
        known.pictured_score = max(score, 0.0)
        return self._painter.jpeg(still, _LONGEST_SIDE, box=box)


def _are_near(one: Box, other: Box) -> bool:
    apart_across = max(one[0], other[0]) - min(one[2], other[2])
    apart_down = max(one[1], other[1]) - min(one[3], other[3])
    return max(apart_across, apart_down) <= _NEARBY
