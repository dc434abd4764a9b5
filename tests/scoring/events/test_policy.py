import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddwatch_scoring.events.policy import EventPolicy
from oddwatch_scoring.events.regions import Region
from oddwatch_scoring.features.rest import Stir
from oddwatch_scoring.settings import EventSettings
from oddwatch_scoring.signals.signal import Finding

LEFT, RIGHT = (0.0, 0.4, 0.1, 0.6), (0.9, 0.4, 1.0, 0.6)


def events_of(left, right=""):
    """Each digit is a score, half a second after the last. The threshold is 4."""
    policy = EventPolicy(EventSettings(min_seconds=2, dip_seconds=1.5), threshold=4)
    updates = {}
    for index, digits in enumerate(zip(left, right.ljust(len(left), "0"), strict=True)):
        regions = [Region(box, int(it)) for box, it in zip((LEFT, RIGHT), digits, strict=True)]
        policy.add(index, index / 2, [it for it in regions if it.score >= policy.hold_level])
        updates |= {update.number: update for update in policy.take_updates()}
    policy.end_all()
    updates |= {update.number: update for update in policy.take_updates()}
    assert all(update.ended for update in updates.values())
    return [update.event for update in updates.values()]


@pytest.mark.parametrize(
    ("left", "right", "frames"),
    [
        pytest.param("0999000", "", [], id="a spike is no event"),
        pytest.param("0999900", "", [(1, 4)], id="the minimum duration opens one"),
        pytest.param("09999009990", "", [(1, 9)], id="a short dip does not split it"),
        pytest.param("0999900009999", "", [(1, 4), (9, 12)], id="a long dip does"),
        pytest.param("0999933330", "", [(1, 8)], id="scores just under the threshold hold it"),
        pytest.param("0933333330", "", [], id="but do not open it"),
        pytest.param(
            "099999999999", "000000099990", [(1, 11), (7, 10)], id="a later one elsewhere"
        ),
        pytest.param("0999999", "0099999", [(1, 6)], id="a crowd that scatters is one event"),
    ],
)
def test_event_policy(left, right, frames):
    assert [(event.first_frame, event.last_frame) for event in events_of(left, right)] == frames


@given(st.text("0123456789", min_size=1, max_size=60))
def test_events_at_one_place_never_overlap_and_report_their_peak(scores):
    last = -1
    for event in events_of(scores):
        assert last < event.first_frame <= event.last_frame
        assert event.peak == int(max(scores[event.first_frame : event.last_frame + 1])) >= 4
        last = event.last_frame


def run_policy(frames):
    """`frames` has each tenth of a second's regions."""
    policy, updates = EventPolicy(EventSettings(), threshold=4), {}
    for index, regions in enumerate(frames):
        policy.add(index, index / 10, regions)
        updates |= {update.number: update.event for update in policy.take_updates()}
    return list(updates.values())


def test_one_high_frame_now_and_then_never_adds_up_to_an_event():
    assert run_policy([[Region(LEFT, 9)] * (index % 15 == 0) for index in range(900)]) == []


def test_an_event_that_was_long_in_coming_starts_shortly_before_it_opens():
    [event] = run_policy(
        [[Region(LEFT, 9)]] + [[Region(LEFT, 3.5)]] * 600 + [[Region(LEFT, 5)]] * 10
    )
    assert (event.first_frame, event.peak) == (601, 5)


@pytest.mark.parametrize(
    ("steady", "peak"),
    [
        pytest.param(7, 7, id="an average that was cut short does not set it"),
        pytest.param(30, 9, id="nor does something else that is odder"),
        pytest.param(1, 4, id="it is never under the threshold"),
    ],
)
def test_the_peak_comes_from_whole_averages_even_after_the_last_high_frame(steady, peak):
    policy = EventPolicy(EventSettings(), threshold=4)
    for index in range(12):
        policy.add(index, index / 10, [Region(LEFT, 9 if index == 8 else 5)], steady=0)
    assert [it.event.peak for it in policy.take_updates()] == [4]
    policy.add(12, 1.2, [], steady=steady)
    assert [it.event.peak for it in policy.take_updates()] == [peak] * (peak > 4)


