"""Real footage, changed or composed into the cases that the data has none of.

A film here is an array of grey pictures at 10 frames a second.
"""

from functools import cache

import av
import cv2
import numpy as np

from oddwatch_scoring.video import open_video
from tests.support.needs import real_data

FPS = 10


@cache
def film(relative):
    frames = open_video(real_data(relative)).frames()
    pictures = np.stack([frame.grey(frame.size) for frame in frames])
    pictures.flags.writeable = False
    return pictures


def ped1(name):
    return film(f"scenes/ped1/{'normal' if name.startswith('Train') else 'test'}/{name}.mp4")


@cache
def empty_path():
    """Ped1's walkway with nobody on it."""
    return np.median([ped1(f"Train{n:03}")[::25] for n in (12, 17, 22)], axis=(0, 1)).astype("u1")


def empty_film(seconds, seed=0, noise=1.5):
    return noisy(np.repeat(empty_path()[None], round(seconds * FPS), axis=0), noise, seed)


@cache
def person():
    """A real pedestrian, 27 pixels tall, as grey levels and their opacity."""
    window = np.s_[92:126, 127:143]
    levels = ped1("Test025")[135][window].astype("f4")
    return np.dstack([levels, np.clip((empty_path()[window] - levels - 15) / 30, 0, 1)]).astype(
        "f4"
    )


def person_down():
    return np.ascontiguousarray(np.rot90(person()))


def bag():
    sprite = np.zeros((10, 13, 2), "f4")
    cv2.ellipse(sprite, (6, 5), (6, 4), 0, 0, 360, (35, 1), -1)
    return sprite


def with_thing(pictures, sprite, start, end=None, *, at, velocity=(0, 0)):
    """`sprite` appears with its middle `at` a pixel, and moves by `velocity` pixels a second."""
    staged = pictures.copy()
    height, width = pictures.shape[1:]
    last = len(pictures) if end is None else min(round(end * FPS), len(pictures))
    for index in range(round(start * FPS), last):
        x, y = np.add(at, np.multiply(velocity, index / FPS - start))
        move = np.array([[1, 0, x - sprite.shape[1] / 2], [0, 1, y - sprite.shape[0] / 2]])
        weighted = np.dstack([sprite[..., 0] * sprite[..., 1], sprite[..., 1]])
        levels, opacity = cv2.split(cv2.warpAffine(weighted, move, (width, height)))
        staged[index] = staged[index] * (1 - opacity) + levels
    return staged


def with_runner(pictures, start):
    """Someone runs down the middle of ped1's walkway for 3 s, at four times walking speed."""
    return with_thing(pictures, person(), start, start + 3, at=(165, 55), velocity=(-22, 26))


def one_way_street(seconds, seed=0):
    """Ped1's walkway, on which everybody walks to the right."""
    pictures = empty_film(seconds, seed)
    random = np.random.default_rng(seed)
    for start in np.arange(0, seconds, 3.5):
        at, speed = (30, random.uniform(112, 122)), random.uniform(13, 16)
        pictures = with_thing(pictures, person(), start, start + 9, at=at, velocity=(speed, 0))
    return pictures


def noisy(pictures, sigma, seed=0):
    noise = np.random.default_rng(seed).standard_normal(pictures.shape, "f4")
    return (pictures + sigma * noise).clip(0, 255).round().astype("u1")


def lit(pictures, gains):
    return (pictures * np.reshape(gains, (-1, 1, 1))).clip(0, 255).astype("u1")


def save(pictures, path, fps=FPS, **encoder):
    with av.open(str(path), "w") as container:
        stream = container.add_stream(
            "libx264", fps, options={"preset": "veryfast", **(encoder or {"crf": "16"})}
        )
        stream.codec_context.height, stream.codec_context.width = pictures[0].shape
        for picture in pictures:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="gray")))
        container.mux(stream.encode())
    return path


def watch(model, pictures, fps=FPS, **options):
    """The finished scoring of a film or a file, with its frame scores as `frames`."""
    is_film = isinstance(pictures, np.ndarray)
    scoring = model.score(pictures, fps=fps if is_film else None, **options)
    scoring.frames = list(scoring)
    return scoring


def covers(box, pixel, size=(238, 158)):
    """Whether a box is on the thing at `pixel`, and not on much else."""
    x, y = np.divide(pixel, size)
    left, top, right, bottom = box
    return left <= x <= right and top <= y <= bottom and (right - left) * (bottom - top) < 0.05


def spans(scoring):
    return [(round(event.start, 1), round(event.end, 1)) for event in scoring.events]


def overlapping(scoring, start, end):
    return [event for event in scoring.events if event.start <= end and event.end >= start]
