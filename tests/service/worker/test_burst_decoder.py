from dataclasses import replace
from itertools import chain

import av
import numpy as np
import pytest

import oddwatch
from oddwatch_scoring.scorer import Scorer
from oddwatch_service.media.decoder import Decoder
from oddwatch_service.runtime.messages import ClipScored, NormalRecorded
from tests.support.behaviour import SPEED
from tests.support.fleets import decoded
from tests.support.glimpses import AT_NIGHT, Camera, Glimpse, delays, watch

# Each ends at another phase of the keyframes and of the clips.
GLIMPSES = [Glimpse(8.9 + 8.1 * number, 1 + number % 4 * 0.2) for number in range(8)]


def frames_of(watched):
    return [frame.index for clip in watched.all(ClipScored) for frame in clip.frames]


def packets_that_end_clips(watched):
    reports = zip(watched.reports, watched.sent, strict=True)
    return [sent for report, sent in reports if isinstance(report, ClipScored)]


@pytest.mark.parametrize(
    ("camera", "lost", "skips"),
    [
        pytest.param(Camera(), (), True, id="H.264"),
        pytest.param(Camera("libx265"), (), True, id="H.265"),
        pytest.param(Camera(fps=25), (), True, id="25 fps"),
        pytest.param(Camera(), (57, 60, 139, 225), True, id="lost packets"),
        pytest.param(Camera(b_frames=2), (), False, id="B-frames"),
    ],
)
def test_skipping_loses_no_frame_and_no_event(walkway_model, tmp_path, camera, lost, skips):
    video, model = camera.film(tmp_path / "gate.ts", GLIMPSES, 70), oddwatch.load(walkway_model)
    full, skipping = (
        watch(video, model, live=live, lost=lost, empty=AT_NIGHT) for live in (False, True)
    )

    assert full.skipped_share == 0
    assert (skipping.skipped_share > 0) is skips
    assert frames_of(skipping) == frames_of(full)
    assert len(full.openings()) >= 4
    assert max(delays(full, skipping, camera.fps)) == 0
    waits = np.subtract(*map(packets_that_end_clips, (skipping, full)))
    assert 0 <= waits.min() <= waits.max() < camera.fps


@pytest.mark.parametrize(("keyframe_seconds", "share"), [(1, 0.9), (2, 0.45)])
def test_a_still_camera_skips_the_end_of_every_group(
    walkway_model, tmp_path, keyframe_seconds, share
):
    video = Camera(keyframe_seconds=keyframe_seconds).film(tmp_path / "gate.ts", [], 40)
    watched = watch(video, oddwatch.load(walkway_model), live=True)
    assert 0.85 * share < watched.skipped_share <= share


def test_no_clip_waits_over_a_second_for_a_keyframe_that_is_late(walkway_model, tmp_path):
    parts = [Camera(keyframe_seconds=it).film(tmp_path / f"{it}.ts", [], 10) for it in (2, 5)]
    video = tmp_path / "gate.ts"
    with av.open(video, "w") as joined, av.open(parts[0]) as first, av.open(parts[1]) as second:
        stream = joined.add_stream_from_template(first.streams.video[0])
        packets = [it for it in chain(first.demux(), second.demux()) if it.size]
        for number, packet in enumerate(packets):
            packet.stream, packet.pts, packet.dts = stream, 9000 * number, 9000 * number
            joined.mux(packet)
    full, skipping = (watch(video, oddwatch.load(walkway_model), live=it) for it in (False, True))
    waits = np.subtract(*map(packets_that_end_clips, (skipping, full)))
    assert 0 < waits.max() <= 10


def test_what_creeps_or_stays_gets_the_same_events(walkway_model, tmp_path):
    things = [Glimpse(7.7, 6, speed=2), Glimpse(19.7, 30, speed=0)]
    video, model = Camera().film(tmp_path / "gate.ts", things, 50), oddwatch.load(walkway_model)
    full, skipping = (
        watch(video, model, live=live, empty=AT_NIGHT, sensitivity=100) for live in (False, True)
    )

    assert skipping.skipped_share > 0
    assert skipping.openings() == full.openings() != []


def test_only_movement_that_is_watched_keeps_a_camera_from_skipping(walkway_model, tmp_path):
    video = Camera().film(tmp_path / "gate.ts", [Glimpse(0, 16)], 16)
    model, band = oddwatch.load(walkway_model), ((0, 0.2), (1, 0.2), (1, 0.7), (0, 0.7))

    assert watch(video, model, live=True).skipped_share == 0
    assert watch(video, model, live=True, ignore=(band,)).skipped_share > 0.1


def test_a_real_stream_that_skips_is_recorded_whole_and_is_found_frozen(
    fleet, rtsp, walkway_model, tmp_path
):
    camera = Camera(keyframe_seconds=1)
    video = camera.film(tmp_path / "gate.mp4", [Glimpse(11.6, 1.4)], 20)
    frozen = replace(camera, noise=0).film(tmp_path / "frozen.mp4", [], 1)
    publisher = rtsp.publish("gate", video, speed=SPEED)
    gate = fleet.watch("gate", rtsp.url("gate"), walkway_model, empty=AT_NIGHT, record_normal=True)
    # Skipping waits for the scores of a clip, which a busy machine may give late.
    gate.wait(lambda: any(clip.skipped_frames for clip in gate.clips))
    gate.wait(lambda: len(gate.all(NormalRecorded)) >= 2)
    recording = gate.recording()
    indices = [frame.index for frame in gate.frames]
    publisher.play(frozen)
    gate.reach("frozen")

    with av.open(str(video)) as source:
        sent = {frame.to_ndarray().tobytes(): n for n, frame in enumerate(source.decode(video=0))}
    for kept in (recording, gate.all(NormalRecorded)[1]):
        numbers = [sent[frame.to_ndarray().tobytes()] for frame in decoded(kept.video)[1]]
        assert len(numbers) >= 20
        assert set(np.diff(numbers) % 200) == {1}
    assert indices == list(range(len(indices)))
    assert gate.times_only_rise()


@pytest.mark.parametrize("codec", ["libx264", "libx265"])
def test_what_begins_in_held_packets_is_seen_from_its_first_frame(
    walkway_model, tmp_path, monkeypatch, codec
):
    seen, score, rewinds, rewind = [], Scorer.score, [], Decoder.rewind
    monkeypatch.setattr(Scorer, "score", lambda *it: seen.append(it[1].pictures) or score(*it))
    monkeypatch.setattr(Decoder, "rewind", lambda it: rewinds.append(rewind(it)))
    video = Camera(codec).film(tmp_path / "gate.ts", [Glimpse(5.7, 2)], 8)
    for live in (False, True):
        watch(video, oddwatch.load(walkway_model), live=live)

    assert len(rewinds) == 1
    assert np.array_equal(seen[3:5], seen[8:])
