import numpy as np
import pytest

from oddwatch.learning.calibrating import calibrate
from oddwatch.learning.measuring import Measured
from oddwatch.learning.threshold import (
    MIN_THRESHOLD,
    THIN_THRESHOLD,
    least_threshold,
    quiet_threshold,
)
from oddwatch_scoring.events.scores import scores_of
from oddwatch_scoring.settings import Settings
from oddwatch_scoring.signals.dwell import Dwell, Stays
from oddwatch_scoring.signals.pace import ObjectPace, ScenePace
from oddwatch_scoring.signals.places import perspective, usual_by_place
from oddwatch_scoring.signals.signal import Errors

PARTS = [ScenePace, ObjectPace]


def test_scores_are_z_normalised_on_held_out_frames_in_which_something_moves():
    random = np.random.default_rng(0)
    clips, counted = [], []
    for number in range(60):
        held_out, moving = number % 2 == 0, number % 3 > 0
        losses = random.normal(2 if held_out else 1, 0.3, (2, 16)) * moving
        errors = {
            part: Errors(it.reshape(16, 1, 1)) for part, it in zip(PARTS, losses, strict=True)
        }
        times = list(np.arange(16) / 10 + 1.6 * number)
        clips.append(Measured(errors, times, np.full(16, moving), held_out, trusted=False))
        counted += [losses] if held_out and moving else []

    _, norms, _ = calibrate([clips], Settings(smoothing_seconds=0))

    combined, own = scores_of(dict(zip(PARTS, np.hstack(counted), strict=True)), norms)
    for scores in (combined, *own.values()):
        assert (scores.mean(), scores.std()) == pytest.approx((0, 1), abs=1e-3)


@pytest.mark.parametrize(
    ("peaks", "threshold"),
    [
        pytest.param([1] * 20, MIN_THRESHOLD, id="calm video gets the least threshold"),
        pytest.param([1, 6] * 10, 6.6, id="what happens often is normal"),
        pytest.param([1] * 18 + [30, 40], MIN_THRESHOLD, id="anomalies left in don't blind it"),
        pytest.param([1] * 178 + [7, 8], MIN_THRESHOLD, id="nor do the rare peaks of much video"),
    ],
)
def test_threshold(peaks, threshold):
    def events_at(level):
        return sum(peak >= level for peak in peaks)

    chosen = quiet_threshold(events_at, busy_seconds=10 * len(peaks))
    assert chosen == pytest.approx(threshold, rel=0.03)


def test_the_least_threshold_falls_as_more_passers_by_have_been_seen():
    thresholds = [least_threshold(crossings) for crossings in (0, 5, 25, 100, 1000)]
    assert thresholds == pytest.approx([6.3, 6.3, 5.4, 4.5, 4.5], abs=0.05)


def test_erratic_traffic_keeps_nobody_who_is_down_waiting():
    def doublings_to_an_event(burst):
        clips = []
        for number in range(60):
            losses = np.full((16, 3, 3), burst if number % 10 == 5 else 0.3, np.float32)
            times = list(np.arange(16) / 10 + 1.6 * number)
            readings = {ScenePace: Errors(losses), Dwell: Stays([], times, (3, 3))}
            clips.append(Measured(readings, times, np.full(16, True), number % 2 == 0, False))
        _, norms, threshold = calibrate([clips], Settings(smoothing_seconds=0))
        return threshold, threshold * norms.signals["dwell"].deviation

    (calm, soon), (erratic, as_soon) = map(doublings_to_an_event, (0.3, 1.5))
    assert erratic > 2 * calm == pytest.approx(2 * THIN_THRESHOLD, rel=0.01)
    assert (soon, as_soon) == pytest.approx((1, 1))


def test_a_place_leaves_the_scenes_level_only_as_far_as_it_was_seen():
    places = np.array([5] * 5000 + [95])
    usual = usual_by_place(places, np.full(5001, 2.0), np.ones((1, 100)))[0]
    assert usual[5] == pytest.approx(2, abs=0.05)
    assert usual[50] == pytest.approx(1, abs=1e-3)
    assert 1 < usual[95] < 1.3


def test_things_are_expected_to_be_faster_lower_in_the_picture():
    rows = np.random.default_rng(0).integers(10, 30, 5000)
    expected = perspective(rows, np.exp(rows / 20), (40, 1))[:, 0]
    assert expected[[12, 28]] == pytest.approx(np.exp([0.6, 1.4]), rel=0.1)
    assert expected[0] == expected[10]
