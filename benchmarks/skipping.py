"""Whether skipping a still camera's frames loses or delays an event that full decoding finds.

python -m benchmarks.skipping [--case NAME]... [--glimpses 80]

A drawn scene is still, but for things that show for about as long as an event takes. A worker's
reader and pipeline get its packets twice: as a file's, and as a live camera's. The model has seen
nothing move, the sensitivity is the highest, and it is an hour when any movement is an event.

It fails if an event is lost, or opens over a second late.
"""

import argparse
import math
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

import oddwatch
from benchmarks.live.scenes import options_with_work
from tests.support.glimpses import AT_NIGHT, Camera, Glimpse, delays, watch
from tests.support.models import QUICK

COLUMNS = ["case", "glimpses", "frames skipped", "events", "lost", "latest, s"]
APART_SECONDS = 6


@dataclass(frozen=True)
class Case:
    camera: Camera = field(default_factory=Camera)
    lost_share: float = 0
    min_seconds: float = 1
    again_after: float = 0  # each thing hides for so many seconds, and shows again


CASES = {
    **{f"keyframes {it} s apart": Case(Camera(keyframe_seconds=it)) for it in (1, 2, 4, 10)},
    "constant rate": Case(Camera(constant_rate=True)),
    "H.265": Case(Camera("libx265")),
    "H.265, constant rate": Case(Camera("libx265", constant_rate=True)),
    "25 fps": Case(Camera(fps=25)),
    "8 fps": Case(Camera(fps=8, keyframe_seconds=3)),
    "B-frames": Case(Camera(b_frames=2)),
    "1% of packets lost": Case(lost_share=0.01),
    "min_seconds 0.7": Case(min_seconds=0.7),
    **{f"shows again after {it} s": Case(again_after=it) for it in (1, 0.1)},
}


def glimpses_of(case, count, rng):
    """Every other one ends just before a keyframe, where it hides best. Others walk the phases."""
    group, fps = case.camera.keyframe_seconds, case.camera.fps
    found, free = [], APART_SECONDS
    for number in range(count):
        frames = round(
            rng.uniform(0.4, 0.7 if case.again_after else 1.4 if number % 2 else 1) * fps
        )
        phase = number // 2 * 7 % round(group * fps) if number % 2 else 0
        keyframe = math.ceil((free + (frames + phase) / fps) / group) * group
        look = int(rng.choice([8, 20, 50, 64])), float(rng.choice([20, 50, 80, 130]))
        found.append(Glimpse(keyframe - (frames + phase) / fps, frames / fps, *look))
        if case.again_after:
            found.append(Glimpse(found[-1].start + frames / fps + case.again_after, 1.2, *look))
        # Clips and keyframes meet in several ways, which a regular pace would not all show.
        free = found[-1].start + APART_SECONDS + rng.uniform(0, 3)
    return found, free


def model_for(case, work):
    folder = work / f"still-{case.min_seconds}-model"
    if not folder.exists():
        normal = Camera().film(work / "still.mp4", [], 60)
        settings = QUICK | {"events": {"min_seconds": case.min_seconds}}
        oddwatch.learn([normal], folder, settings=settings)
    return oddwatch.load(folder)


def row(case, count, seed, work):
    rng, fps = np.random.default_rng(seed), case.camera.fps
    count = max(count, 2 * round(case.camera.keyframe_seconds * fps))
    glimpses, seconds = glimpses_of(case, count, rng)
    lost = set(np.flatnonzero(rng.random(round(seconds * fps)) < case.lost_share).tolist())
    model = model_for(case, work)
    with tempfile.TemporaryDirectory() as folder:
        video = case.camera.film(Path(folder) / "camera.ts", glimpses, seconds)
        full, skipping = (
            watch(video, model, live=live, lost=lost, empty=AT_NIGHT, sensitivity=100)
            for live in (False, True)
        )
    later = delays(full, skipping, fps)
    latest = max(filter(math.isfinite, later), default=math.nan)
    return count, f"{skipping.skipped_share:.0%}", len(later), later.count(math.inf), latest


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--case", action="append", choices=CASES, help="default: all")
    parser.add_argument("--glimpses", type=int, default=80, help="or as many as cover every phase")
    options = options_with_work(parser)
    cv2.setNumThreads(1)
    print("|", " | ".join(COLUMNS), "|\n" + "| --- " * len(COLUMNS) + "|", flush=True)
    failed = False
    for name in options.case or CASES:
        cells = row(CASES[name], options.glimpses, list(CASES).index(name), options.work)
        print("|", " | ".join(map(str, (name, *cells))), "|", flush=True)
        failed |= cells[-2] > 0 or not cells[-1] <= 1
    sys.exit(failed)


if __name__ == "__main__":
    main()
