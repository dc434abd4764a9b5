"""Accuracy by the live protocol. Prints the tables of docs/accuracy.md.

python -m benchmarks.accuracy DATA WORK [scenes] [variants] [thin] [halves]

Models are kept in the folder WORK and used again: empty it after changing the product.
"""

import argparse
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

import av
import numpy as np

import oddwatch
from benchmarks.detection.baseline import flow_runs, local_flow, pace_runs
from oddwatch.evaluation.labels import read_labels
from oddwatch.evaluation.metrics import measure
from oddwatch_scoring.video import find_videos

SEEDS = (0, 1, 2)
SCENES = (
    "ped1",
    "ped2",
    "umn-lawn",
    "umn-indoor",
    "avenue",
    "lane",
    "driveway",
    "night-street",
    "mall",
    "shaking-road",
)
COLLAPSES = {"lane": (0.77, 0.72), "driveway": (0.55, 0.37), "night-street": (0.38, 0.48)}
"""Where the person lies. Model-labelled."""

NO_MEMORY = {"memory": {"enabled": False}}
VARIANTS = {
    "default": {},
    "without memories": {"settings": {"memae": NO_MEMORY, "smams": NO_MEMORY}},
    "SMAMS with no skip": {"network": "smams", "settings": {"smams": {"skips": []}}},
    "reference": {"preset": "reference"},
}


class Study:
    def __init__(self, data, work, seeds):
        self.data, self.work, self.seeds = data, work, seeds
        self.ped1 = data / "scenes/ped1"
        self.tests = {it.path.name: it for it in find_videos([self.ped1 / "test"])}
        self.labels = read_labels(self.ped1 / "labels.csv", list(self.tests))
        self.flow = cache(lambda path: local_flow(find_videos([path])[0]))

    def model(self, name, videos, seed=0, **options):
        folder = self.work / f"{name}-{seed}"
        if not folder.exists():
            oddwatch.learn(videos, folder, seed=seed, **options)
        return oddwatch.load(folder), folder

    def evaluated(self, scene, seed, variant="default"):
        root = self.data / "scenes" / scene
        model, _ = self.model(f"{scene}-{variant}", root / "normal", seed, **VARIANTS[variant])
        return oddwatch.evaluate(model, root / "test", root / "labels.csv")

    def scenes(self):
        head("scene", "AUC", "by seed", "found", "false", "normal frames in events", "delay")
        totals = []
        for scene in SCENES:
            results = [self.evaluated(scene, seed) for seed in self.seeds]
            totals.append([on_the_person(scene, result) for result in results])
            _scene_row(scene, totals[-1])
            for half, start in (("odd", 0), ("even", 1)) if scene == "ped1" else ():
                halves = [measure(result.runs[start::2], self.labels) for result in results]
                _scene_row(f"ped1, {half} clips", halves)
        found, false, labelled, hours = sum(
            np.mean(
                [
                    (it.events_found, it.false_events, it.labelled_events, it.normal_hours)
                    for it in seeds
                ],
                axis=0,
            )
            for seeds in totals
        )
        rate = f"{false:.1f}: {false / hours:.1f} an hour, in {60 * hours:.0f} normal minutes"
        row("all", "", "", f"{found:.1f} of {labelled:.0f}", rate, "", "")

    def variants(self):
        head("variant", "seeds", "MemAE", "SMAMS", "whole model", "found", "false")
        for variant in VARIANTS:
            seeds = self.seeds[:1] if variant == "reference" else self.seeds
            results = [self.evaluated("ped1", seed, variant).metrics for seed in seeds]
            alone = [
                percent([it.auc_by_network[name] for it in results])
                if name in results[0].auc_by_network
                else ""
                for name in ("memae", "smams")
            ]
            whole = percent([it.auc for it in results])
            row(variant, len(seeds), *alone, whole, *_event_counts(results))
        flow, pace = self.baselines("ped1-default", self.ped1 / "normal")
        row("no learning: dense flow", "", "", "", percent(flow), "", "")
        row("no learning: pace", "", "", "", percent(pace), "", "")

    def thin(self):
        head("normal clip", "oddwatch", "no learning: dense flow", "no learning: pace")
        results = []
        for clip in sorted((self.ped1 / "normal").iterdir()):
            model, _ = self.model(clip.stem, clip)
            auc = oddwatch.evaluate(model, self.ped1 / "test", self.ped1 / "labels.csv").metrics.auc
            results.append((auc, *self.baselines(clip.stem, clip)))
            row(clip.stem, *map(percent, results[-1]))
        for title, summary in (("lowest", np.min), ("mean", np.mean), ("highest", np.max)):
            row(title, *map(percent, summary(results, axis=0)))

    def baselines(self, name, normal):
        normal_flows = [self.flow(video.path) for video in find_videos([normal])]
        test_flows = {name: self.flow(video.path) for name, video in self.tests.items()}
        ways = flow_runs(normal_flows, test_flows).values()
        pace = pace_runs(*self.model(name, normal), self.tests)
        return max(measure(runs, self.labels).auc for runs in ways), measure(pace, self.labels).auc

    def halves(self):
        head("footage", "seed", "events in the second half, in seconds from its start")
        for name in ("courtyard-720p", "room", "waving-trees"):
            first, second = _halves(self.data / "footage" / f"{name}.mp4", self.work)
            for seed in self.seeds:
                scoring = self.model(name, first, seed)[0].score(second)
                list(scoring)
                row(name, seed, ", ".join(f"{it.start:.1f}-{it.end:.1f}" for it in scoring.events))


