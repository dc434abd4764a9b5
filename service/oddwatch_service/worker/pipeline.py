"""The scoring thread's side of one camera: batches in, reports out."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from oddwatch_scoring.results import ViewState
from oddwatch_scoring.scorer import ScoredClip, Scorer
from oddwatch_service.media.pictures import PictureMaker
from oddwatch_service.media.source import Opener
from oddwatch_service.runtime.messages import (
    CameraPlan,
    ClipDropped,
    ClipScored,
    Look,
    NormalRecorded,
    Reconnected,
    RemoveCamera,
    Report,
    State,
    StateChanged,
    VideoLost,
    WorkerSettings,
)
from oddwatch_service.runtime.times import rising
from oddwatch_service.worker.batches import (
    SMOOTH_STILL_SECONDS,
    STILL_SECONDS,
    Batch,
    LoadedModel,
)
from oddwatch_service.worker.event_recorder import EventRecorder
from oddwatch_service.worker.events import EventTracker
from oddwatch_service.worker.holding import calm_after
from oddwatch_service.worker.hours import HourWatch, moved_in
from oddwatch_service.worker.last_good import LastGood
from oddwatch_service.worker.live_view import LiveView
from oddwatch_service.worker.normal_recorder import NormalRecorder
from oddwatch_service.worker.reader import CONNECTING, LIVE, LongOutage, Reader, StreamState
from oddwatch_service.worker.unix_times import UnixTimes
from oddwatch_service.worker.view_gate import ViewGate

logger = logging.getLogger(__name__)

_PAUSE_AFTER_FAILURE_SECONDS = 30.0
_NO_MODEL = "The camera has no model yet."
_SCORING_FAILED = "The model failed on this camera's video. The server's log says more."
_VIEW_PROBLEMS = {
    "view_changed": "The view is not the one that was learned: the camera may be turned or "
    "covered. If the change is meant to last, learn afresh.",
    "covered": "A part of the view is covered, and only the rest is watched. "
    "Clear the lens or, if the change is meant to last, learn afresh.",
    "blurred": "The view is blurred, wholly or in part, and only what can be made out is watched. "
    "Clean or focus the lens.",
}


@dataclass(frozen=True, slots=True)
class Assignment:
    """A plan with its model loaded, or the reason why that failed."""

    plan: CameraPlan
    model: LoadedModel | None
    model_error: str | None


Work = Assignment | Batch | StreamState | LongOutage | RemoveCamera


class CameraPipeline:
    """One thread at a time may call `handle`; any may use the rest."""

    def __init__(
        self,
        assignment: Assignment,
        settings: WorkerSettings,
        opener: Opener,
        post: Callable[["CameraPipeline", Work], None],
        report: Callable[[Sequence[Report]], None],
    ) -> None:
        self.name = name = assignment.plan.name
        self._assignment = assignment
        self._report = report
        self._unix_times = UnixTimes()
        self._event_recorder = EventRecorder(name, settings)
        self._normal_recorder = NormalRecorder(name, settings, self._unix_times)
        self._view_gate = ViewGate()
        self._last_good = LastGood()
        self._events = EventTracker(name, self._unix_times, PictureMaker(), self._event_recorder)
        self._events.record = assignment.plan.record_events
        self._hours = HourWatch()
        self._view = LiveView(name, report)
        self._scoring: tuple[LoadedModel, Scorer] | None = None
        self._failed_model: LoadedModel | None = None
        self._retry_at = 0.0
        self._stream_state = CONNECTING
        self._state: tuple[State, str] = ("connecting", CONNECTING.reason)
        self._latest_unix = assignment.plan.not_before
        self._view_state: ViewState = "clear"
        self._was_live = self._was_lost = False
        self.closed = threading.Event()
        self.reader = Reader(
            assignment.plan, assignment.model, settings, opener, lambda work: post(self, work)
        )

    def handle(self, work: Work) -> None:
        if self.closed.is_set():
            return
        match work:
            case Batch():
                reports = self._take_batch(work)
            case StreamState():
                reports = self._take_stream_state(work)
            case LongOutage():
                reports = self._wind_up()
            case Assignment():
                reports = self._assign(work)
            case RemoveCamera():
                self._report(self._wind_up())
                self.closed.set()
                return
        self._report(self._state_change() + reports)

    def look(self, look: Look) -> bool:
        """Whether the viewer has only just come."""
        is_new = self._view.look(look)
        self._keep_stills_for_view()
        return is_new

    def show_latest(self) -> None:
        if latest := self.reader.batches.latest:
            self._view.show_unscored(latest)

    def _assign(self, assignment: Assignment) -> list[Report]:
        self._assignment, plan = assignment, assignment.plan
        self._events.record = plan.record_events
        self.reader.batches.note_calm(None, None)
        if self._scoring:
            self._scoring[1].tune(sensitivity=plan.sensitivity, ignore=plan.ignore)
        return [] if plan.record_normal else [*self._normal_recorder.finish()]

    def _take_stream_state(self, stream_state: StreamState) -> list[Report]:
        self._stream_state = stream_state
        if stream_state is not LIVE:
            self._was_lost |= self._was_live and stream_state.state == "offline"
            # Events and recordings stay open, as most outages are over in a moment.
            return []
        reconnected, self._was_lost, self._was_live = self._was_lost, False, True
        return [Reconnected(self.name)] if reconnected else []

    def _take_batch(self, batch: Batch) -> list[Report]:
        self._unix_times.extend(batch.times, batch.unix_times)
        plan = self._assignment.plan
        reports: list[Report] = [ClipDropped(self.name)] * batch.dropped_clips
        reports += [VideoLost(self.name, seconds) for seconds in batch.gap_seconds]
        reports += self._use_model(batch.model)
        scored, threshold, calm = self._score(batch), 0.0, None
        if scored and self._scoring:
            model, scorer = self._scoring
            threshold = scorer.threshold
            # A full live view shows every moment, and must not falter.
            if batch.clip and self._view.detail != "full":
                calm = calm_after(batch.clip, scored, model.model.manifest.settings, threshold)
            by_hour = self._hours.score(scored, plan.empty, threshold, self._latest_unix)
            for clip in (scored, by_hour):
                reports += self._events.follow(clip.events, model.id, threshold, clip, batch.stills)
        self.reader.batches.note_calm(batch.model, calm)
        if plan.record_events:
            self._event_recorder.add(batch.packets)
        if batch.times:
            reports += self._event_recorder.take_due(batch.times[-1])
        if scored and scored.view.is_whole and batch.stills:
            self._last_good.note(batch.stills[0])
        reports += self._record_normal(batch, scored)
        shown = None if self._view_state == "view_changed" else scored
        self._view.show(batch.stills, shown, threshold)
        self._keep_stills_for_view()
        return reports

    def _record_normal(self, batch: Batch, scored: ScoredClip | None) -> list[NormalRecorded]:
        plan = self._assignment.plan
        wanted, wrong = plan.record_normal, None
        self._normal_recorder.awaits_movement = plan.awaits_movement
        if wanted and scored and scored.moving is not None:
            self._normal_recorder.note_movement(scored.times[-1], scored.moving.max(0))
        # Waiting for movement takes most of a quiet day, and a blank picture shows none anyway.
        if wanted and not plan.awaits_movement and any(map(self._view_gate.is_blank, batch.stills)):
            wrong = True
        elif scored and scored.times:
            wrong = not scored.view.is_whole
        elif self._scoring is None and batch.stills:
            wrong = False
        passed = self._view_gate.let_through(batch.packets if wanted else [], wrong)
        if not wanted:
            self._view_gate.forget()
            return []
        return self._normal_recorder.finish() if wrong else self._normal_recorder.add(passed)

    def _use_model(self, model: LoadedModel | None) -> list[Report]:
        if model is self._failed_model and time.monotonic() < self._retry_at:
            model = None
        if model is (self._scoring[0] if self._scoring else None):
            return []
        reports, before = self._end_events(), self._scoring[1] if self._scoring else None
        self._scoring, self._view_state = None, "clear"
        if model:
            plan = self._assignment.plan
            scorer = model.model.scorer(
                sensitivity=plan.sensitivity, ignore=plan.ignore, after=before
            )
            self._scoring = (model, scorer)
        return reports

    def _score(self, batch: Batch) -> ScoredClip | None:
        """Reports the scores at once, ahead of pictures and recordings, which take longer."""
        if batch.clip is None or self._scoring is None:
            return None
        model, scorer = self._scoring
        started = time.perf_counter()
        try:
            scored = scorer.score(batch.clip)
        except Exception:
            logger.exception("Scoring camera %r failed", self.name)
            # The cause may pass, such as a lack of memory, and nobody may be there to restart.
            self._failed_model = model
            self._retry_at = time.monotonic() + _PAUSE_AFTER_FAILURE_SECONDS
            return None
        self._failed_model = None
        self._view_state = scored.view.state
        reports = self._state_change()
        if scored.frames and not scored.view_changed:
            unix = self._unix_times.at
            frames = [replace(frame, time=unix(frame.time)) for frame in scored.frames]
            self._latest_unix = frames[-1].time
            stages = {
                "decode": batch.decode_seconds,
                "prepare": batch.prepare_seconds,
                "queue": started - batch.posted,
                "score": time.perf_counter() - started,
            }
            reports.append(
                ClipScored(
                    self.name,
                    model.id,
                    scorer.threshold,
                    frames,
                    batch.arrived,
                    stages,
                    moved_in(scored),
                    batch.skipped_frames,
                )
            )
        self._report(reports)
        return scored

    def _end_events(self) -> list[Report]:
        if self._scoring is None:
            return []
        model, scorer = self._scoring
        ended = scorer.finish() + self._hours.finish()
        return [*self._events.follow(ended, model.id, scorer.threshold)]

    def _wind_up(self) -> list[Report]:
        self._view_state = "clear"
        self._view_gate.forget()
        return [
            *self._end_events(),
            *self._event_recorder.take_due(float("inf")),
            *self._normal_recorder.finish(),
        ]

    def _keep_stills_for_view(self) -> None:
        smooth = self._view.detail == "full"
        self.reader.batches.still_seconds = SMOOTH_STILL_SECONDS if smooth else STILL_SECONDS

    def _state_change(self) -> list[Report]:
        state = self._current_state()
        if state == self._state:
            return []
        picture = self._last_good.picture() if self._state[0] == "watching" else None
        self._state = state
        return [StateChanged(self.name, *state, rising(time.time(), self._latest_unix), picture)]

    def _current_state(self) -> tuple[State, str]:
        if self._stream_state.state != "live":
            return self._stream_state.state, self._stream_state.reason
        if self._assignment.model is None:
            return "no_model", self._assignment.model_error or _NO_MODEL
        if self._assignment.model is self._failed_model:
            return "no_model", _SCORING_FAILED
        if self._view_state == "clear":
            return "watching", ""
        return self._view_state, _VIEW_PROBLEMS[self._view_state]
