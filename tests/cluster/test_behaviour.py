"""The tests that local workers and jobs pass, on Ray."""

import pytest
import ray

from oddwatch_service.jobs import JobSettings
from tests.support.behaviour import JobBehaviour, WorkerBehaviour, with_jobs
from tests.support.fleets import WatchedFleet
from tests.support.ray_cluster import add_node
from tests.support.waiting import wait_for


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

    def test_jobs_go_to_a_node_with_a_gpu(self, cluster, job_settings, walkway_odd):
        async def use(jobs):
            assert await jobs.transcode(walkway_odd.read_bytes())
            wait_for(lambda: ray.available_resources()["GPU"] < 1)

        # Ray takes a node's word for its GPUs, so this needs none.
        node = add_node(cluster, num_gpus=1)
        try:
            with_jobs(job_settings, use)
        finally:
            cluster.remove_node(node)
