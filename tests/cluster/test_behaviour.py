"""The tests that local workers and jobs pass, on Ray."""

import pytest

from oddwatch_service.jobs import JobSettings
from tests.support.behaviour import JobBehaviour, WorkerBehaviour
from tests.support.fleets import WatchedFleet


class TestRayWorker(WorkerBehaviour):
    @pytest.fixture(scope="class")
    @classmethod
    def shared_fleet(cls, cluster):
        with WatchedFleet(ray_address=cluster.address) as fleet:
            yield fleet


class TestRayJobs(JobBehaviour):
    @pytest.fixture
    def job_settings(self, cluster):
        return JobSettings(niceness=0, ray_address=cluster.address)
