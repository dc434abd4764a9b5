"""Serves the page at / and the API's manual at /docs. Neither holds data, so they need no login."""

import base64
import hashlib
import json
from pathlib import Path

from fastapi import FastAPI
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_STATIC = Path(__file__).parent / "static"
_LIBRARIES = {
    "preact": "vendor/preact/preact.mjs",
    "preact/hooks": "vendor/preact/hooks.mjs",
    "htm": "vendor/htm/htm.mjs",
    "uplot": "vendor/uplot/uPlot.esm.js",
}
_POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


class _LastingFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = "max-age=31536000, immutable"
        return response


def add_page(app: FastAPI) -> None:
    """Every address in the documents is relative, so that they work under a proxy's sub-path."""
    # An upgrade changes the folder's name, so no browser mixes cached modules with new ones.
    root = f"static/{_digest_of(_STATIC)}"
    app.mount(f"/{root}", _LastingFiles(directory=_STATIC))

    templates = Environment(
        loader=PackageLoader(__name__), autoescape=True, undefined=StrictUndefined
    )
    imports = json.dumps({"imports": {name: f"./{root}/{to}" for name, to in _LIBRARIES.items()}})
    imports_hash = base64.b64encode(hashlib.sha256(imports.encode()).digest()).decode()
    page = templates.get_template("page.html").render(
        root=root,
        imports=imports,
        # Named up front, they load side by side, rather than one level of imports after another.
        modules=[*_LIBRARIES.values(), *_own_files("*.js")],
        styles=_own_files("*.css"),
    )
    # With no policy for Trusted Types, the browser refuses to turn any string into markup.
    page_policy = f"script-src 'self' 'sha256-{imports_hash}'; require-trusted-types-for 'script'"
    _add_document(app, "/", page, f"{page_policy}; trusted-types 'none'")
    docs = templates.get_template("docs.html").render(root=root)
    _add_document(app, "/docs", docs, "script-src 'self'")


def _add_document(app: FastAPI, path: str, document: str, script_policy: str) -> None:
    headers = {
        "content-security-policy": f"{_POLICY}; {script_policy}",
        "referrer-policy": "same-origin",
    }

    async def send(_: Request) -> Response:
        return HTMLResponse(document, headers=headers)

    app.add_route(path, send, include_in_schema=False)


def _own_files(pattern: str) -> list[str]:
    files = (file.relative_to(_STATIC) for file in sorted(_STATIC.rglob(pattern)))
    return [file.as_posix() for file in files if file.parts[0] not in ("vendor", "docs")]


def _digest_of(folder: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(folder.rglob("*.*")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
