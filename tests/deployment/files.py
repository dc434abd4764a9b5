"""The deployment's files, as their programs read them."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import yaml

from tests.support.programs import program

ROOT = Path(__file__).parents[2]
DOCKER = ROOT / "docker"
SECRETS = dict.fromkeys(["ODDWATCH_TOKEN", "ODDWATCH_METRICS_TOKEN", "GRAFANA_PASSWORD"], "x" * 20)


def load(name):
    return yaml.safe_load((DOCKER / name).read_text())


def rules_in(name):
    return [rule for group in load(name)["groups"] for rule in group["rules"]]


def dashboard():
    return json.loads((DOCKER / "grafana/dashboards/oddwatch.json").read_text())


def replaced(text, replacements):
    """Fails if the text no longer has one of them, which would leave it aimed at the host."""
    for old, new in replacements.items():
        assert old in text, old
        text = text.replace(old, str(new))
    return text


def copy_project(folder):
    """So that the .env of whoever runs the tests plays no part."""
    for path in (*ROOT.glob("docker-compose*.yml"), ROOT / "Makefile"):
        shutil.copy(path, folder)
    shutil.copytree(DOCKER, folder / "docker")
    return folder


def compose_config(project, *arguments, **variables):
    return subprocess.run(
        [program("docker-compose"), *arguments, "config", "--format", "json"],
        cwd=project,
        env={"PATH": os.environ["PATH"], "HOME": str(project), **variables},
        capture_output=True,
        text=True,
    )


def services(project, *arguments, **variables):
    result = compose_config(project, *arguments, **variables)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)["services"]
