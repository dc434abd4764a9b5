"""The one path from clips to scores, boxes and events, for files and cameras alike."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from oddwatch_scoring.arrays import Bytes, Floats, Mask
from oddwatch_scoring.events.policy import EventPolicy
from oddwatch_scoring.events.regions import watched_cells
from oddwatch_scoring.events.verdicts import Judge, Verdict
from oddwatch_scoring.features.poses import UNMOVED, Pose
from oddwatch_scoring.features.rest import NO_STIR, RestWatch, Stir
from oddwatch_scoring.features.tampering import ViewCheck
from oddwatch_scoring.model.calibration import Calibration
from oddwatch_scoring.model.manifest import Manifest
from oddwatch_scoring.results import EventUpdate, FrameScore, ViewStatus
from oddwatch_scoring.signals.evidence import Networks
from oddwatch_scoring.signals.inspection import Inspection
from oddwatch_scoring.tuning import DEFAULT_SENSITIVITY, Polygon
from oddwatch_scoring.video.clips import Clip


@dataclass(frozen=True)
class ScoredClip:
    frames: list[FrameScore]
    events: list[EventUpdate]
    times: list[float]  # of the analysed frames
    heat: Floats  # (analysed frames, rows, columns), in the units of a score
    view: ViewStatus
    moving: Mask | None = None  # as `heat`; None where the clip can't be trusted
    shapes: Bytes | None = None  # (analysed frames, height, width): 255 for what is no background
    ignored: Mask | None = None  # (rows, columns), as of the clip's end
    stirs: Sequence[Stir] = ()  # for each analysed frame

    @property
    def view_changed(self) -> bool:
        """Turned, wholly covered or another scene: the scores mean nothing."""
        return self.view.state == "view_changed"

    def stir_at(self, time: float) -> Stir:
        analysed = bisect_right(self.times, time) - 1
        return self.stirs[max(analysed, 0)] if self.stirs else NO_STIR


class Scorer:
    """Scores the clips of one stream, in order."""

    def __init__(self, manifest: Manifest, calibration: Calibration, networks: Networks) -> None:
        self._manifest, self._calibration, self._networks = manifest, calibration, networks
        self._policy = EventPolicy(manifest.settings.events, manifest.threshold)
        self._inspection = Inspection(networks, [type(it) for it in calibration.signals])
        self._judge: Judge | None = None
        self._last_time: float | None = None
        self._last_verdict: Verdict | None = None
        self._view_check = ViewCheck(calibration.scene.views)
        self._rest = RestWatch(manifest.settings.events)
        self._view = ViewStatus()
        self.tune(sensitivity=DEFAULT_SENSITIVITY, ignore=())

    @property
    def threshold(self) -> float:
        return self._policy.threshold

    def take_over(self, other: "Scorer") -> None:
        """Go on with another model's memory of the scene, so that what stays is not forgotten."""
        own, known = (it._inspection.observer.memory for it in (self, other))
        own.take_over(known)

    def tune(self, *, sensitivity: float, ignore: Sequence[Polygon]) -> None:
        """`ignore` adds to the areas that the model was learned without."""
        self._policy.threshold = self._manifest.threshold_at(sensitivity)
        grid = self._calibration.scene.traffic.speed.shape
        areas = [*self._manifest.settings.ignore, *self._view_check.pin(ignore)]
        self._watched = watched_cells(areas, grid)

    def score(self, clip: Clip) -> ScoredClip:
        verdicts, maps = self._verdicts(clip)
        # Frames before the first analysed one belong to the last analysed one of the clip before.
        known = [self._last_verdict or next(iter(verdicts), None), *verdicts]
        self._last_verdict = known[-1]
        frames = []
        for index, time in clip.frames:
            if verdict := known[bisect_right(clip.times, time)]:
                frames.append(
                    FrameScore(
                        index, time, verdict.score, verdict.scores, verdict.box, verdict.signals
                    )
                )
                self._policy.add(index, time, verdict.regions, maps.stir_at(time), verdict.steady)
        return replace(maps, frames=frames, events=self._policy.take_updates())

    def finish(self) -> list[EventUpdate]:
        """End the open events. What is known of the scene stays."""
        self._policy.end_all()
        self._judge = self._last_verdict = None
        self._view = ViewStatus()
        return self._policy.take_updates()

    def _verdicts(self, clip: Clip) -> tuple[list[Verdict], ScoredClip]:
        """The clip that it returns has yet to get its frames and events."""
        if not clip.times:
            heat = np.zeros((0, *self._watched.shape), np.float32)
            return [], ScoredClip([], [], clip.times, heat, self._view)
        clip, sight = self._view_check.check(clip)
        self._view = sight.status
        if sight.revealed:
            self._inspection.observer.memory.look_afresh()
            self._judge = None
        if clip.follows != self._last_time:
            self._last_verdict = None
            self._policy.skip(clip.times[0] - (self._last_time or 0))
        if self._judge is None or clip.follows != self._last_time:
            manifest, signals = self._manifest, self._calibration.signals
            self._judge = Judge(signals, manifest.norms, manifest.settings.smoothing_seconds)
        self._last_time = clip.times[-1]
        sifted = self._rest.sift(clip, ~self._watched)
        if sifted.rest_before is not None:
            self._inspection.observer.memory.forget_motion(sifted.rest_before)
            self._judge.forget_passing()
        evidence, readings = self._inspection.read(sifted.clip, self._watched & ~sight.hidden)
        level = np.inf if sight.doubtful else self._policy.hold_level
        verdicts, heat = self._judge.judge(readings, clip.times, level, evidence)
        seen, moving, shapes = evidence.seen, None, None
        if not sight.doubtful:
            moving = sight.placed(seen.motion.cells(self._watched.shape).view(np.uint8)).view(bool)
            shapes = sight.placed(seen.foreground.shapes) if seen.foreground else None
        ignored = sight.poses[-1].placed((~self._watched).view(np.uint8)).view(bool)
        heat = sight.placed(heat)
        stirs = self._rest.stirs(sifted, seen.motion)
        maps = ScoredClip([], [], clip.times, heat, self._view, moving, shapes, ignored, stirs)
        return list(map(_placed, verdicts, sight.poses)), maps


def _placed(verdict: Verdict, pose: Pose) -> Verdict:
    """With its boxes where things are in the picture as the camera now gives it."""
    if pose is UNMOVED:
        return verdict
    return verdict._replace(
        box=verdict.box and pose.placed_box(verdict.box),
        regions=[it._replace(box=pose.placed_box(it.box)) for it in verdict.regions],
    )
