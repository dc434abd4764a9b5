"""How soon a wall of live cameras shows in Chromium, and what it adds to the server's CPU time.

python -m benchmarks.wall [--scene busy] [--cameras 16] [--rounds 4] [--seconds 15] [--work FOLDER]

The server and its workers are measured in turn with the page closed and open. The first run learns
the scene's model, and keeps it in the work folder. It exits with 1 if a target is missed.
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.live import measuring
from benchmarks.live.scenes import SCENES, model_of, options_with_work, video_of
from benchmarks.page import timing
from oddwatch_scoring.cpus import usable_cpus
from tests.support.rtsp import RtspServer

TARGET_SECONDS, TARGET_SHARE = 1.0, 0.15
# Workers go on making pictures for 5 s after the last look, which would flatter the next load.
SETTLE_SECONDS = 7


def cores_used(server, seconds):
    started, used = time.monotonic(), measuring.cpu_seconds(measuring.family(server.process.pid))
    time.sleep(seconds)
    used = measuring.cpu_seconds(measuring.family(server.process.pid)) - used
    return used / (time.monotonic() - started)


def one_round(browser, server, cameras, seconds):
    def load():
        return timing.seconds_to_load(page, server.url, timing.LIVE_TILES, cameras)

    page = timing.logged_in_page(browser, server)
    time.sleep(SETTLE_SECONDS)
    closed = cores_used(server, seconds)
    first_visit = load()
    tiles_shown = timing.first_painted_at(page)
    opened = cores_used(server, seconds)
    if (
        page.locator(".wall .stage.stale").count()
        or page.locator(timing.LIVE_TILES).count() < cameras
    ):
        sys.exit("Some tiles were not live at the end of the measurement.")
    page.goto("about:blank")
    time.sleep(SETTLE_SECONDS)
    later_visit = load()
    page.context.close()
    return tiles_shown, first_visit, later_visit, closed, opened


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scene", choices=SCENES, default="busy")
    parser.add_argument("--cameras", type=int, default=16, help="up to 24 fit on the screen")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--seconds", type=float, default=15, help="of each measurement")
    options = options_with_work(parser)
    work = options.work
    video, model = video_of(options.scene, work), model_of(options.scene, work)
    with tempfile.TemporaryDirectory() as folder, RtspServer(folder) as rtsp:
        feeds = measuring.publish(rtsp, video, options.cameras)
        with (
            measuring.server_for(Path(folder), feeds, model) as server,
            timing.browser() as browser,
        ):
            measuring.add_cameras(server, feeds)
            rounds = [
                one_round(browser, server, options.cameras, options.seconds)
                for _ in range(options.rounds)
            ]
            dropped = sum(server.metric("oddwatch_clips_dropped_total", camera=n) for n in feeds)

    tiles, first, later, closed, opened = zip(*rounds, strict=True)
    added = sum(opened) / sum(closed) - 1
    print(f"{options.cameras} {options.scene} cameras, the server and Chromium on one machine:")
    print(f"{measuring.processor()}, {usable_cpus()} cores; {dropped:.0f} clips dropped")
    for label, times in {
        "the tiles, with their states and scores, first visit": tiles,
        "every tile live, first visit": first,
        "every tile live, later visit": later,
    }.items():
        print(f"{label}: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")
    each = ", ".join(f"{b / a - 1:+.0%}" for a, b in zip(closed, opened, strict=True))
    print(f"server with the page closed: {statistics.mean(closed):.3f} cores")
    print(f"with the wall open: {statistics.mean(opened):.3f} cores, {added:+.1%} (rounds: {each})")
    sys.exit(statistics.median(first) >= TARGET_SECONDS or added >= TARGET_SHARE)


if __name__ == "__main__":
    main()
