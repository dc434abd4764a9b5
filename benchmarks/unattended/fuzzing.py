"""Runs Schemathesis against a real server, and fails on any 5xx or answer outside the schema.

python -m benchmarks.unattended.fuzzing [OPTION OF SCHEMATHESIS]...

It makes up camera addresses, so it runs only in a network namespace with nothing but loopback.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.unattended.walkway import prepared
from tests.support.ray_cluster import is_isolated, run_isolated
from tests.support.server import Server
from tests.support.waiting import wait_for

CHECKS = (
    "not_a_server_error,status_code_conformance,"
    "content_type_conformance,response_schema_conformance"
)
# Most calls go to a camera and an event that exist; made-up ones would only ever get 404.
SETTINGS = """
[dictionaries.cameras]
values = ["gate"]
[dictionaries.events]
values = ["{event}"]
[parameters]
"query.model" = {{ dictionary = "cameras", probability = 0.7 }}
"path.name" = {{ dictionary = "cameras", probability = 0.7 }}
"path.id" = {{ dictionary = "events", probability = 0.7 }}
"""


def fuzz(model, video, options):
    with tempfile.TemporaryDirectory() as folder:
        config = {"models": {"gate": model}, "workers": {"count": 1, "job_niceness": 0}}
        with Server(folder, config, arguments=["--camera", f"gate={video}"]) as server:
            (event, *_) = wait_for(lambda: [e for e in server.events() if e["recording"]], 120)
            Path(folder, "schemathesis.toml").write_text(SETTINGS.format(event=event["id"]))
            command = [
                *(Path(sys.executable).with_name("schemathesis"), "run"),
                *(f"{server.url}/openapi.json", "--url", server.url, "--checks", CHECKS),
                *("--header", f"Authorization: Bearer {server.token}", "--request-timeout", "120"),
                *("--suppress-health-check", "all", *options),
            ]
            status = subprocess.run(command, cwd=folder).returncode
        if "Traceback" in server.log:
            print(server.log[server.log.index("Traceback") :][:20_000])
            return 1
    return status


if __name__ == "__main__":
    model, video = prepared()
    if not is_isolated():
        sys.exit(run_isolated([sys.executable, "-m", __spec__.name, *sys.argv[1:]]))
    sys.exit(fuzz(model, video, sys.argv[1:]))
