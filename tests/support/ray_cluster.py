"""A real Ray cluster on loopback, cut off from every network.

Ray asks cloud metadata addresses when it starts, so it is started only inside a network namespace
that has nothing but loopback. `python -m tests.support.ray_cluster COMMAND...` makes one.
"""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.programs import program

# Ray does not look for a cloud when this file is in the home folder.
_BOOTSTRAP = "ray_bootstrap_config.yaml"


def is_isolated():
    only_loopback = [name for _, name in socket.if_nameindex()] == ["lo"]
    return only_loopback and "RAY_TMPDIR" in os.environ and (Path.home() / _BOOTSTRAP).exists()


def run_isolated(command):
    """Run a command in a new namespace, and give its exit status."""
    program("mediamtx")
    with tempfile.TemporaryDirectory(prefix="ray") as home:
        Path(home, _BOOTSTRAP).write_text("{}")
        environment = os.environ | {
            "HOME": home,
            "RAY_TMPDIR": home,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }
        script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"'
        namespace = ["unshare", "--map-root-user", "--net", "sh", "-c", script, "sh"]
        return subprocess.run([*namespace, *command], env=environment).returncode


@contextmanager
def ray_cluster(nodes):
    """A head that does no work, and `nodes` nodes of one core each."""
    if not is_isolated():
        raise RuntimeError("Ray is started only in isolation. Run `make test-cluster`.")
    import ray
    from ray.cluster_utils import Cluster

    head = {"num_cpus": 0, "include_dashboard": False, "object_store_memory": 200 << 20}
    cluster = Cluster(initialize_head=True, head_node_args=head)
    try:
        for _ in range(nodes):
            add_node(cluster)
        yield cluster
    finally:
        ray.shutdown()
        cluster.shutdown()


def add_node(cluster, **resources):
    return cluster.add_node(num_cpus=1, object_store_memory=200 << 20, **resources)


if __name__ == "__main__":
    sys.exit(run_isolated(sys.argv[1:]))
