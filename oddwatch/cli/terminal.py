"""What commands tell the person at the terminal. Results go to stdout, and the rest to stderr."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from oddwatch_scoring.results import VideoWarning


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def show_warnings(warnings: Iterable[tuple[str, VideoWarning]]) -> None:
    """Each comes with its video's name. An assumed rate is told once, however many share it."""
    assumed = []
    for video, warning in warnings:
        if warning.code == "assumed_rate":
            assumed.append(warning.message)
        else:
            named = warning.message if video in warning.message else f"{video}: {warning.message}"
            note(f"Warning ({warning.code}): {named}")
    if assumed:
        others = f" The same goes for {len(assumed) - 1} more." if assumed[1:] else ""
        note(f"Warning (assumed_rate): {assumed[0]}{others}")


def show_table(rows: Sequence[tuple[str, str]]) -> None:
    width = max(len(name) for name, _ in rows)
    for name, value in rows:
        print(f"  {name:<{width}}  {value}")


@contextmanager
def progress_display() -> Iterator[Callable[[str, float], None]]:
    """A bar on a terminal. In a log, a line for each stage and each tenth of the work."""
    if not sys.stderr.isatty():
        shown: set[tuple[str, int]] = set()

        def log(stage: str, fraction: float) -> None:
            if (step := (stage, int(10 * fraction))) not in shown:
                shown.add(step)
                note(f"{fraction:4.0%}  {stage}")

        yield log
        return

    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda stage, fraction: bar.update(task, description=stage, completed=fraction)
