import json
import random
from dataclasses import replace
from itertools import count

import pytest

from oddwatch_service.api.rarity.forgetting import MOST_EVENTS, MOST_MARKS, forgotten
from oddwatch_service.api.rarity.likeness import repeats
from oddwatch_service.api.rarity.standing import borders_on_usual, standing_of
from oddwatch_service.api.store.precedents import Precedent

HOUR, DAY = 3600, 86400
MIDNIGHT = 20_000 * DAY
_ids = count()


def path(y=0.5, width=0.06, height=0.2):
    return tuple((x / 10, y, x / 10 + width, y + height) for x in range(1, 8))


def at(day, hour, *, reason="fast", peak=10, seconds=5, trail=path(), **more):  # noqa: B008
    start = MIDNIGHT + day * DAY + hour * HOUR
    reasons = (reason,) if reason else ()
    return Precedent(
        str(next(_ids)), start, start + seconds, peak, reasons, json.dumps(trail), **more
    )


def standing(event, history, figure=1):
    return standing_of(event, history, figure, event.end)


def alerts(events, figure=1):
    """Those that alert when they come one after the other."""
    history = []
    for event in sorted(events, key=lambda event: event.start):
        found = standing(event, history, figure)
        outcome = "usual" if found.usual else "alert"
        history.append(replace(event, outcome=outcome, per_day=found.per_day))
    return [event for event in history if event.outcome == "alert"]


