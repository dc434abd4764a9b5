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


@pytest.mark.parametrize("clip", [1, 7, 16])
@pytest.mark.parametrize("fps", [2, 7.5, 10])
def test_whole_averages_do_not_depend_on_where_clips_are_cut(clip, fps):
    losses, times = np.random.default_rng(clip).uniform(1, 3, (1, 70)), np.arange(70) / fps
    smoother, found = Smoother(1), []
    for at in range(0, 70, clip):
        smoother.smooth(losses[:, at : at + clip], times[at : at + clip])
        found += list(smoother.whole(times[at : at + clip])[0])
    uncut, lag = Smoother(1).smooth(losses, times)[0], int(np.ceil(fps))
    assert found[lag:] == pytest.approx(uncut[:-lag])
