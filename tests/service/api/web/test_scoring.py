import contextlib
import http.client
import io

import av
import pytest

from tests.support.scripted import ScriptedServer
from tests.support.server import Server
from tests.support.videos import drifting, encode
from tests.support.waiting import wait_for

MAX_BYTES = 3_000_000


@pytest.fixture(scope="session")
def scoring(tmp_path_factory, walkway_model):
    config = {
        "uploads": {"max_bytes": f"{MAX_BYTES}B", "max_at_once": 2, "max_duration": "20s"},
        "workers": {"job_niceness": 0},
    }
    arguments = ["--model", f"walkway={walkway_model}"]
    with Server(tmp_path_factory.mktemp("scoring"), config, arguments=arguments) as server:
        yield server
        wait_for(lambda: not list((server.data / "unfinished").iterdir()))
    assert "Traceback" not in server.log


def pieces(content, size=1000):
    return (content[at : at + size] for at in range(0, len(content), size))


def test_a_video_gets_the_same_answer_however_it_is_sent(scoring, walkway_odd):
    video = walkway_odd.read_bytes()
    answer = scoring.http.post("/score", content=video).json()
    assert list(answer) == ["model", "threshold", "frames", "events", "warnings"]
    assert (answer["model"], answer["warnings"]) == ("walkway", [])
    assert [frame["index"] for frame in answer["frames"]] == list(range(160))
    assert answer["events"][0]["peak"] > answer["threshold"]
    for sending in (
        {"content": pieces(video), "headers": {"Content-Type": "application/json"}},
        {"content": video, "headers": {"Content-Type": "application/x-www-form-urlencoded"}},
        {"data": {"note": "first"}, "files": {"file": ("../a b.m3u8", video, "text/plain")}},
    ):
        assert scoring.http.post("/score?model=walkway", **sending).json() == answer


def test_a_video_is_judged_as_a_camera_would_judge_it(scoring, walkway_odd):
    def post(**query):
        return scoring.http.post("/score", params=query, content=walkway_odd.read_bytes())

    plain = post(model="walkway").json()
    url, everything = "rtsp://127.0.0.1:1/a", [[[0, 0], [1, 0], [1, 1], [0, 1]]]
    settings = {"url": url, "model": "walkway", "sensitivity": 100, "ignore": everything}
    scoring.http.put("/cameras/blind", json=settings).raise_for_status()
    scoring.http.put("/cameras/new", json={"url": url}).raise_for_status()
    blind, dulled = post(camera="blind").json(), post(camera="blind", sensitivity=0).json()
    refusals = [post(camera=name).status_code for name in ("new", "nobody")]
    for name in ("blind", "new"):
        scoring.http.delete(f"/cameras/{name}").raise_for_status()

    assert plain["events"]
    assert blind["events"] == dulled["events"] == []
    assert blind["threshold"] == pytest.approx(plain["threshold"] / 2, abs=1e-3)
    assert dulled["threshold"] == pytest.approx(plain["threshold"] * 2, abs=1e-3)
    assert refusals == [409, 404]


@pytest.mark.parametrize(
    ("sending", "status", "detail"),
    [
        ({}, 422, "is empty"),
        ({"content": b"some text"}, 422, "upload"),
        ({"content": b"#EXTM3U\n#EXTINF:1,\nother.ts\n"}, 422, "Playlists"),
        ({"files": {"video": b"x"}}, 422, "field named `file`"),
        ({"files": [("file", b"x"), ("file", b"y")]}, 422, "one whole field"),
        (
            {
                "content": b"--b\r\n: \r\n",
                "headers": {"Content-Type": "multipart/form-data; boundary=b"},
            },
            422,
            "not valid multipart",
        ),
        ({"content": b"x", "params": {"model": "gate"}}, 404, "The models are: walkway"),
    ],
)
def test_a_bad_upload_is_refused_with_its_cause(scoring, sending, status, detail):
    response = scoring.http.post("/score", **sending)
    assert response.status_code == status
    assert detail in response.json()["detail"]
    assert str(scoring.data) not in response.text


def test_the_limits_hold_also_when_no_length_is_declared(scoring, walkway_normal):
    response = scoring.http.post("/score", content=pieces(bytes(MAX_BYTES + 1), 100_000))
    assert (response.status_code, "3,000,000 bytes" in response.text) == (413, True)
    assert scoring.http.post("/score", content=walkway_normal.read_bytes()).status_code == 413


@contextlib.contextmanager
def unsent_upload(server, length, path="/score"):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port, 60)) as upload:
        upload.request("POST", path, headers=server.headers | {"Content-Length": str(length)})
        yield upload


