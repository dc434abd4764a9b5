import pytest

from tests.support.needs import missing
from tests.support.ray_cluster import is_isolated, ray_cluster
from tests.support.rtsp import RtspServer


@pytest.fixture(scope="session")
def cluster():
    if not is_isolated():
        missing("These tests need a network namespace of their own. Run `make test-cluster`.")
    with ray_cluster(nodes=2) as cluster:
        yield cluster


@pytest.fixture
def rtsp(tmp_path):
    with RtspServer(tmp_path / "rtsp") as server:
        yield server


@pytest.fixture
def fleet(shared_fleet):
    yield shared_fleet
    shared_fleet.clear()
