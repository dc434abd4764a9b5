"""Models that tests share: learned quickly, and once for all the processes of a run."""

import os

from filelock import FileLock

QUICK = {"memae": {"training": {"steps": 20}}, "smams": {"training": {"steps": 40}}}
"""Enough to find what moves oddly. Appearance needs real training."""


def made_once(tmp_path_factory, name, make):
    """The path `name` in this run's folder, which `make(path)` fills if no process has yet."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if os.environ.get("PYTEST_XDIST_WORKER") else root
    path, done = root / name, root / f"{name}.done"
    with FileLock(root / f"{name}.lock"):
        if not done.exists():
            make(path)
            done.touch()
    return path


def learned_once(tmp_path_factory, name, videos, settings=QUICK, **options):
    import oddwatch

    return made_once(
        tmp_path_factory,
        name,
        lambda out: oddwatch.learn(videos, out, settings=settings, **options),
    )
