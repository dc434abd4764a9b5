import pytest

from tests.support.fleets import WatchedFleet
from tests.support.rtsp import RtspServer


@pytest.fixture(scope="session")
def shared_fleet():
    # Several threads, as on a GPU. Tests with a fleet of their own have the usual one.
    with WatchedFleet({"scoring_threads": 2}) as fleet:
        yield fleet


@pytest.fixture
def fleet(shared_fleet):
    yield shared_fleet
    shared_fleet.clear()


@pytest.fixture
def rtsp(tmp_path):
    with RtspServer(tmp_path / "rtsp") as server:
        yield server
