"""oddwatch demo"""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from oddwatch.cli.terminal import progress_display


def demo(
    host: Annotated[str, typer.Option(metavar="H", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="P", help="[default: 8000, or any if it is taken]"),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Keep the videos, the model and the events. [default: keep nothing]"
        ),
    ] = None,
    settings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="As for `oddwatch learn`.")
    ] = None,
) -> None:
    """Learn a synthetic walkway, and watch it as a live camera."""
    print(
        "This demo draws a synthetic walkway, learns what is normal there, and then watches it\n"
        "as a live camera. No real camera or person is in it.",
        flush=True,
    )
    from oddwatch.demo import tour
    from oddwatch.demo.stage import Stage

    port = tour.usable_port(host, port)
    with ExitStack() as stack:
        data = data or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="oddwatch-")))
        stage = Stage(data.absolute() / "demo")
        with progress_display() as progress:
            manifest = stage.prepare(settings, progress)
        seconds = manifest.summary.seconds
        print(f"The model in {stage.model} was learned from {seconds:.0f} s of normal video.")
        tour.serve(stage, host, port, data.absolute())
