import cv2
import numpy as np
import pytest

import oddwatch
from oddwatch_scoring.features.rest import like_rest
from oddwatch_scoring.settings import Settings, preset_values
from oddwatch_scoring.video.clips import Clip
from oddwatch_service.worker.holding import Groups, unseen_seconds
from oddwatch_service.worker.hours import HourWatch
from tests.support.glimpses import AT_NIGHT, Glimpse, Pictures


@pytest.mark.parametrize(
    ("settings", "frame_seconds", "seconds"),
    [
        pytest.param({}, 0.1, 0.9, id="the default"),
        pytest.param({}, 0.04, 0.9, id="frames that are not analysed"),
        pytest.param({}, 0.2, 0.8, id="a slow camera"),
        pytest.param({"rate": 1}, 0.1, 0, id="a slow model"),
        pytest.param({"events": {"min_seconds": 0.7}}, 0.1, 0.6, id="short events"),
        pytest.param({"events": {"min_seconds": 9}}, 0.1, 0.9, id="an unusual hour's events"),
        pytest.param(preset_values("reference"), 0.1, 0, id="pixels"),
    ],
)
def test_what_may_go_unseen(settings, frame_seconds, seconds):
    assert unseen_seconds(Settings(**settings), frame_seconds) == pytest.approx(seconds)


def scored_clips(model, *glimpses):
    size = model.manifest.picture_size
    drawn = Pictures(glimpses, 6.4, 10, noise=0)
    pictures = np.stack([cv2.resize(it[..., 1], size) for it in drawn])
    scorer = model.scorer(sensitivity=100)
    for first in range(0, 64, 16):
        frames = [(index, index / 10) for index in range(first, first + 16)]
        follows = (first - 1) / 10 if first else None
        clip = Clip(pictures[first : first + 16], [time for _, time in frames], frames, follows)
        yield scorer.score(clip)


def makes_an_event(model, *glimpses):
    hours, threshold = HourWatch(), model.manifest.threshold_at(100)
    for scored in scored_clips(model, *glimpses):
        events = scored.events + hours.score(scored, AT_NIGHT, threshold, 0).events
        # The walkway is never empty in its normal video.
        if any(update.event.reason != "standstill" for update in events):
            return True
    return False


def test_no_signal_makes_an_event_of_what_may_go_unseen(walkway_model):
    model = oddwatch.load(walkway_model)
    seconds = unseen_seconds(model.manifest.settings, 0.1)
    for keyframe in range(26, 42):
        for look in ((8, 80), (20, 50), (50, 130)):
            assert not makes_an_event(model, Glimpse(keyframe / 10 - seconds, seconds, *look))
    assert makes_an_event(model, Glimpse(2.4, 1.4))


@pytest.mark.parametrize(("seconds", "look"), [(0.9, (20, 50)), (0.5, (50, 130)), (0.8, (50, 20))])
def test_what_may_go_unseen_makes_no_event_of_a_later_glimpse(walkway_model, seconds, look):
    model = oddwatch.load(walkway_model)
    for start in (2.2, 2.6, 3.0):
        both = Glimpse(start, 0.9, *look), Glimpse(start + 1, seconds, *look)
        assert not makes_an_event(model, *both)


@pytest.mark.parametrize("pause", [0.1, 0.5, 1])
@pytest.mark.parametrize("start", [1.8, 2.4, 2.7, 3.0])
def test_what_follows_a_glimpse_scores_the_same_if_that_goes_unseen(walkway_model, start, pause):
    model, thing = oddwatch.load(walkway_model), Glimpse(start + 0.5 + pause, 1.2, 20, 50)

    def scores(*glimpses):
        frames = [frame for clip in scored_clips(model, *glimpses) for frame in clip.frames]
        return [frame.signals["fast"] for frame in frames if frame.time > thing.start - 0.05]

    alone = scores(thing)
    assert max(alone) > min(alone) + model.threshold
    assert scores(Glimpse(start, 0.5, 20, 50), thing) == pytest.approx(alone, abs=0.1)


def followed(stamps, keyframe_every):
    groups = Groups()
    regular = [
        groups.follow(stamp, is_keyframe=number % keyframe_every == 0)
        for number, stamp in enumerate(stamps)
    ]
    return groups, regular


@pytest.mark.parametrize(
    ("fps", "keyframe_seconds", "count"), [(10, 1, 9), (10, 2, 9), (10, 10, 9), (25, 2, 22)]
)
def test_only_the_end_of_a_group_is_skippable(fps, keyframe_seconds, count):
    group = fps * keyframe_seconds
    stamps = [number / fps for number in range(group + 1)]
    groups, regular = followed(stamps, group)

    assert regular == [False] * group + [True]
    assert groups.skippable(stamps[1:-1], stamps[-1], Settings()) == count
    assert groups.next_keyframe == 2 * keyframe_seconds


def test_packets_that_are_stamped_all_at_once_count_for_their_usual_time():
    stamps = [0, 0.1, *(1.1 + number / 1000 for number in range(8)), 1.2]
    groups, _ = followed(stamps, 10)
    assert groups.skippable(stamps[1:-1], 1.2, Settings()) == 7


@pytest.mark.parametrize("step", [0, -5, 3], ids=["repeats", "restarts", "jumps"])
def test_nothing_is_held_for_a_whole_group_after_a_timestamp_that(step):
    stamps = [number / 10 + (step - 0.1) * (number >= 25) for number in range(50)]
    stamps[25] = stamps[24] + step
    assert followed(stamps, 10)[1][24:] == [True] + [False] * 15 + [True] * 10


def test_a_change_in_any_picture_counts_unless_it_is_noise_or_ignored():
    rng = np.random.default_rng(0)
    scene = rng.integers(20, 200, (32, 32))
    pictures = [(scene + rng.integers(3, size=scene.shape)).astype(np.uint8) for _ in range(4)]
    ignored = np.zeros((8, 8), bool)
    assert all(like_rest(pictures[0], pictures, ignored))

    pictures[1][8:10, 4:6] += 20
    assert list(like_rest(pictures[0], pictures, ignored)) == [True, False, True, True]
    ignored[2, 1] = True
    assert all(like_rest(pictures[0], pictures, ignored))
