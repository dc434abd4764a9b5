"""`oddwatch serve --ray` against a cluster of two nodes."""

import time

import pytest

from tests.support.fleets import child_processes, is_gone
from tests.support.ray_cluster import add_node
from tests.support.server import Server, next_message
from tests.support.waiting import free_port, wait_for


def serve(folder, cluster, cameras, model, cameras_each=8):
    config = {
        "cameras": {name: {"url": url, "model": model} for name, url in cameras.items()},
        "workers": {"cameras_each": cameras_each},
    }
    return Server(folder, config, arguments=["--ray", cluster.address])


def kill_node_of(camera, cluster):
    (node,) = [node for node in cluster.worker_nodes if camera["node"].endswith(node.node_id[:8])]
    cluster.remove_node(node, allow_graceful=False)


def test_when_a_node_dies_every_camera_is_scored_again_within_30_s_and_none_twice(
    cluster, rtsp, walkway_model, walkway_normal, tmp_path
):
    names = ["a", "b", "c", "d"]
    for name in names:
        rtsp.publish(name, walkway_normal)
    with serve(
        tmp_path, cluster, {name: rtsp.url(name) for name in names}, walkway_model
    ) as server:
        before = [server.wait_for_camera(name, "watching") for name in names]
        assert sorted(sum(a["node"] == b["node"] for b in before) for a in before) == [2] * 4
        moved = {camera["name"] for camera in before if camera["node"] == before[0]["node"]}
        times, resumed = {name: [] for name in names}, {}
        with server.socket() as socket:

            def next_score():
                score = next_message(socket, type="score")
                times[score["camera"]].append(score["time"])
                return score

            while not all(len(seen) > 16 for seen in times.values()):
                next_score()
            killed = time.monotonic()
            kill_node_of(before[0], cluster)
            while resumed.keys() != moved:
                # A camera's frames are counted anew on its new worker.
                if (score := next_score())["index"] == 0:
                    resumed[score["camera"]] = time.monotonic() - killed
            for _ in range(8 * 16):
                next_score()
        after = {server.camera(name)["node"] for name in names}
    add_node(cluster)

    print(f"Scored again after {max(resumed.values()):.1f} s")
    assert max(resumed.values()) < 30
    assert after == {camera["node"] for camera in before} - {before[0]["node"]}
    assert all(seen == sorted(set(seen)) for seen in times.values())


def test_a_camera_waits_for_room_and_starts_when_a_node_joins(
    cluster, rtsp, walkway_model, walkway_normal, tmp_path
):
    rtsp.publish("gate", walkway_normal)
    cameras = dict.fromkeys("abc", rtsp.url("gate"))
    with serve(tmp_path, cluster, cameras, walkway_model, cameras_each=1) as server:
        server.wait_for_camera("a", "watching")
        server.wait_for_camera("b", "watching")
        assert server.wait_for_camera("c", "waiting")["node"] is None

        node = add_node(cluster)

        assert server.wait_for_camera("c", "watching")["node"].endswith(node.node_id[:8])
    cluster.remove_node(node)


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_events_and_uploads_come_back_and_the_actors_end_with_the_api_process(
    end, cluster, rtsp, walkway_model, walkway_odd, tmp_path
):
    rtsp.publish("gate", walkway_odd, speed=3)
    with serve(tmp_path, cluster, {"gate": rtsp.url("gate")}, walkway_model) as server:
        event = wait_for(lambda: [event for event in server.events() if event["recording"]])[0]
        assert server.http.get(event["picture"]).content.startswith(b"\xff\xd8")
        assert b"ftyp" in server.http.get(event["recording"]).content[:12]
        assert (
            len(server.http.post("/score", content=walkway_odd.read_bytes()).json()["events"]) == 1
        )
        actors = child_processes("ray::_Host")
        assert len(actors) == 2

        assert getattr(server, end)() == (0 if end == "stop" else None)

        wait_for(lambda: all(map(is_gone, actors)))
        assert "Traceback" not in server.log


def test_an_address_with_no_cluster_is_refused(cluster, tmp_path):
    server = Server(tmp_path, arguments=["--ray", f"127.0.0.1:{free_port()}"])
    with pytest.raises(AssertionError, match="No Ray cluster answers"), server:
        pass

    assert "Traceback" not in server.log
