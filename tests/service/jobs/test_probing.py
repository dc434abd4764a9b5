import json
from dataclasses import replace

import cv2
import pytest
from typer.testing import CliRunner

from oddwatch.cli import app
from oddwatch_service.jobs.advice import Sample, describe
from oddwatch_service.jobs.probing import probe
from tests.support.rtsp import RtspServer, publish_between_keyframes

GOOD = Sample("h264", 640, 360, 10, 500, 2, damaged=False, transport="tcp")


@pytest.fixture(scope="module")
def rtsp(tmp_path_factory, walkway_normal):
    with RtspServer(tmp_path_factory.mktemp("rtsp")) as server:
        server.publish("gate", walkway_normal, speed=8)
        yield server


def test_the_command_says_what_a_camera_sends_and_saves_a_picture(rtsp, tmp_path):
    arguments = ["probe", rtsp.url("gate"), "--json", "--picture", str(tmp_path / "test.jpg")]

    found = json.loads(CliRunner().invoke(app, arguments).stdout)

    assert "H.264, 320x180, 10 frames a second" in found["message"]
    assert (found["readable"], found["keyframe_seconds"], found["advice"]) == (True, 1, [])
    assert cv2.imread(str(tmp_path / "test.jpg")).shape == (180, 320, 3)


def test_the_command_fails_with_the_reason_and_without_the_password(rtsp):
    result = CliRunner().invoke(app, ["probe", rtsp.url("no").replace("//", "//a:s3cret@")])

    assert result.exit_code == 1
    assert "no stream at this path" in str(result.exception)
    assert "s3cret" not in result.output + str(result.exception)


def test_a_camera_that_sends_no_keyframe_is_told_to(rtsp, walkway_normal):
    publish_between_keyframes(rtsp, "rare", walkway_normal)

    found = probe(rtsp.url("rare"), patience_seconds=0.3)

    assert not found.readable
    assert "keyframe" in found.message


def test_an_address_without_its_scheme_is_not_taken_for_a_file_and_shown():
    found = probe("viewer:s3cret@127.0.0.1/stream")

    assert "rtsp://" in found.message
    assert "s3cret" not in found.message


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"width": 1920, "height": 1080}, "sub-stream would do"),
        ({"width": 160, "height": 90}, "very small"),
        ({"fps": 30}, "10 frames a second would do"),
        ({"fps": 2}, "takes 8 s"),
        ({"codec": "hevc"}, "H.264 would save work"),
        ({"damaged": True, "transport": "udp"}, "Use TCP"),
    ],
)
def test_advice(change, advice):
    (given,) = describe(replace(GOOD, **change), b"").advice
    assert advice in given
