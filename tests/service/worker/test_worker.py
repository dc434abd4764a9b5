from tests.support.behaviour import WorkerBehaviour


class TestLocalWorker(WorkerBehaviour):
    pass
