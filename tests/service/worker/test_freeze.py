import av
import cv2
import numpy as np
import pytest

from oddwatch_service.worker.freeze import FreezeDetector
from tests.support.needs import real_data
from tests.support.videos import encode


@pytest.mark.parametrize("name", ["room", "bottles", "car-park"])
def test_a_real_quiet_scene_is_never_frozen_until_its_picture_repeats(name):
    detector = FreezeDetector(after_seconds=0)
    with av.open(str(real_data(f"footage/{name}.mp4"))) as container:
        container.streams.video[0].codec_context.skip_frame = "NONKEY"
        for frame in container.decode(video=0):
            assert not detector.is_frozen(frame, frame.time)

    assert detector.is_frozen(frame, frame.time + 2)


def film(picture, noise, clock_at):
    grains = np.random.default_rng(0).normal(0, noise, (7, *picture.shape)).astype(np.float32)
    for number in range(100):
        frame = (picture + grains[number % 7]).round().clip(0, 255).astype(np.uint8)
        if clock_at:
            cv2.putText(frame, f"2026-03-01 12:00:{number // 10:02}", (8, clock_at), 0, 0.5, 255, 2)
        yield frame


@pytest.mark.parametrize(
    ("light", "noise", "clock_at", "frozen"),
    [
        pytest.param(0, 1, None, False, id="dark and featureless"),
        pytest.param(0, 2, 20, False, id="dark and featureless, with a clock"),
        pytest.param(0.06, 1, None, False, id="dim"),
        pytest.param(1, 0.5, 20, False, id="quiet, with a clock"),
        pytest.param(1, 0, 20, True, id="frozen, with a clock at the top"),
        pytest.param(1, 0, 205, True, id="frozen, with a clock at the bottom"),
    ],
)
def test_noise_shows_life_and_a_ticking_clock_does_not(
    light, noise, clock_at, frozen, walkway_normal, tmp_path
):
    with av.open(str(walkway_normal)) as container:
        scene = next(container.decode(video=0)).to_ndarray(width=384, height=216, format="gray")
    options = {"g": "10", "crf": "28", "preset": "veryfast", "tune": "zerolatency"}
    frames = list(film(10 + 0.9 * light * scene, noise, clock_at))
    detector = FreezeDetector(after_seconds=3)

    with av.open(str(encode(tmp_path / "v.mp4", frames, codec_options=options))) as container:
        verdicts = [detector.is_frozen(frame, frame.time) for frame in container.decode(video=0)]

    assert any(verdicts) == verdicts[-1] == frozen


def test_an_outage_does_not_count_toward_a_freeze(walkway_normal):
    with av.open(str(walkway_normal)) as container:
        keyframe = next(container.decode(video=0))
    detector = FreezeDetector(after_seconds=5)
    verdicts = [detector.is_frozen(keyframe, time) for time in (0, 60, 61, 62, 63, 200)]
    assert verdicts == [False] * 4 + [True] * 2
