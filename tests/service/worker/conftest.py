import pytest

from tests.support.fleets import WatchedFleet
from tests.support.rtsp import RtspServer


@pytest.fixture(scope="session")
def shared_fleet():
    with WatchedFleet() as fleet:
        yield fleet


@pytest.fixture
def fleet(shared_fleet):
    yield shared_fleet
    shared_fleet.clear()


@pytest.fixture
def rtsp(tmp_path):
    with RtspServer(tmp_path / "rtsp") as server:
        yield server
