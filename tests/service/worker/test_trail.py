"""Real carts and cyclists on one path, told apart by what the worker reports of them."""

import json
from types import SimpleNamespace

import numpy as np
import pytest

import oddwatch
from oddwatch_scoring.results import Event, EventUpdate, ViewStatus
from oddwatch_scoring.scorer import ScoredClip
from oddwatch_scoring.video import open_video
from oddwatch_service.api.rarity.likeness import like_normal
from oddwatch_service.api.store.precedents import Precedent
from oddwatch_service.runtime.messages import WorkerSettings
from oddwatch_service.worker.event_recorder import EventRecorder
from oddwatch_service.worker.events import EventTracker
from oddwatch_service.worker.trail import Trail
from tests.support.needs import real_data


def stages_of_longest_event(model, name):
    scorer, recorder = model.scorer(), EventRecorder("path", WorkerSettings())
    tracker, reports = EventTracker("path", SimpleNamespace(at=float), None, recorder), []
    video = open_video(real_data(f"scenes/ped1/test/{name}.mp4"))
    for scored in map(scorer.score, model.clip_buffer().clips_of(video.frames())):
        reports += tracker.follow(scored.events, "id", scorer.threshold, scored)
    longest = max(reports, key=lambda report: report.end - report.start)
    return [
        Precedent(it.id, it.start, it.end, it.peak, (it.reason,), json.dumps(it.trail or (it.box,)))
        for it in reports
        if it.id == longest.id
    ]


def test_marking_a_cart_mutes_another_cart_and_no_cyclist():
    model = oddwatch.load(real_data("../released/7be2e3e/ped1-model"))
    marked = stages_of_longest_event(model, "Test019")[-1:]

    def is_muted(name):
        return all(like_normal(stage, marked) for stage in stages_of_longest_event(model, name))

    assert [is_muted(cart) for cart in ("Test019", "Test036")] == [True, True]
    assert not any(map(is_muted, ("Test016", "Test028", "Test029", "Test033")))


def test_a_bag_and_a_walker_in_one_clip_each_keep_their_own_path():
    bag, walk = (0.4, 0.5, 0.5, 0.6), ((0.3, 0.4, 0.4, 0.6), (0.5, 0.4, 0.6, 0.6))
    updates = [
        EventUpdate(number, Event(0, 1, 0, 1, 9, path[0]), 0, False, tuple(enumerate(path)))
        for number, path in enumerate([(bag, bag), walk])
    ]
    scored = ScoredClip([], updates, [0, 1], np.full((2, 1, 1), 9.0), ViewStatus())
    recorder = EventRecorder("path", WorkerSettings())
    tracker = EventTracker("path", SimpleNamespace(at=float), None, recorder)
    assert [it.trail for it in tracker.follow(updates, "id", 5, scored)] == [(bag,), walk]


@pytest.mark.parametrize("fps", [1, 4, 10])
def test_a_stray_box_does_not_change_a_speed(fps):
    steps = [(t, (0.1 * t, 0.4, 0.1 * t + 0.1, 0.6)) for t in np.arange(8 * fps) / fps]
    steps[3] = (steps[3][0], (0.9, 0, 1, 0.1))
    trail = Trail()
    trail.add(steps[:1])
    assert trail.speed() == 0
    trail.add(steps[1:])
    assert trail.speed() == 0.1
