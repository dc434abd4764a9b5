"""What /score adds to scoring a clip in-process, and whether several uploads use every core.

python -m benchmarks.uploads [--work FOLDER]
"""

import argparse
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import av

import oddwatch
from benchmarks.live.measuring import processor
from benchmarks.live.scenes import model_of, options_with_work, video_of
from oddwatch_scoring.cpus import usable_cpus
from tests.support.server import Server

ROUNDS, LONG_ROUNDS = 40, 7


def first_frames(video, count, path):
    with av.open(str(video)) as source, av.open(str(path), "w") as output:
        stream = output.add_stream_from_template(source.streams.video[0])
        for packet in islice(source.demux(video=0), count):
            packet.stream = stream
            output.mux(packet)
    return path


def seconds(action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    work = options_with_work(parser).work
    folder, cores = model_of("busy", work), usable_cpus()
    model = oddwatch.load(folder)
    print(f"Wall time on {processor()}, {cores} cores")
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(scratch, {"models": {"gate": folder}}) as server,
    ):

        def upload(path):
            server.http.post("/score", content=path.read_bytes()).raise_for_status()

        def uploads(path, count):
            with ThreadPoolExecutor(count) as threads:
                list(threads.map(upload, [path] * count))

        for scene in ("busy", "360p"):
            clip = first_frames(video_of(scene, work), 16, Path(scratch, "clip.mp4"))
            pairs = [
                (seconds(lambda path: list(model.score(path)), clip), seconds(upload, clip))
                for _ in range(ROUNDS)
            ]
            direct, served = map(statistics.median, zip(*pairs, strict=True))
            print(
                f"16 frames, {scene}: {1000 * direct:.0f} ms in-process, "
                f"{1000 * served:.0f} ms through /score ({served / direct:.2f} times)"
            )
        video = video_of("busy", work)
        uploads(video, cores)
        speed_up = statistics.median(
            2 * cores * seconds(upload, video) / seconds(uploads, video, 2 * cores)
            for _ in range(LONG_ROUNDS)
        )
        print(f"{2 * cores} uploads at once: {speed_up:.2f} times as fast as one after another")


if __name__ == "__main__":
    main()
