"""What `oddwatch score` prints and writes, while the videos are being scored."""

import json
import shutil
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import takewhile
from pathlib import Path
from typing import IO, Literal

from oddwatch.cli.terminal import clock, duration, note, show_warnings
from oddwatch.evaluation.metrics import Run
from oddwatch.evaluation.parallel import on_every_core
from oddwatch.evaluation.runs import RunLog
from oddwatch_scoring.cpus import usable_cpus
from oddwatch_scoring.errors import VideoError
from oddwatch_scoring.model import Model, Scoring
from oddwatch_scoring.results import Box, FrameScore
from oddwatch_scoring.scorer import ScoredClip
from oddwatch_scoring.tuning import Polygon
from oddwatch_scoring.video import Video, open_video


@dataclass(frozen=True)
class ScoreOutput:
    model: Model
    sensitivity: float
    ignore: Sequence[Polygon]
    fps: float | None
    style: Literal["summary", "frames", "events"]
    names_video: bool

    def score_one(self, path: Path, *, plot: Path | None, render: Path | None) -> None:
        video = open_video(path, fps=self.fps, threads=usable_cpus())
        scoring, log = self._start(video)
        clips = self._clips(video, scoring, log, sys.stdout)
        if render:
            from oddwatch.pictures import render as rendering

            rendering.render(render, video, clips, scoring.threshold)
        deque(clips, maxlen=0)
        run = self._finish(scoring, log, sys.stdout)
        show_warnings((video.name, warning) for warning in scoring.warnings)
        if plot:
            from oddwatch.pictures.plots import score_plot

            plot.write_bytes(score_plot(run, scoring.threshold, plot.suffix[1:]))

    def score_many(self, videos: Sequence[Path]) -> None:
        """A video that can't be read fails the command, but only after the others are done."""
        warnings, failures = [], 0
        for video, outcome in zip(videos, on_every_core(self._spooled, videos), strict=True):
            if isinstance(outcome, VideoError):
                note(f"Error: {outcome}")
                failures += 1
                continue
            scoring, spool = outcome
            with spool:
                shutil.copyfileobj(spool, sys.stdout)
            warnings += [(str(video), warning) for warning in scoring.warnings]
        show_warnings(warnings)
        if failures:
            raise VideoError(f"{failures} of {len(videos)} videos could not be scored.")

    def _spooled(
        self, path: Path, abandoned: threading.Event
    ) -> tuple[Scoring, IO[str]] | VideoError:
        # It outlives this call: the lines wait in it until the earlier videos have been printed.
        spool = tempfile.SpooledTemporaryFile(2**20, "w+", errors="surrogateescape")  # noqa: SIM115
        try:
            video = open_video(path, fps=self.fps)
            scoring, log = self._start(video)
            clips = self._clips(video, scoring, log, spool)
            deque(takewhile(lambda _: not abandoned.is_set(), clips), maxlen=0)
        except VideoError as error:
            spool.close()
            return error
        if not abandoned.is_set():
            self._finish(scoring, log, spool)
        spool.seek(0)
        return scoring, spool

    def _start(self, video: Video) -> tuple[Scoring, RunLog]:
        scoring = self.model.score(video, sensitivity=self.sensitivity, ignore=self.ignore)
        return scoring, RunLog(video.name)

    def _clips(
        self, video: Video, scoring: Scoring, log: RunLog, out: IO[str]
    ) -> Iterator[ScoredClip]:
        for clip in scoring.clips():
            log.add(clip)
            if self.style == "frames":
                out.writelines(self._line(video.name, _fields(frame)) for frame in clip.frames)
                out.flush()
            yield clip

    def _finish(self, scoring: Scoring, log: RunLog, out: IO[str]) -> Run:
        run = log.run(scoring.events)
        if self.style == "events":
            out.writelines(self._line(run.name, asdict(event)) for event in scoring.events)
        elif self.style == "summary":
            out.writelines(f"{line}\n" for line in _summary(run, scoring.threshold))
        return run

    def _line(self, video: str, fields: dict[str, object]) -> str:
        return json.dumps({"video": video, **fields} if self.names_video else fields) + "\n"


def _fields(frame: FrameScore) -> dict[str, object]:
    # asdict copies deeply, which for a quiet video costs more than scoring does.
    return {name: getattr(frame, name) for name in FrameScore.__slots__}


def _summary(run: Run, threshold: float) -> Iterator[str]:
    count = len(run.announcements)
    events = {0: "no event", 1: "1 event"}.get(count, f"{count} events")
    length = duration(float(run.times[-1]) + run.frame_seconds)
    yield (
        f"{run.name}: {events} in {length} ({len(run.scores):,} frames). "
        f"Highest score {run.scores.max():.1f}, threshold {threshold:.1f}."
    )
    for event in (announcement.event for announcement in run.announcements):
        yield (
            f"  {clock(event.start)} to {clock(event.end)}  peak {event.peak:5.1f}  "
            f"{_place(event.box):<12}  frames {event.first_frame} to {event.last_frame}"
        )


def _place(box: Box) -> str:
    left, top, right, bottom = box
    row = ("top", "", "bottom")[min(int(1.5 * (top + bottom)), 2)]
    column = ("left", "", "right")[min(int(1.5 * (left + right)), 2)]
    return f"{row} {column}".strip() or "centre"
