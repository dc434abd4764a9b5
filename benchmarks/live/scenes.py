"""The cameras of the benchmarks, encoded from real footage, and their models."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice, pairwise
from pathlib import Path

import av
import cv2
import yaml

SECONDS = 60
KEYFRAME_SECONDS = 2


@dataclass(frozen=True)
class Scene:
    """`footage` plays in a row. Unless it has `normal` video, the model learns from the first."""

    footage: tuple[str, ...]
    size: tuple[int, int]
    fps: int
    kilobits: int
    codec: str = "libx264"
    seconds: tuple[float, float] = (0, SECONDS)
    normal: str | None = None


STANDARD = Scene(("footage/courtyard-720p.mp4",), (1280, 720), 10, 1500)
_ROOM = ("footage/room.mp4",)
_NIGHT = ("scenes/night-street/normal/01.mp4", "scenes/night-street/test/08.mp4")
SCENES = {
    "busy": STANDARD,
    # Somebody is in the room for most of its first minute, and nobody in its first seconds.
    "quiet": Scene(_ROOM, (1280, 720), 10, 1500, seconds=(0, 4)),
    "quiet25": Scene(_ROOM, (1280, 720), 25, 1500, seconds=(0, 4)),
    "night": Scene(
        _NIGHT, (1280, 720), 10, 1500, seconds=(0, 440), normal="scenes/night-street/normal"
    ),
    "room": Scene(_ROOM, (1280, 720), 10, 1500),
    "360p": Scene(STANDARD.footage, (640, 360), 10, 500),
    "1080p30": Scene(STANDARD.footage, (1920, 1080), 30, 4000),
    "busy-h265": Scene(STANDARD.footage, (1280, 720), 10, 1000, "libx265"),
    "1080p30-h265": Scene(STANDARD.footage, (1920, 1080), 30, 2500, "libx265"),
}


def options_with_work(parser):
    """Parses the command line, with --work for the folder that keeps the videos and models."""
    parser.add_argument("--work", type=Path, default=Path(".benchmark_cache"))
    parser.add_argument("--relearn", action="store_true", help="delete the kept models first")
    options = parser.parse_args()
    options.work = options.work.resolve()
    options.work.mkdir(parents=True, exist_ok=True)
    for model in options.work.glob("*-model") if options.relearn else ():
        shutil.rmtree(model)
    return options


def real_video(path):
    folder = os.environ.get("ODDWATCH_TEST_DATA")
    if not folder:
        sys.exit("Set ODDWATCH_TEST_DATA to the folder of real video.")
    return Path(folder).resolve() / path


def video_of(name, work):
    scene, path = SCENES[name], work / f"{name}.mp4"
    if scene == STANDARD:
        return real_video(scene.footage[0])
    if not path.exists():
        print(f"Encoding {path}", file=sys.stderr)
        _encode(scene, path.with_suffix(".part"))
        path.with_suffix(".part").rename(path)
    return path


def model_of(name, work):
    """At default settings, from the scene's own footage."""
    scene = SCENES[name]
    source = real_video(scene.normal or scene.footage[0])
    stem = source.parent.name if scene.normal else source.stem
    return _learned(source, work / f"{stem}-model")


def reference_model(work):
    """The plain networks. Their weights don't change what they cost, so they are not trained."""
    settings = work / "untrained.yaml"
    untrained = {"training": {"steps": 0}}
    settings.write_text(yaml.safe_dump({"memae": untrained, "smams": untrained}))
    options = ["--preset", "reference", "--settings", settings]
    return _learned(real_video(STANDARD.footage[0]), work / "reference-model", *options)


def _learned(video, folder, *options):
    if not folder.exists():
        command = [sys.executable, "-m", "oddwatch", "learn", video, "--out", folder, *options]
        subprocess.run(command, check=True, stdout=sys.stderr)
    return folder


def _encode(scene, path):
    group = KEYFRAME_SECONDS * scene.fps
    camera_like = f"keyint={group}:min-keyint={group}:scenecut=0:bframes=0"
    options = {"preset": "veryfast", "x264-params": camera_like}
    if scene.codec == "libx265":
        options = {"preset": "superfast", "x265-params": f"{camera_like}:open-gop=0:log-level=none"}
    with av.open(str(path), "w", format="mp4") as output:
        stream = output.add_stream(scene.codec, scene.fps, options)
        encoder = stream.codec_context
        (encoder.width, encoder.height), encoder.bit_rate = scene.size, 1000 * scene.kilobits
        first, last = (round(time * scene.fps) for time in scene.seconds)
        pictures = chain.from_iterable(_pictures(path, scene.fps) for path in scene.footage)
        for number, picture in enumerate(islice(pictures, first, last)):
            frame = av.VideoFrame.from_ndarray(cv2.resize(picture, scene.size), format="bgr24")
            frame.pts, frame.time_base = number, Fraction(1, scene.fps)
            output.mux(stream.encode(frame))
        output.mux(stream.encode())


def _pictures(path, fps):
    """Frames between those of the footage are blended: repeated ones would decode for nothing."""
    with av.open(str(real_video(path))) as source:
        frames = ((f.time, f.to_ndarray(format="bgr24")) for f in source.decode(video=0))
        number = 0
        for (start, before), (end, after) in pairwise(frames):
            while (time := number / fps) < end:
                share = max(0.0, (time - start) / (end - start))
                yield cv2.addWeighted(before, 1 - share, after, share, 0)
                number += 1
