"""Finds Chromium and starts it. Run as a module, it installs Chromium if there is none."""

import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

VARIABLE = "ODDWATCH_CHROMIUM"
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find(playwright):
    places = [os.environ.get(VARIABLE), *map(shutil.which, _NAMES)]
    places.append(playwright.chromium.executable_path)
    return next((place for place in places if place and Path(place).exists()), None)


@contextlib.contextmanager
def launched():
    """The browser, or None if there is none."""
    with sync_playwright() as playwright:
        if (path := find(playwright)) is None:
            yield None
            return
        with playwright.chromium.launch(executable_path=path, args=_OFFLINE) as browser:
            yield browser


def install():
    if shutil.which("apt-get") and os.geteuid() == 0:
        apt = ["apt-get", "--quiet", "--yes", "--option", "DPkg::Lock::Timeout=120"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "--no-install-recommends", "install", "chromium"], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        found = find(playwright)
    if not found:
        install()
