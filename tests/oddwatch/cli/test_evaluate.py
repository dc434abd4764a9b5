import re
import shutil
from pathlib import Path

import pytest

from oddwatch.demo.walkway import walkway_pictures
from tests.support.videos import write_frames

MARKUP = "<img src=x onerror=alert(1)>.mp4"


@pytest.fixture
def evaluate(command, walkway_model, walkway_odd):
    """Two copies of the video with the runner."""
    Path("test").mkdir()
    for name in ("runner.mp4", MARKUP):
        shutil.copy(walkway_odd, Path("test", name))

    def run(rows, *options):
        Path("labels.csv").write_text(f"video,first_frame,last_frame\n{rows}")
        return command("evaluate", walkway_model, "test", "--labels", "labels.csv", *options)

    return run


def test_right_labels_give_a_high_auc_and_a_delay_to_the_end_of_a_clip(evaluate):
    [figures] = evaluate(f"runner,50,90\n{MARKUP},50,90", "--json").lines

    assert figures["auc"] > 0.85
    assert (figures["frames"], figures["events_found"], figures["false_events"]) == (320, 2, 0)
    assert figures["median_delay"] in (1.3, 2.9), "the clips end at 6.3 s and 7.9 s"


def test_the_report_shows_misses_and_false_events_and_needs_no_other_file(evaluate):
    result = evaluate(f"runner,50,90\n{MARKUP},130,500", "--report", "report.html")

    page = Path("report.html").read_text()
    assert re.search(r"Events found +1 of 2\n +False events +1 in", result.out)
    images = re.findall(r'(?:src|href)="([^;"]*)', page)
    assert sorted(images) == ["data:image/jpeg"] * 2 + ["data:image/svg+xml"] * 3
    assert MARKUP not in page
    assert "&lt;img src=x onerror=alert(1)&gt;.mp4" in page


def test_video_without_anomalies_is_measured_for_false_events(evaluate):
    result = evaluate("", "--report", "report.html")

    assert "2 in 32.0 s of normal video" in result.out
    assert re.search(r"False events per hour +225\.0", result.out)
    assert "ROC curve" not in Path("report.html").read_text()


@pytest.mark.parametrize(
    ("row", "cause"),
    [("walker.mp4,1,2", "matches no video"), ("runner.mp4,160,170", "last frame is 159")],
)
def test_labels_for_other_video_are_an_error(evaluate, row, cause):
    result = evaluate(row)

    assert (result.failed, result.out) == (True, "")
    assert cause in result.err


def test_a_ucsd_set_is_read_as_it_is_downloaded(command, walkway_model):
    pictures = [p[..., 1] for p in walkway_pictures(seconds=8, seed=5, odd=[(3, "runner")])]
    write_frames(Path("Test/Test001"), pictures[:20], "{:03}.tif")
    write_frames(Path("Test/Test002"), pictures, "{:03}.tif")
    write_frames(Path("Test/Test002_gt"), pictures[:3], "{:03}.bmp")
    entry = "TestVideoFile{end+1}.gt_frame"
    Path("Test/UCSDped1.m").write_text(f"{entry} = [];\n{entry} = [31:71];")

    [figures] = command(
        "evaluate", walkway_model, "Test", "--labels", "Test/UCSDped1.m", "--json"
    ).lines

    assert (figures["videos"], figures["frames"], figures["anomalous_frames"]) == (2, 100, 41)
    assert [(f["video"], f["first_frame"]) for f in figures["findings"]] == [("Test002", 30)]


def test_progress_moves_within_one_long_video(evaluate):
    Path("test", MARKUP).unlink()

    assert " 50%  Scoring" in evaluate("").err
