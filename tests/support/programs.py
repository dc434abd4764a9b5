"""Real programs for the tests, installed from conda-forge into .programs/ on first use."""

import asyncio
import fcntl
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.needs import missing

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / ".programs"


def program(name):
    """The path of a program whose conda-forge package has the same name."""
    prefix = FOLDER / name
    installed = prefix / ".installed"
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not installed.exists():
            shutil.rmtree(prefix, ignore_errors=True)
            # In a process of its own, because the installer's threads outlive the call.
            command = [sys.executable, "-m", "tests.support.programs", name, prefix]
            result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
            if not installed.exists():
                missing(f"{name} could not be installed from conda-forge: {result.stderr[-500:]}")
    return prefix / "bin" / name


async def install(name, prefix):
    import rattler

    records = await rattler.solve(
        ["conda-forge"], [name], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, show_progress=False)
    (prefix / ".installed").touch()


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1], Path(sys.argv[2])))