def test_the_reason_is_the_one_with_most_evidence():
    fast, odd = Finding("fast", "Fast"), Finding("unusual_shape", "Odd")
    [event] = run_policy([[Region(LEFT, 20, finding=fast)]] + [[Region(LEFT, 6, finding=odd)]] * 20)
    assert (event.reason, event.explanation, event.peak) == ("unusual_shape", "Odd", 20)


def test_a_stay_starts_when_its_thing_stopped_and_hides_no_runner_at_its_place():
    def stay(index):
        return Region(LEFT, 6, lasting=True, finding=Finding("stays", "", index / 10 - 3))

    frames = [[stay(index)] * (index >= 150) for index in range(300)]
    for regions in frames[220:240]:
        regions.append(Region(LEFT, 9, finding=Finding("fast", "")))
    events = run_policy(frames)
    assert [(it.reason, round(it.start)) for it in events] == [("stays", 3), ("fast", 22)]


def test_an_event_tells_each_of_its_own_steps_once_while_a_stronger_one_stays():
    policy, steps = EventPolicy(EventSettings(), threshold=4), {}
    walk = [(n / 4, (n / 20, 0.4, n / 20 + 0.1, 0.6)) for n in range(18)]
    for index, (time, box) in enumerate(walk):
        policy.add(index, time, [Region(LEFT, 9, lasting=True), Region(box, 5)])
        for update in policy.take_updates() if index % 3 == 2 else ():
            steps.setdefault(update.event.peak, []).extend(update.steps)
    assert steps == {9: [(time, LEFT) for time, _ in walk], 5: walk}


def opened(pictures, *, high, glimpses=""):
    """Each letter is a picture, half a second after the last."""
    policy = EventPolicy(EventSettings(min_seconds=2, dip_seconds=1.5), threshold=4)
    for index, picture in enumerate(pictures):
        regions = [Region(LEFT, 9)] if picture in high else []
        policy.add(index, index / 2, regions, Stir(picture in ".x", picture in glimpses))
    return len(policy.take_updates())


@pytest.mark.parametrize(
    ("pictures", "opens"),
    [
        pytest.param("..XXoXX.", True, id="something stays in view between two highs"),
        pytest.param("..XX.XX.", False, id="two glimpses with the scene at rest between them"),
        pytest.param(".xxXX...", True, id="one glimpse whose scores come before it"),
        pytest.param(".XxxxX..", False, id="scores that bridge the rest"),
        pytest.param(".XXXX.XX", True, id="an event that has opened goes on"),
    ],
)
def test_what_leaves_no_trace_adds_nothing_to_what_follows(pictures, opens):
    """Lulls are . and x. High are x and X."""
    assert opened(pictures, high="xX") == opens


@pytest.mark.parametrize(
    ("pictures", "opens"),
    [
        pytest.param(".xGGGx..", False, id="scores that outlast a glimpse"),
        pytest.param(".xGGX...", True, id="it shows for long enough"),
        pytest.param(".xGGGo..", True, id="it still shows, though its scores have fallen"),
    ],
)
def test_a_glimpse_is_no_event_however_long_its_scores_last(pictures, opens):
    """At rest are . and x. High are x, X and G, which has shown for too short a time so far."""
    assert opened(pictures, high="xXG", glimpses=".xG") == opens


@pytest.mark.parametrize(("fps", "frames"), [(10, 10), (4, 4), (2, 4), (1, 2), (0.5, 2)])
def test_in_slow_video_an_event_takes_four_frames_or_two_seconds(fps, frames):
    policy, is_open = EventPolicy(EventSettings(), threshold=4), []
    policy.add(0, 0, [])
    for index in range(1, frames + 1):
        policy.add(index, index / fps, [Region(LEFT, 9)])
        is_open.append(bool(policy.take_updates()))
    assert is_open == [False] * (frames - 1) + [True]