def on_the_person(scene, result):
    """The metrics, but that a collapse counts as found only with the box on the person."""
    if scene not in COLLAPSES:
        return result.metrics
    x, y = COLLAPSES[scene]

    def on_it(announcement):
        left, top, right, bottom = announcement.event.box
        return left <= x <= right and top <= y <= bottom and (right - left) * (bottom - top) < 0.05

    runs = [replace(run, announcements=[*filter(on_it, run.announcements)]) for run in result.runs]
    boxed = measure(runs, result.labels)
    return replace(result.metrics, events_found=boxed.events_found, median_delay=boxed.median_delay)


def _halves(source, work):
    paths = [work / f"{source.stem}-{half}.mp4" for half in ("first", "second")]
    if not paths[1].exists():
        with av.open(source) as video:
            stream, frames = video.streams.video[0], video.decode(video=0)
            for path, count in zip(paths, (stream.frames // 2, None), strict=True):
                with av.open(path, "w") as half:
                    options = {"crf": "14", "preset": "ultrafast"}
                    output = half.add_stream("libx264", stream.average_rate, options)
                    encoder, decoder = output.codec_context, stream.codec_context
                    encoder.width, encoder.height = decoder.width, decoder.height
                    for frame in islice(frames, count):
                        frame.pts, frame.time_base = None, 1 / stream.average_rate
                        half.mux(output.encode(frame))
                    half.mux(output.encode())
    return paths


def _scene_row(name, results):
    aucs = [it.auc for it in results if it.auc is not None]
    delays = [it.median_delay for it in results if it.median_delay is not None]
    row(
        name,
        percent(aucs) if aucs else "",
        ", ".join(map(percent, aucs)),
        *_event_counts(results),
        percent([it.normal_frames_in_events for it in results]) + "%",
        f"{np.mean(delays):.1f} s" if delays else "",
    )


def _event_counts(results):
    found, false = np.mean([(it.events_found, it.false_events) for it in results], axis=0)
    return f"{found:.1f} of {results[0].labelled_events}", f"{false:.1f}"


def percent(shares):
    return f"{100 * np.mean(shares):.1f}"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def head(*titles):
    print()
    row(*titles)
    row(*["---"] * len(titles))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("tables", nargs="*", default=["scenes"])
    parser.add_argument("--seeds", type=int, nargs="+", default=SEEDS)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    study = Study(arguments.data, arguments.work, arguments.seeds)
    for table in arguments.tables:
        getattr(study, table)()