def test_too_large_or_too_many_are_refused_before_a_byte_is_sent(scoring):
    with unsent_upload(scoring, MAX_BYTES + 1) as upload:
        assert upload.getresponse().status == 413
    with unsent_upload(scoring, 9), unsent_upload(scoring, 9):
        wait_for(lambda: scoring.metric("oddwatch_uploads_in_progress") == 2)
        with unsent_upload(scoring, 9) as third:
            response = third.getresponse()
            assert (response.status, response.headers["retry-after"]) == (429, "5")
    wait_for(lambda: scoring.metric("oddwatch_uploads_in_progress") == 0)
    assert scoring.metric("oddwatch_uploads_total", outcome="busy") == 1


def test_a_sequence_holds_back_part_of_a_clip_and_takes_one_video_at_a_time(scoring, tmp_path):
    video = encode(tmp_path / "a.mp4", drifting(20)).read_bytes()

    first = scoring.http.post("/score?sequence=belt", content=video).json()
    with unsent_upload(scoring, 9, "/score?sequence=belt"):
        wait_for(lambda: scoring.metric("oddwatch_uploads_in_progress") == 1)
        second = scoring.http.post("/score?sequence=belt", content=video)
    wait_for(lambda: scoring.metric("oddwatch_uploads_in_progress") == 0)
    last = scoring.http.post("/score?sequence=belt&end=true").json()
    alone = scoring.http.post("/score", content=video).json()

    assert [frame["index"] for frame in first["frames"]] == list(range(16))
    assert first["sequence"] == {"name": "belt", "afresh": True, "next_index": 20, "ended": False}
    assert (second.status_code, "busy with another" in second.text) == (409, True)
    assert [frame["time"] for frame in last["frames"]] == [1.6, 1.7, 1.8, 1.9]
    assert last["sequence"] == first["sequence"] | {"afresh": False, "ended": True}
    assert "too_short" not in [warning["code"] for warning in first["warnings"]]
    assert "?sequence=NAME" in alone["warnings"][0]["message"]
    for query, content in (("end=true", video), ("sequence=belt", b"")):
        assert scoring.http.post(f"/score?{query}", content=content).status_code == 422


def test_an_upload_under_way_is_told_that_the_service_stops(tmp_path, walkway_model):
    config = {"models": {"walkway": walkway_model}}
    with ScriptedServer(tmp_path, config) as server, unsent_upload(server, 9) as upload:
        wait_for(lambda: server.metric("oddwatch_uploads_in_progress") == 1)
        assert server.stop() == 0
        assert upload.getresponse().status == 503
    assert "ERROR" not in server.log


def test_a_probe_says_why_a_camera_cannot_be_read(scoring):
    response = scoring.http.post("/probe", json={"url": "rtsp://u:hunter2@127.0.0.1:1/a"})
    assert (response.json()["readable"], response.json()["picture"]) == (False, None)
    assert "refused" in response.json()["message"]
    assert "hunter2" not in response.text


@pytest.mark.parametrize(("fps", "copied_fps"), [(5, 5), (10, 10), (30, 10)])
def test_a_preview_is_small_h264_at_the_times_of_the_original(scoring, tmp_path, fps, copied_fps):
    video = encode(tmp_path / "a.avi", drifting(2 * fps, (800, 200)), fps=fps, codec="mpeg4")
    copy = scoring.http.post("/preview", content=video.read_bytes())
    assert copy.headers["content-type"] == "video/mp4"
    with av.open(io.BytesIO(copy.content)) as played:
        stream = played.streams.video[0]
        codec = stream.codec_context
        assert (codec.name, codec.width, codec.height) == ("h264", 640, 160)
        times = [frame.time for frame in played.decode(stream)]
    assert times == pytest.approx([number / copied_fps for number in range(2 * copied_fps)])


def test_a_preview_is_refused_for_what_scoring_refuses(scoring, tmp_path):
    too_long = encode(tmp_path / "long.mp4", drifting(30), fps=1).read_bytes()
    for content, status in ((b"some text", 422), (too_long, 413)):
        preview, score = (scoring.http.post(to, content=content) for to in ("/preview", "/score"))
        assert preview.status_code == status
        assert preview.json() == score.json()


def test_a_video_without_timestamps_takes_its_rate_from_the_query(scoring, tmp_path):
    path = encode(tmp_path / "a.mjpeg", drifting(20), codec="mjpeg", layout="yuvj420p")

    def post(route, **query):
        return scoring.http.post(route, params=query, content=path.read_bytes())

    assumed = {warning["code"]: warning["message"] for warning in post("/score").json()["warnings"]}
    given = post("/score", fps=5).json()

    assert "?fps=" in assumed["assumed_rate"]
    assert "assumed_rate" not in [warning["code"] for warning in given["warnings"]]
    assert given["frames"][-1]["time"] == pytest.approx(19 / 5)
    with av.open(io.BytesIO(post("/preview", fps=5).content)) as copy:
        assert list(copy.decode(video=0))[-1].time == pytest.approx(19 / 5)
    assert post("/score", fps=0).status_code == 422
