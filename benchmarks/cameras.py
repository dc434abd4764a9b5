"""What a live camera costs: decoding alone, the usual pipeline, and the whole oddwatch server.

python -m benchmarks.cameras [--scene NAME]... [--cameras 24] [--rounds 5] [--seconds 8]

All three read the same RTSP streams, in short turns, as a machine's speed may drift. The first run
encodes the scenes and learns their models, and keeps them in the folder --work. Empty it when the
product changes.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.live import measuring
from benchmarks.live.scenes import (
    SCENES,
    STANDARD,
    model_of,
    options_with_work,
    reference_model,
    video_of,
)
from oddwatch_scoring.cpus import usable_cpus
from tests.support.rtsp import RtspServer

COLUMNS = [
    "scene",
    "cameras",
    "decoding alone, ms a frame",
    "usual pipeline, ms",
    "oddwatch, ms",
    "oddwatch / decoding",
    "by round",
    "usual / oddwatch",
    "frames dropped",
    "latency p99 at half load, ms",
    "MB a further camera",
]
# The usual pipeline can't keep up with many, and its cost a frame does not depend on how many.
USUAL_CAMERAS = 2
LATENCY_SECONDS = 24


def rival(kind, seconds, feeds):
    command = [sys.executable, "-m", "benchmarks.live.rivals", str(kind), str(seconds)]
    return float(subprocess.check_output(command + [feed.url for feed in feeds]))


def one_round(server, feeds, fps, seconds, reference):
    """The three costs a frame, and the frames that oddwatch dropped."""
    limit = rival("limit", seconds / 2, feeds.values())
    measuring.add_cameras(server, feeds)
    watched = measuring.watch(server, seconds)
    measuring.remove_cameras(server, feeds)
    limit = (limit + rival("limit", seconds / 2, feeds.values())) / 2
    usual = rival(reference, seconds / 2, list(feeds.values())[:USUAL_CAMERAS])
    if len(watched.scores) < len(feeds):
        sys.exit(f"Only {len(watched.scores)} of {len(feeds)} cameras were scored.")
    dropped = watched.dropped_frames(fps)
    ours = watched.cores / (len(feeds) * fps) * (1 + dropped / watched.frames)
    return limit, usual, ours, dropped


def latency_and_memory(server, feeds, fps):
    """The latency with half of the cameras, and what each of the others then adds."""
    names, half = list(feeds), len(feeds) // 2
    measuring.add_cameras(server, {name: feeds[name] for name in names[:half]})
    latencies = measuring.latencies(measuring.watch(server, LATENCY_SECONDS), feeds, fps)
    memory = measuring.megabytes(measuring.family(server.process.pid))
    measuring.add_cameras(server, {name: feeds[name] for name in names[half:]})
    measuring.watch(server, LATENCY_SECONDS / 2)
    memory = measuring.megabytes(measuring.family(server.process.pid)) - memory
    measuring.remove_cameras(server, feeds)
    return np.percentile(latencies, 99), memory / (len(feeds) - half)


def row(name, options, video, model, reference):
    fps, count = SCENES[name].fps, camera_count(SCENES[name], options.cameras)
    with tempfile.TemporaryDirectory() as folder, RtspServer(folder) as rtsp:
        feeds = measuring.publish(rtsp, video, count)
        with measuring.server_for(Path(folder), feeds, model) as server:
            latency, memory = latency_and_memory(server, feeds, fps)
            rounds = [
                one_round(server, feeds, fps, options.seconds, reference)
                for _ in range(options.rounds)
            ]
    limit, usual, ours, dropped = np.array(rounds).T
    return [
        name,
        count,
        *(f"{1000 * cost.mean():.2f}" for cost in (limit, usual, ours)),
        f"{ours.sum() / limit.sum():.2f}",
        f"{min(ours / limit):.2f} to {max(ours / limit):.2f}",
        f"{usual.sum() / ours.sum():.1f}",
        f"{dropped.sum():.0f}",
        f"{1000 * latency:.0f}",
        f"{memory:.0f}",
    ]


def camera_count(scene, standard_cameras):
    """Heavier scenes get fewer cameras, for about the same load."""
    weight = np.prod(scene.size) * scene.fps / (np.prod(STANDARD.size) * STANDARD.fps)
    weight *= 2 if scene.codec == "libx265" else 1
    return max(4, round(standard_cameras / max(weight, 1)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scene", action="append", choices=SCENES, help="default: all")
    parser.add_argument("--cameras", type=int, default=24, help="fewer for heavier scenes")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=8, help="of oddwatch's turn in a round")
    options = options_with_work(parser)
    work = options.work
    scenes = {
        name: (video_of(name, work), model_of(name, work), reference_model(work))
        for name in options.scene or SCENES
    }
    print(f"CPU time on {measuring.processor()}, {usable_cpus()} cores\n")
    print("|", " | ".join(COLUMNS), "|\n" + "| --- " * len(COLUMNS) + "|", flush=True)
    for name, inputs in scenes.items():
        cells = row(name, options, *inputs)
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
