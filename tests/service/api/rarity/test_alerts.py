"""A camera's history and marks, through a real server and its restarts."""

import contextlib
import json
import time
from dataclasses import replace

import pytest

from oddwatch_service.api.store import precedents
from oddwatch_service.api.store.database import connect
from oddwatch_service.api.store.migrations import MIGRATIONS, migrate
from oddwatch_service.runtime.places import places_of
from tests.support.receiver import Receiver
from tests.support.scripted import BOX, ScriptedServer, clip, event
from tests.support.waiting import wait_for

HOUR, DAY = 3600, 86400
ELSEWHERE = (0.7, 0.7, 0.9, 0.9)


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def server(tmp_path_factory, receiver):
    config = {"webhooks": {"pager": receiver.settings}}
    with ScriptedServer(tmp_path_factory.mktemp("rarity"), config) as server:
        yield server
    assert "Traceback" not in server.log


def decided(server, camera, **changes):
    made = replace(event(camera), **{"reason": "fast", **changes})
    server.report(made)
    return server.stored(made.id)


def with_four_days(server, **settings):
    name = server.add(cooldown=0, **settings)
    days = [event(name, start=time.time() - 60 - days * DAY) for days in (4, 3, 2, 1)]
    server.report(*(replace(one, reason="fast") for one in days))
    return name


def test_a_usual_kind_is_told_once_and_a_real_mark_brings_it_back(server, receiver):
    name = with_four_days(server)
    first = decided(server, name)
    assert (first["muted"], first["rarity"]) == ("usual", "Usual here: about once a day")
    assert "mark this one as real" in receiver.wait_for(first["id"], "kind.usual")["message"]
    server.http.put(f"/events/{decided(server, name, box=ELSEWHERE)['id']}/normal")

    assert server.stop() == 0
    server.start()
    second = decided(server, name)
    assert second["muted"] == "usual"
    assert decided(server, name, box=ELSEWHERE)["muted"] == "marked_normal"
    similar = server.get(f"/events/{second['id']}/similar")["events"]
    assert (len(similar), similar[0]["id"]) == (5, first["id"])

    assert server.http.put(f"/events/{first['id']}/real").json()["real"]
    receiver.wait_for(decided(server, name)["id"])
    assert not receiver.about(second["id"])
    server.http.delete(f"/events/{first['id']}/real")
    assert decided(server, name)["muted"] == "usual"
    for figure, status in ((False, 422), (-1, 422), (None, 200)):
        answer = server.http.patch(f"/cameras/{name}", json={"alerts_per_day": figure})
        assert answer.status_code == status
    assert decided(server, name)["alert"]


def test_an_event_that_outgrows_its_usual_like_alerts_even_as_it_ends(server):
    opened = replace(event(with_four_days(server), ended=False), reason="fast")
    server.report(opened)
    assert server.stored(opened.id)["muted"] == "usual"
    server.report(replace(opened, peak=30, ended=True))
    assert server.stored(opened.id, lambda event: event["ended"])["alert"]


def test_an_open_event_can_be_marked_and_undoing_that_counts_at_once(server):
    name = server.add(cooldown=0)
    opened = replace(event(name, ended=False), reason="fast")
    server.report(opened)
    path = f"/events/{server.stored(opened.id)['id']}"
    assert server.http.put(f"{path}/real").json()["real"]
    marked = server.http.put(f"{path}/normal").json()
    assert (marked["real"], marked["normal"]) == (False, True)
    server.report(replace(opened, ended=True))
    assert server.stored(opened.id, lambda event: event["ended"])["normal"]
    assert server.http.delete(f"{path}/real").json()["normal"]
    assert decided(server, name)["muted"] == "marked_normal"
    server.http.delete(f"{path}/normal")
    assert decided(server, name)["alert"]


def test_the_cooldown_lets_a_different_or_much_stronger_event_through(server):
    name = server.add(cooldown="1h")
    others = [{}, {}, {"reason": "stays"}, {"box": ELSEWHERE}, {"peak": 20}, {"peak": 20}]
    muted = [decided(server, name, **changes)["muted"] for changes in others]
    assert muted == [None, "cooldown", None, None, None, "cooldown"]


def test_a_camera_that_starts_afresh_has_no_history(server):
    name = with_four_days(server)
    server.http.post(f"/cameras/{name}/start-afresh").raise_for_status()
    assert decided(server, name, start=time.time(), end=time.time())["alert"]


def test_the_worker_is_told_which_places_are_empty_also_after_a_restart(server):
    name, now, yard = server.add(timezone="asia/kolkata"), time.time(), 1 << 50
    hours = [
        replace(clip(name, [0], now - ago * HOUR), moved=yard * (ago % 24 == 12))
        for ago in range(8 * 24, 0, -1)
    ]
    server.report(*hours)
    assert server.stop() == 0
    server.start()
    server.report(clip(name, [0]))
    wait_for(lambda: server.plan(name).empty.places & yard)
    week = server.get(f"/cameras/{name}/movement")
    busy = [hour for hour in week["hours"] if hour["days_moved"]]
    assert (week["timezone"], len(week["hours"]), len(busy)) == ("Asia/Kolkata", 168, 7)
    assert all(hour["cells"][50] and not hour["empty"] for hour in busy)


def test_a_break_in_before_the_hour_was_known_does_not_make_it_busy(server):
    name, now, yard = server.add(cooldown=0, timezone="UTC"), time.time(), places_of([BOX])
    nights = [now - days * DAY for days in (7, 14)]
    server.report(*(replace(event(name, start=night), reason="fast") for night in nights))
    moved = {
        ago: yard * (9 <= ago % 24 <= 15 or ago in (7 * 24, 14 * 24)) for ago in range(360, -1, -1)
    }
    server.report(*(replace(clip(name, [0], now - ago * HOUR), moved=moved[ago]) for ago in moved))
    assert server.plan(name).empty.places & yard


def test_history_starts_from_the_events_and_marks_of_the_first_release():
    with contextlib.closing(connect(":memory:")) as database:
        migrate(database, MIGRATIONS[:1])
        database.execute("INSERT INTO cameras VALUES ('gate', 'api', 'gate-1', '{}', '{}')")
        database.executemany(
            "INSERT INTO events VALUES (?1, 'gate', 'm', 5, ?1, ?1, 9, ?1, ?2, 1, 1, NULL, ?3, 1)",
            [(number, json.dumps(BOX), number == 0) for number in range(1200)],
        )
        migrate(database)
        history = sorted(precedents.load(database)["gate-1"], key=lambda one: one.start)
    assert [one.start for one in history] == [0, *range(200, 1200)]
    assert (history[0].verdict, history[1].verdict, history[1].boxes) == ("normal", None, [BOX])
