"""Kills a server while it announces events, and checks what the next start finds."""

import contextlib
import json
import sqlite3
import threading

from websockets.exceptions import ConnectionClosed


def hear_until_killed(server, seconds, begin=lambda: None):
    """The last message about each event. The kill comes `seconds` after the first of them."""
    announced = {}
    with server.socket("/stream?type=event") as socket, contextlib.suppress(ConnectionClosed):
        begin()
        killer = threading.Timer(seconds, server.process.kill)
        while True:
            message = json.loads(socket.recv(120))
            if not announced:
                killer.start()
            announced[message["id"]] = message
    server.process.wait()
    return announced


def losses(server, announced):
    """What a restarted server lacks of the announced events, in words."""
    with contextlib.closing(sqlite3.connect(server.data / "oddwatch.db")) as database:
        (verdict,) = database.execute("PRAGMA integrity_check").fetchone()
    found = [] if verdict == "ok" else [verdict]
    for event_id, heard in announced.items():
        stored = server.http.get(f"/events/{event_id}").json()
        if stored.get("revision", 0) < heard["revision"] or not stored["ended"]:
            found.append(f"{heard} is now {stored}")
        links = filter(None, (heard["picture"], heard["recording"]))
        found += [f"{link} is gone" for link in links if not server.http.get(link).is_success]
    return found
