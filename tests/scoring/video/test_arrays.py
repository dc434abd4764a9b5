import numpy as np
import pytest

from oddwatch_scoring.errors import VideoError
from oddwatch_scoring.video import open_video
from tests.support.videos import drifting, greys

COLOUR = np.array(drifting(5))
GREY = COLOUR[..., 0]


@pytest.mark.parametrize(
    "frames",
    [
        pytest.param(GREY, id="one grey array"),
        pytest.param(list(COLOUR), id="a list of colour frames"),
        pytest.param(GREY[..., None], id="one channel"),
        pytest.param(np.stack([GREY] * 4, -1), id="with alpha"),
        pytest.param(COLOUR / 255, id="floats from 0 to 1"),
        pytest.param(GREY.astype(np.float32), id="floats from 0 to 255"),
        pytest.param(GREY.astype(np.int64), id="wide integers"),
        pytest.param(GREY.astype(np.uint16) * 257, id="the whole range of 16 bits"),
        pytest.param(np.asfortranarray(COLOUR), id="not contiguous"),
    ],
)
def test_frames_in_any_usual_form_give_the_same_picture(frames):
    assert np.array_equal(greys(frames), GREY)


def test_a_dark_frame_does_not_change_the_scale_of_floats():
    frames = [np.full((8, 8), level, np.float32) for level in (200, 1)]

    assert greys(frames)[:, 0, 0].tolist() == [200, 1]


def test_a_producer_may_reuse_its_buffer():
    def produce():
        buffer = np.empty_like(GREY[0])
        for picture in GREY:
            buffer[:] = picture
            yield buffer

    frames = list(open_video(produce()).frames())

    assert np.array_equal([frame.grey(frame.size) for frame in frames], GREY)


@pytest.mark.parametrize(
    ("frames", "cause"),
    [
        pytest.param([], "no frame", id="none"),
        pytest.param(GREY[0], "shape", id="one grey frame"),
        pytest.param(COLOUR[0], "put it in a list", id="one colour frame"),
        pytest.param(COLOUR.transpose(0, 3, 1, 2), "shape", id="channels first"),
        pytest.param(GREY / 127.5 - 1, "between 0 and 1", id="from -1 to 1"),
        pytest.param(GREY * np.nan, "nan", id="not a number"),
        pytest.param(["a.mp4", "b.mp4"], "shape", id="paths"),
    ],
)
def test_what_is_no_series_of_frames_is_refused(frames, cause):
    with pytest.raises(VideoError, match=cause):
        greys(frames)


def test_a_used_up_iterator_is_not_taken_for_an_empty_video():
    video = open_video(iter(GREY))
    greys(video)

    with pytest.raises(VideoError, match="only once"):
        greys(video)
