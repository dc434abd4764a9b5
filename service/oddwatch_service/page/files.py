"""The page's static files, by their paths. They are small, so they are read once and held."""

import hashlib
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

LIBRARIES = {
    "preact": "vendor/preact/preact.mjs",
    "preact/hooks": "vendor/preact/hooks.mjs",
    "htm": "vendor/htm/htm.mjs",
    "uplot": "vendor/uplot/uPlot.esm.js",
}
_FOLDER = Path(__file__).parent / "static"
_IMPORT = re.compile(r'^import [^;]*? from "(.+)";$', re.MULTILINE)


def read_files() -> dict[str, bytes]:
    """Adds styles.css, which holds every style sheet, to save a request for each."""
    paths = sorted(path for path in _FOLDER.rglob("*") if path.is_file())
    files = {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in paths}
    sheets = ["vendor/uplot/uPlot.min.css", *(name for name in files if name.startswith("styles/"))]
    return files | {"styles.css": b"\n".join(files[name] for name in sheets)}


def digest_of(files: Mapping[str, bytes]) -> str:
    return hashlib.sha256(b"".join(files.values())).hexdigest()[:12]


def needed_by(module: str, files: Mapping[str, bytes]) -> list[str]:
    """A module and all that it imports, leaving out what it imports only when it runs."""
    needed = [module]
    for importer in needed:
        for name in _IMPORT.findall(files[importer].decode()):
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(importer), name))
            if (path := LIBRARIES.get(name, beside)) not in needed:
                needed.append(path)
    return needed
