"""Times every route of the API, on a small site and on a large one.

python -m benchmarks.routes [--work FOLDER]

The server, its store and its jobs are real. Its workers and its learning are played.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from benchmarks.live.measuring import processor
from benchmarks.live.scenes import model_of, options_with_work, video_of
from benchmarks.page.views import fill_history
from benchmarks.unattended.events import fill
from benchmarks.uploads import first_frames
from oddwatch_service.config.values import DAY
from tests.browser.acting import jpeg, picture
from tests.support.rtsp import RtspServer
from tests.support.scripted import URL, ScriptedServer, clip, event, recording, segment, state
from tests.support.server import TOKEN

ROUNDS = 5


@dataclass(frozen=True)
class Site:
    cameras: int
    events: int
    history_days: float
    video: Path  # what is uploaded, and each recording


class Timer:
    def __init__(self, server):
        self._server = server
        self.seconds = defaultdict(list)

    def __call__(self, route, key="busy", **options):
        """`key` is the name or id in the route's path."""
        method, path = route.split()
        path = path.format(name=key, id=key)
        response = self._server.http.request(method, path, **options).raise_for_status()
        self.seconds[route].append(response.elapsed.total_seconds())


def one_round(call, server, site, model, camera_url):
    for path in ("/", "/docs", "/livez", "/readyz", "/metrics", "/models", "/cameras", "/login"):
        call(f"GET {path}")
    call("POST /login", json={"token": TOKEN})
    call("POST /logout")
    call("GET /cameras/{name}")
    call("GET /cameras/{name}/history", params={"since": time.time() - site.history_days * DAY})
    server.report(picture("busy", jpeg(size=(960, 540))))
    call("GET /cameras/{name}/picture")

    call("PUT /cameras/{name}", "new", json={"url": URL, "model": "courtyard"})
    call("PATCH /cameras/{name}", "new", json={"sensitivity": 60})
    call("POST /cameras/{name}/snooze", "new", json={"seconds": 600})
    call("DELETE /cameras/{name}/snooze", "new")

    video, seen = site.video.read_bytes(), event("new", picture=jpeg(size=(960, 540)))
    server.report(segment("new", 600), seen, recording(seen, video))
    server.stored(seen.id, lambda stored: stored["recording"])
    call("GET /events")
    call("GET /events/changes", params={"after": 0})
    for part in ("", "/picture", "/recording"):
        call(f"GET /events/{{id}}{part}", seen.id)
    for method in ("PUT", "DELETE", "PUT"):
        call(f"{method} /events/{{id}}/normal", seen.id)

    call("POST /cameras/{name}/normal-video", "new", json={"seconds": 60})
    server.report(segment("new", 600))
    server.finish_learning(model)
    server.wait_for_camera("new", lambda camera: camera["previous_model"])
    call("POST /cameras/{name}/previous-model", "new")
    call("DELETE /cameras/{name}/trial", "new")
    call("POST /cameras/{name}/learn", "new")
    server.lesson()
    call("POST /cameras/{name}/start-afresh", "new")
    call("DELETE /cameras/{name}", "new")

    call("POST /score", params={"model": "courtyard"}, content=video)
    call("POST /preview", content=video)
    call("POST /probe", json={"url": camera_url})


def measure(site, model, camera_url):
    names = ["busy", *(f"c{number}" for number in range(site.cameras - 1))]
    config = {"models": {"courtyard": model}}
    with tempfile.TemporaryDirectory() as folder:
        server = ScriptedServer(folder, config)
        fill(server.data, site.events, time.time())
        fill_history(server.data, "busy", time.time(), site.history_days)
        with server:
            for name in names:
                server.add(name, model="courtyard")
            server.stop()
            call, started = Timer(server), time.monotonic()
            server.start()
            call.seconds["start, until it listens"].append(time.monotonic() - started)
            server.report(*map(state, names), *(clip(name, [1.0] * 16) for name in names))
            for _ in range(ROUNDS):
                one_round(call, server, site, model, camera_url)
            paths = server.get("/openapi.json")["paths"]
    routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    if missed := routes - call.seconds.keys():
        sys.exit(f"Not timed: {', '.join(missed)}")
    return {route: statistics.median(seconds) for route, seconds in call.seconds.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    work = options_with_work(parser).work
    video, model = video_of("busy", work), model_of("busy", work)
    with tempfile.TemporaryDirectory() as folder, RtspServer(folder) as rtsp:
        url = rtsp.publish("gate", video).url
        short = first_frames(video, 16, Path(folder) / "clip.mp4")
        sites = Site(4, 200, 0.05, short), Site(1000, 1_000_000, 7, video)
        small, large = (measure(site, model, url) for site in sites)
    print(f"Medians of {ROUNDS} on {processor()}\n")
    print("| route | small, ms | large, ms |\n" + "| --- " * 3 + "|")
    for route in sorted(large, key=large.get, reverse=True):
        print(f"| {route} | {1000 * small[route]:.0f} | {1000 * large[route]:.0f} |")


if __name__ == "__main__":
    main()
