"""What a live camera costs: decoding alone, the usual pipeline, and the whole oddwatch server.

python -m benchmarks.cameras [--scene NAME]... [--cameras 24] [--seconds 30] [--work FOLDER]

All three read the same RTSP streams, one after the other. The first run encodes the scenes and
learns their models; they are kept in the work folder. Delete them when the model's format changes.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.live import measuring
from benchmarks.live.scenes import SCENES, STANDARD, model_of, reference_model, video_of
from oddwatch_scoring.cpus import usable_cpus
from tests.support.rtsp import RtspServer

COLUMNS = [
    "scene",
    "cameras",
    "decoding alone, ms a frame",
    "usual pipeline, ms",
    "oddwatch, ms",
    "oddwatch / decoding",
    "usual / oddwatch",
    "frames dropped",
    "latency p99 at half load, ms",
    "MB a further camera",
    "wall adds",
    "wall shows in, s",
]
# The usual pipeline can't keep up with many, and its cost a frame does not depend on how many.
USUAL_CAMERAS = 2
WALL_CAMERAS = 16


def rival(kind, seconds, feeds):
    command = [sys.executable, "-m", "benchmarks.live.rivals", str(kind), str(seconds)]
    return float(subprocess.check_output(command + [feed.url for feed in feeds]))


def row(name, count, seconds, video, model, reference):
    fps = SCENES[name].fps
    with tempfile.TemporaryDirectory() as folder, RtspServer(folder) as rtsp:
        feeds = measuring.publish(rtsp, video, count)
        names, half = list(feeds), count // 2
        limit = rival("limit", seconds / 2, feeds.values())
        with measuring.server_for(Path(folder), names, model) as server:
            measuring.add_cameras(server, {name: feeds[name] for name in names[:half]})
            at_half = measuring.watch(server, seconds)
            memory = measuring.megabytes(measuring.family(server.process.pid))
            measuring.add_cameras(server, {name: feeds[name] for name in names[half:]})
            at_full = measuring.watch(server, seconds)
            memory = measuring.megabytes(measuring.family(server.process.pid)) - memory
            with_wall, filled = measuring.wall(server, names[:WALL_CAMERAS], seconds)
        # The limit is taken on both sides, in case the machine's speed has drifted.
        limit = (limit + rival("limit", seconds / 2, feeds.values())) / 2
        usual = rival(reference, seconds, list(feeds.values())[:USUAL_CAMERAS])
    if len(at_full.scores) < count:
        sys.exit(f"Only {len(at_full.scores)} of {count} cameras were scored.")
    dropped = at_full.dropped_frames(fps)
    ours = at_full.cores / (count * fps) * (1 + dropped / at_full.frames)
    walled = min(count, WALL_CAMERAS) / count
    return [
        name,
        count,
        *(f"{1000 * cost:.2f}" for cost in (limit, usual, ours)),
        f"{ours / limit:.2f}",
        f"{usual / ours:.1f}",
        dropped,
        f"{1000 * np.percentile(measuring.latencies(at_half, feeds, fps), 99):.0f}",
        f"{memory / (count - half):.0f}",
        f"{(with_wall / at_full.cores - 1) / walled:+.0%}",
        f"{filled:.1f}",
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
    parser.add_argument("--seconds", type=float, default=30, help="of each measurement")
    parser.add_argument("--work", type=Path, default=Path(".benchmark_cache"))
    options = parser.parse_args()
    work = options.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    scenes = {
        name: (video_of(name, work), model_of(name, work), reference_model(work))
        for name in options.scene or SCENES
    }
    print(f"CPU time on {measuring.processor()}, {usable_cpus()} cores\n")
    print("|", " | ".join(COLUMNS), "|\n" + "| --- " * len(COLUMNS) + "|", flush=True)
    for name, inputs in scenes.items():
        count = camera_count(SCENES[name], options.cameras)
        cells = row(name, count, options.seconds, *inputs)
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
