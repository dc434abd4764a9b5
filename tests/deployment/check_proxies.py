"""The recipes in docker/host/, on a real nginx and a real Caddy, with TLS and a sub-path."""

import contextlib
import re
import ssl
import subprocess
from urllib.parse import urljoin

import httpx
import pytest
from websockets.sync.client import connect

from tests.deployment.files import DOCKER, replaced
from tests.support.programs import program
from tests.support.server import Server, next_message
from tests.support.waiting import free_port, is_listening, wait_for


def nginx(folder, port, upstreams):
    moved = {"listen 443": f"listen 127.0.0.1:{port}", "/etc/ssl/watch.example": folder}
    site = replaced((DOCKER / "host/nginx.conf").read_text(), moved | upstreams)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; user root; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {paths}\n{site} }}"
    )
    return [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]


def caddy(folder, port, upstreams):
    opening = f"https://127.0.0.1:{port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem"
    site = replaced(
        (DOCKER / "host/Caddyfile").read_text(), {"watch.example {": opening} | upstreams
    )
    (folder / "Caddyfile").write_text("{\nadmin off\nauto_https off\n}\n" + site)
    return [program("caddy"), "run", "--config", folder / "Caddyfile"]


@contextlib.contextmanager
def running(recipe, folder, port, server):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -days 2"
    command += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    # oddwatch stands in for Grafana too, which shows that its sub-path is stripped.
    upstreams = dict.fromkeys(["127.0.0.1:8000", "127.0.0.1:3000"], f"127.0.0.1:{server.port}")
    process = subprocess.Popen(recipe(folder, port, upstreams), cwd=folder, env={"HOME": folder})
    try:
        wait_for(lambda: is_listening(port))
        yield ssl.create_default_context(cafile=folder / "fullchain.pem")
    finally:
        process.kill()
        process.wait()


@pytest.mark.parametrize("recipe", [nginx, caddy])
def test_a_browser_can_do_everything_through(recipe, tmp_path, walkway_model, walkway_odd):
    port = free_port()
    origin = f"https://127.0.0.1:{port}"
    root = f"{origin}/oddwatch/"
    config = {"public_url": root, "models": {"gate": walkway_model}}
    config["cameras"] = {"gate": {"url": walkway_odd}}
    # Past nginx's default limit of 1 MB. A "free" box is padding that MP4 allows.
    upload = walkway_odd.read_bytes() + (3_000_008).to_bytes(4) + b"free" + bytes(3_000_000)
    with (
        Server(tmp_path / "server", config) as server,
        running(recipe, tmp_path, port, server) as tls,
        httpx.Client(
            base_url=root, verify=tls, headers={"Origin": origin}, timeout=120, trust_env=False
        ) as browser,
    ):
        link, _, secret = server.login_link.partition("#login=")
        assert link == root
        assert browser.get("cameras").status_code == 401
        browser.post("login", json={"token": secret}).raise_for_status()
        (cookie,) = browser.cookies.jar
        assert (cookie.path, cookie.secure) == ("/oddwatch", True)

        with connect(
            f"wss://127.0.0.1:{port}/oddwatch/stream",
            ssl=tls,
            origin=origin,
            additional_headers={"Cookie": f"{cookie.name}={cookie.value}"},
            proxy=None,
            max_queue=None,
        ) as stream:
            assert next_message(stream, type="score")["camera"] == "gate"

        assert browser.post("score", content=upload).raise_for_status().json()["events"]
        events = wait_for(lambda: [e for e in server.events() if e["recording"]], 120)
        assert (
            browser.get(events[0]["recording"], headers={"Range": "bytes=0-9"}).status_code == 206
        )
        assert browser.get(f"{origin}/grafana/livez").is_success

        page = browser.get(root.rstrip("/"), follow_redirects=True).raise_for_status()
        assets = re.findall(r'(?:src|href)="(?!data:|#)([^"]+)"', page.text)
        assert page.url == root
        assert assets
        for asset in assets:
            assert browser.get(urljoin(root, asset)).is_success, asset
