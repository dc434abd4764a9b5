"""Waiting on conditions, so that no test depends on how fast the machine is."""

import socket
import time


def wait_for(condition, seconds=60, what=None):
    """Return the first true value of `condition()`, or fail the test."""
    deadline = time.monotonic() + seconds
    pause = 0.01
    while not (value := condition()):
        if time.monotonic() > deadline:
            described = what() if callable(what) else what or condition
            raise AssertionError(f"Waited {seconds} s in vain for {described}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.1)
    return value


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
