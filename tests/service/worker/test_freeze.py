import av
import pytest

from oddwatch_service.worker.freeze import FreezeDetector
from tests.support.needs import real_data


@pytest.mark.parametrize("name", ["room", "bottles", "car-park"])
def test_a_real_quiet_scene_is_never_frozen_until_its_picture_repeats(name):
    detector = FreezeDetector(after_seconds=0)
    with av.open(str(real_data(f"footage/{name}.mp4"))) as container:
        container.streams.video[0].codec_context.skip_frame = "NONKEY"
        for frame in container.decode(video=0):
            assert not detector.is_frozen(frame, frame.time)

    assert detector.is_frozen(frame, frame.time + 2)