def days_of(events):
    return [int((event.start - MIDNIGHT) // DAY) for event in events]


ALL_DAY = [at(0, hour) for hour in range(8, 19)]
NOW_AND_THEN = [at(day, 8 + day + 5 * n) for day in range(4) for n in (0, 1)]
VAN = [at(day, 7) for day in range(4)]


@pytest.mark.parametrize(
    ("history", "event", "words"),
    [
        ([], at(0, 3), "Nothing like it has been seen here"),
        (ALL_DAY, at(0, 19), "Seen 11 times before"),
        (ALL_DAY, at(1, 12), "Usual here: about 10 times a day"),
        (ALL_DAY, at(1, 3), "Seen 11 times before, but never at this time of day"),
        (ALL_DAY, at(1, 12, peak=16), "Stronger or longer than any of its kind"),
        (ALL_DAY, at(1, 12, seconds=30), "Stronger or longer than any of its kind"),
        (ALL_DAY, at(1, 12, reason="wrong_way"), "Nothing like it has been seen here"),
        (ALL_DAY, at(1, 12, trail=path(y=0.1)), "Nothing like it has been seen here"),
        (ALL_DAY, at(1, 12, trail=path(width=0.25)), "Nothing like it has been seen here"),
        (NOW_AND_THEN, at(5, 12.5), "Usual here: about twice a day"),
        (NOW_AND_THEN, at(5, 18), "Seen 8 times before in the last 5 days"),
        (VAN[:3], at(3, 7), "Seen 3 times before in the last 3 days"),
        (VAN, at(4, 7.5), "Usual here: about once a day"),
        (VAN, at(4, 6), "Usual here: about once a day"),
        (VAN, at(4, 3), "Seen 4 times before in the last 4 days, but never at this time of day"),
        (VAN, at(14, 7), "Seen regularly here: about twice a week"),
        (VAN, at(40, 7), "Nothing like it has been seen here"),
        pytest.param(VAN, at(-9, 7), "Seen 4 times before", id="the clock was set back"),
    ],
)
def test_how_rare_an_event_is(history, event, words):
    found = standing(event, history)
    assert (found.words, found.usual) == (words, words.startswith("Usual"))


@pytest.mark.parametrize(
    ("reason", "theirs", "own", "usual"),
    [
        ("fast", 0.4, 0.44, True),
        ("fast", 0.4, 0.5, False),
        pytest.param("fast", 0, 0.5, True, id="they were not timed"),
        ("wrong_way", 0.4, 0.5, True),
    ],
)
def test_a_sprinter_is_not_like_joggers_who_score_as_high(reason, theirs, own, usual):
    joggers = [replace(one, reasons=(reason,), speed=theirs) for one in ALL_DAY]
    assert standing(at(1, 12, reason=reason, speed=own), joggers).usual == usual


def test_joggers_stay_usual_when_a_new_model_scores_them_higher():
    joggers = [replace(one, speed=0.4) for one in ALL_DAY]
    assert standing(at(1, 12, peak=25, speed=0.4), joggers).usual


def fastest(days):
    return [at(day, (9, 17, 10, 16)[day], peak=30) for day in range(days)]


@pytest.mark.parametrize(
    ("history", "event", "usual"),
    [
        (fastest(4), at(5, 13, peak=30), True),
        pytest.param(fastest(3), at(5, 13, peak=30), False, id="on three days"),
        pytest.param(fastest(4), at(5, 13, peak=31), False, id="faster than those"),
        pytest.param(fastest(4), at(5, 3, peak=30), False, id="at night"),
        pytest.param(
            [at(d, 2, peak=30) for d in range(4)], at(5, 13, peak=30), False, id="by night"
        ),
    ],
)
def test_the_days_fastest_is_usual_in_the_hours_of_the_slower_ones(history, event, usual):
    assert standing(event, ALL_DAY + history, 0).usual == usual
    assert not standing(event, history, 0).usual


@pytest.mark.parametrize(("hour", "days", "usual"), [(7, 4, True), (7, 3, False), (5.5, 4, False)])
def test_a_new_paths_first_walker_is_usual_where_the_site_is_astir_anyway(hour, days, usual):
    new_path = [at(4, walked, reason="unusual_place") for walked in range(8, 19, 2)]
    assert standing(at(6, hour, reason="unusual_place"), VAN[:days] + new_path).usual == usual


@pytest.mark.parametrize(
    ("changes", "hour", "borders"),
    [
        ({}, 7, True),
        ({}, 3, False),
        ({"outcome": "alert"}, 7, False),
        ({"verdict": "real"}, 7, False),
        ({"peak": 5}, 7, False),
        ({"reason": "stays"}, 7, False),
    ],
)
def test_which_alerts_border_on_what_is_usual(changes, hour, borders):
    walker = at(1, 8.5, **{"outcome": "usual"} | changes)
    assert borders_on_usual(at(2, hour), [walker]) == borders


@pytest.mark.parametrize(
    "incident",
    [
        pytest.param([at(1, 1 + n / 12) for n in range(60)], id="every 5 minutes for 5 hours"),
        pytest.param([at(1, 1, seconds=14 * HOUR), at(2, 1)], id="by lasting"),
        pytest.param([at(d, 1 + n / 2) for d in (1, 2, 3, 4) for n in range(7)], id="four nights"),
        pytest.param([at(d, 23.5 + n / 3) for d in (1, 2, 3) for n in range(4)], id="at midnight"),
        pytest.param([at(d, 21) for d in (0, 1, 2)], id="just after hours"),
        pytest.param(
            [at(d, 21) for d in (0, 1, 2)] + [at(d, 21, reason="stays") for d in (-2, -1)],
            id="just after hours, and after two other incidents",
        ),
        pytest.param(
            [at(d, 20 + n, reason="unusual_hour") for d in (1, 2, 3) for n in range(11)],
            id="all night long",
        ),
        pytest.param(
            [at(d, 3, reason="unusual_hour") for d in (1, 3, 5, 7, 8, 9)],
            id="three nights, after three other night visits",
        ),
        pytest.param(
            [at(d, 3, reason="unusual_hour") for d in (1, 2, 3, 4, 7)],
            id="a night visit after four others",
        ),
    ],
)
@pytest.mark.parametrize("passers_by", [0, 6], ids=["alone", "looking like the passers-by"])
def test_an_incident_does_not_make_itself_usual(incident, passers_by):
    ordinary = [at(day, hour) for day in range(passers_by) for hour in range(8, 19)]
    assert {event.id for event in incident} <= {e.id for e in alerts(ordinary + incident, 0)}


def test_what_comes_daily_alerts_on_four_days_and_what_comes_all_day_on_one():
    assert days_of(alerts(at(day, 7) for day in range(40))) == [0, 1, 2, 3]
    assert set(days_of(alerts(at(d, hour) for d in range(9) for hour in range(8, 19)))) == {0}


def test_what_keeps_coming_at_an_empty_hour_is_usual_in_the_end():
    visits = [at(day, 3, reason="unusual_hour") for day in range(20)]
    assert days_of(alerts(visits, 0)) == list(range(9))


def test_the_figure_is_no_cap():
    assert len(alerts(at(0, n, peak=5 * 2**n) for n in range(10))) == 10


@pytest.mark.parametrize(("figure", "least", "most"), [(0, 0, 0), (1, 0.5, 1.1), (3, 2, 2)])
def test_all_kinds_share_the_figure(figure, least, most):
    kinds = [at(day, 3 + 6 * k) for k in range(4) for day in range(k % 2, 42, 2)]
    late = [day for day in days_of(alerts(kinds, figure)) if day >= 14]
    assert least <= len(late) / 28 <= most


def test_without_a_figure_every_event_alerts():
    events = [at(day, hour) for day in range(6) for hour in range(24)]
    assert len(alerts(events, None)) == len(events)


def test_the_like_of_a_real_event_is_never_usual_even_if_another_is_marked_normal():
    history = [*ALL_DAY, at(0, 3, verdict="real"), at(0, 12, verdict="normal")]
    found = standing(at(60, 12), history + [at(59, hour) for hour in range(8, 19)])
    assert (found.usual, found.marked) == (False, "real")
    assert standing(at(1, 12, peak=4), history).marked != "real"


@pytest.mark.parametrize(
    ("event", "muted"),
    [
        (at(50, 3, trail=path(width=0.14)), True),
        (at(0, 13, trail=path(width=0.12)[:2], peak=6), True),
        pytest.param(at(0, 13, trail=path(width=0.07)), False, id="a cyclist"),
        (at(0, 13, trail=path(width=0.14), peak=20), False),
        (at(0, 13, trail=path(width=0.14), reason="stays"), False),
        (at(0, 13, trail=path(width=0.14, y=0.1)), False),
    ],
)
def test_what_a_cart_that_is_marked_normal_mutes(event, muted):
    cart = at(0, 12, trail=path(width=0.14), verdict="normal")
    assert (standing(event, [cart]).marked == "normal") == muted


def test_a_size_is_compared_with_that_in_the_nearest_cell():
    small, large = (0.1, 0.4, 0.15, 0.5), (0.15, 0.3, 0.27, 0.6)
    cart = at(0, 12, trail=(small, large))
    assert cart.sides_nearby.items() >= cart.sides.items()
    assert [cart.sides_nearby.get((4, column)) for column in (0, 3, 4)] == [
        *cart.sides.values(),
        None,
    ]


@pytest.mark.parametrize(("reason", "usual"), [("fast", True), (None, True), ("stays", False)])
def test_events_without_a_reason_vouch_only_for_what_moves(reason, usual):
    history = [replace(event, reasons=()) for event in ALL_DAY]
    assert standing(at(1, 12, reason=reason), history).usual == usual


@pytest.mark.parametrize(
    ("changes", "swallowed"),
    [({}, True), ({"peak": 21}, False), ({"reason": "stays"}, False), ({"trail": path(0)}, False)],
)
def test_the_cooldown_swallows_only_more_of_the_same(changes, swallowed):
    assert repeats(at(0, 1, **changes), [at(0, 1)]) == swallowed


def test_a_windy_day_crowds_out_neither_the_van_nor_a_mark():
    draw = random.Random(0)
    marks = [at(-90, 1, verdict="real"), *(at(0, 1, verdict="normal") for _ in range(MOST_MARKS))]
    wind = [at(4, draw.uniform(0, 24), reason="unusual_place") for _ in range(3 * MOST_EVENTS)]
    history = [*marks, *VAN, *wind]
    kept = set(history) - set(forgotten(history, MIDNIGHT + 5 * DAY))
    assert kept >= {marks[0], *VAN}
    assert MOST_MARKS < len(kept) <= MOST_MARKS + MOST_EVENTS
    assert not forgotten(kept, MIDNIGHT + 5 * DAY)
