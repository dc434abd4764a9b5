"""Train a network on samples of normal video."""

import math
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss

from oddwatch_models.distortions import distort_clips, distort_cubes
from oddwatch_models.memae import MemAE
from oddwatch_models.memory import entropy
from oddwatch_models.smams import SMAMS
from oddwatch_scoring.arrays import Bytes
from oddwatch_scoring.errors import ModelError
from oddwatch_scoring.settings import MemAESettings, SMAMSSettings, TrainingSettings
from oddwatch_scoring.signals import as_input, cube_focus

WARM_UP_SHARE = 0.05


def build(settings: MemAESettings | SMAMSSettings) -> MemAE | SMAMS:
    return MemAE(settings) if isinstance(settings, MemAESettings) else SMAMS(settings)


def train(
    network: MemAE | SMAMS,
    samples: Bytes,
    settings: MemAESettings | SMAMSSettings,
    progress: Callable[[float], None],
) -> None:
    """Train in place, on a GPU if there is one. The network ends on the CPU, ready to export."""
    training = settings.training
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network.to(device).train()
    optimiser = _optimiser(network, training)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: _rate(step, training))
    for step in range(training.steps):
        chosen = torch.randint(len(samples), (training.batch_size,)).numpy()
        odd, target = _pair(torch.from_numpy(as_input(samples[chosen], settings)), settings)
        loss, queries = _loss(network, odd.to(device), target.to(device), settings)
        if not loss.isfinite():
            raise ModelError("Training diverged. Lower training.learning_rate in the settings.")
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        if isinstance(network, SMAMS):
            network.absorb(queries)
        progress((step + 1) / training.steps)
    network.cpu().eval()


def _pair(batch: Tensor, settings: MemAESettings | SMAMSSettings) -> tuple[Tensor, Tensor]:
    share = settings.training.distorted_share
    if settings.signal == "pixels" or not share:
        return batch, batch
    return (distort_clips if settings.signal == "motion" else distort_cubes)(batch, share)


def _loss(
    network: MemAE | SMAMS, odd: Tensor, target: Tensor, settings: MemAESettings | SMAMSSettings
) -> tuple[Tensor, Tensor]:
    """The loss, and the memories' queries for the inputs that were left normal."""
    if isinstance(settings, MemAESettings):
        rebuilt, weights = network(odd)
        error = mse_loss(rebuilt, target)
        return error + settings.memory.entropy_weight * entropy(weights), odd[:0]
    order = torch.rand(len(odd), settings.patches, device=odd.device).argsort(-1)
    rebuilt, hidden, weights, queries = network(odd, order[:, : settings.visible_patches])
    counted = hidden * torch.from_numpy(cube_focus(settings)).to(odd.device)
    error = (((rebuilt - target) ** 2).mean(2, keepdim=True) * counted).sum() / counted.sum()
    entropies = sum(entropy(depth) for depth in weights.unbind(1))
    normal = (odd == target).flatten(1).all(1)
    return error + settings.memory.entropy_weight * entropies, queries.detach()[normal]


def _optimiser(network: nn.Module, training: TrainingSettings) -> torch.optim.Optimizer:
    parameters, rate, decay = network.parameters(), training.learning_rate, training.weight_decay
    if training.optimiser == "sgd":
        return torch.optim.SGD(parameters, rate, momentum=0.9, weight_decay=decay)
    adam = torch.optim.AdamW if training.optimiser == "adamw" else torch.optim.Adam
    return adam(parameters, rate, weight_decay=decay, fused=True)


def _rate(step: int, training: TrainingSettings) -> float:
    """A short rise, then half a cosine."""
    done = (step + 1) / (training.steps + 1)
    return min(done / WARM_UP_SHARE, (1 + math.cos(math.pi * done)) / 2)
