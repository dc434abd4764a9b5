import numpy as np

from oddwatch.learning.footage import STRETCH_CLIPS, read_footage
from oddwatch_scoring.settings import Settings
from oddwatch_scoring.video import open_video


def test_long_video_is_sampled_down_and_keeps_its_rare_movement_and_its_rare_light(tmp_path):
    stretch = STRETCH_CLIPS * 16
    pictures = np.full((20 * stretch, 64, 64), 100, np.uint8)
    pictures[13 * stretch + 8 : 13 * stretch + 12, :32] = 200
    pictures[5 * stretch : 6 * stretch] = 20
    settings = Settings(pixels=4096, max_minutes=4.1)

    footage = read_footage(
        [open_video(pictures, fps=10)], [], settings, tmp_path, 0, lambda _: None
    )

    assert round(footage.seconds) == len(pictures) / 10
    assert len(footage.stretches) == len(list(tmp_path.iterdir())) == 4
    brightest = sorted(next(it.clips()).pictures.max() for it in footage.stretches)
    assert brightest == [20, 100, 100, 200]
    assert all(0.1 < len(it.held_out) / STRETCH_CLIPS < 0.35 for it in footage.stretches)
