"""The `serve` command."""

from pathlib import Path
from typing import Annotated

import typer

from oddwatch_scoring.errors import SettingsError


def serve(
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", envvar="ODDWATCH_CONFIG", help="A YAML config.")
    ] = None,
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=MODEL", help="A model's folder, by name. Repeatable."),
    ] = None,
    camera: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=URL",
            help="A camera, or a video file to play as one. It takes the model of the same name, "
            "or else learns one. Repeatable.",
        ),
    ] = None,
    host: Annotated[str | None, typer.Option(metavar="H", help="[default: 127.0.0.1]")] = None,
    port: Annotated[int | None, typer.Option(metavar="P", help="[default: 8000]")] = None,
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            envvar="ODDWATCH_DATA",
            help="Where events, learned models and the token are kept. [default: oddwatch-data]",
        ),
    ] = None,
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the workers on this Ray cluster.")
    ] = None,
) -> None:
    """Watch cameras, and serve the API, the metrics and the page."""
    from oddwatch_service.config.loading import load_setup

    setup = load_setup(
        config,
        models=_by_name(model, "--model NAME=MODEL"),
        cameras=_by_name(camera, "--camera NAME=URL"),
        host=host,
        port=port,
        data=data,
        ray=ray,
    )
    from oddwatch_service.server import run

    run(setup)


def _by_name(pairs: list[str] | None, form: str) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in pairs or ():
        name, _, value = pair.partition("=")
        # A bare url may have an "=" in its query, and its password must not be shown as a name.
        if not value or ":" in name:
            raise SettingsError(f"Give a name and a value: {form}.")
        if name in values:
            raise SettingsError(f'{form.split()[0]} names "{name}" twice.')
        values[name] = value
    return values
