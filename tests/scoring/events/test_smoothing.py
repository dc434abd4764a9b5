import numpy as np
import pytest

from oddwatch_scoring.events.scores import Smoother


def smoothed(losses, seconds=1.0, clip=16):
    smoother, times = Smoother(seconds), np.arange(len(losses)) / 10
    pieces = (np.s_[at : at + clip] for at in range(0, len(losses), clip))
    return np.hstack([smoother.smooth(np.array([losses[it]]), times[it]) for it in pieces])[0]


def test_a_loss_is_not_lent_to_the_frames_before_and_after_its_cause():
    losses = np.repeat([0.0, 5, 0], [20, 40, 20])
    found = smoothed(losses, clip=80)
    assert not found[losses == 0].any()
    assert found[30:50] == pytest.approx(5)


@pytest.mark.parametrize("seed", range(5))
def test_smoothing_keeps_within_the_losses_and_none_leaves_them_alone(seed):
    losses = np.random.default_rng(seed).uniform(1, 3, 70)
    found = smoothed(losses)
    assert losses.min() <= found.min() < found.max() <= losses.max()
    assert found.std() < losses.std() / 1.5
    assert smoothed(losses, seconds=0) == pytest.approx(losses)
