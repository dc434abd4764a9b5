import os

import numpy as np
import pytest

from oddwatch_scoring.errors import SettingsError, VideoError
from oddwatch_scoring.video import find_videos, open_video
from tests.support.videos import drifting, encode, greys, times, write_frames

STEPS = [np.full((8, 8), level, np.uint8) for level in range(12)]


@pytest.mark.parametrize("name", ["{}.png", "{:03}.TIF", "cam2_frame{}.bmp", "%d é:{}.pgm"])
def test_frames_are_in_numeric_order_without_the_litter(tmp_path, name):
    write_frames(tmp_path, STEPS, name)
    for litter in (".DS_Store", "._1.png", "Thumbs.db", "notes.txt"):
        (tmp_path / litter).write_text("litter")

    assert greys(tmp_path)[:, 0, 0].tolist() == list(range(12))


def test_frames_named_by_their_time_are_in_that_order(tmp_path):
    for step, time in zip(STEPS, ["0.75", "1", "1.25", "1.5", "10.0"], strict=False):
        write_frames(tmp_path, [step], f"{time}.png")

    assert greys(tmp_path)[:, 0, 0].tolist() == list(range(5))


def test_the_rate_is_given_or_said_to_be_assumed(tmp_path):
    write_frames(tmp_path, STEPS[:3])

    assert times(tmp_path, fps=4) == [0, 0.25, 0.5]
    assert open_video(tmp_path, fps=4).warnings == []
    assert times(tmp_path) == [0, 0.1, 0.2]
    assert "10 frames a second are assumed" in open_video(tmp_path).warnings[0].message


@pytest.mark.parametrize("fps", [0, -1, float("nan"), float("inf"), 1e9])
def test_an_impossible_rate_is_refused(fps):
    with pytest.raises(SettingsError, match="fps"):
        open_video(STEPS, fps=fps)


@pytest.mark.parametrize("damage", [b"", b"not a picture"])
def test_a_damaged_picture_is_skipped_and_the_others_keep_their_place(tmp_path, damage):
    (write_frames(tmp_path, STEPS[:4]) / "2.png").write_bytes(damage)
    video = open_video(tmp_path, fps=1)

    assert [(frame.index, frame.time) for frame in video.frames()] == [(0, 0), (2, 2), (3, 3)]
    assert [(w.code, "2.png" in w.message) for w in video.warnings] == [("partial", True)]


@pytest.mark.parametrize("form", ["png", "tif", "arrays", "file", "colour"])
def test_a_narrow_band_of_16_bit_levels_keeps_its_contrast(tmp_path, form):
    pictures = [picture[..., 0] for picture in drifting(5)]
    thermal = [picture.astype(np.uint16) + 29_000 for picture in pictures]
    source = {
        "arrays": lambda: thermal,
        "colour": lambda: [np.dstack([picture] * 3) for picture in thermal],
        "file": lambda: encode(tmp_path / "a.mkv", thermal, codec="ffv1", layout="gray16le"),
    }.get(form, lambda: write_frames(tmp_path, thermal, "{}." + form))()

    offsets = greys(source).astype(int) - pictures

    assert offsets.std() < 0.15 * np.std(pictures)


def test_a_folder_is_searched_for_videos_and_folders_of_frames(tmp_path):
    for folder in ("Test001", "Test001_gt", "day/Test002", ".cache"):
        write_frames(tmp_path / folder, STEPS[:2])
    for name in ("clip10.MP4", "clip9.avi"):
        encode(tmp_path / name, drifting(4), container="mp4")
    write_frames(tmp_path, STEPS[:1], "thumbnail.jpg")
    (tmp_path / "labels.csv").touch()
    (tmp_path / "day/loop").symlink_to(tmp_path)

    found = find_videos([tmp_path, tmp_path / "clip9.avi"])

    names = [os.path.relpath(video.name, tmp_path) for video in found]
    assert names == ["clip9.avi", "clip10.MP4", "day/Test002", "Test001"]


def test_frames_and_a_video_in_one_folder_are_ambiguous(tmp_path):
    encode(write_frames(tmp_path, STEPS) / "preview.mp4", drifting(4))

    with pytest.raises(VideoError, match=r"both 12 pictures and other video, such as preview\.mp4"):
        find_videos([tmp_path])


def test_what_is_not_there_is_named(tmp_path):
    with pytest.raises(VideoError, match=r"gone\.mp4 does not exist"):
        find_videos([tmp_path / "gone.mp4"])
    with pytest.raises(VideoError, match="holds no video"):
        find_videos([tmp_path])
    with pytest.raises(VideoError, match="not a folder of frames"):
        open_video(tmp_path)


def test_a_camera_address_is_refused_without_showing_its_password():
    with pytest.raises(VideoError, match="oddwatch serve") as refusal:
        find_videos(["rtsp://viewer:secret@camera.example/stream"])

    assert "secret" not in str(refusal.value)
