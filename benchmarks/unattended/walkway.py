"""The small synthetic camera of these runs, and a quickly learned model of it."""

import tempfile
from pathlib import Path

from oddwatch.demo.walkway import write_walkway
from tests.support.models import QUICK

WORK = Path(tempfile.gettempdir()) / "oddwatch-unattended"


def prepared(work=WORK):
    """The model's folder, and a 20 s loop with one event. They are kept for the next run."""
    model, video = work / "model", work / "odd.mp4"
    if not model.exists():
        import oddwatch

        work.mkdir(parents=True, exist_ok=True)
        write_walkway(video, seconds=20, seed=1, odd=[(4, "runner")], loop=True)
        write_walkway(work / "normal.mp4", seconds=90)
        oddwatch.learn([work / "normal.mp4"], model, settings=QUICK)
    return model, video
