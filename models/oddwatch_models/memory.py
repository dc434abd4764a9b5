"""The memory of normal patterns that both networks rebuild through."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, one_hot, threshold

from oddwatch_scoring.settings import MemorySettings

EPSILON = 1e-12


class Recall(NamedTuple):
    features: Tensor
    weights: Tensor


def entropy(weights: Tensor) -> Tensor:
    return -(weights * (weights + EPSILON).log()).sum(-1).mean()


class Memory(nn.Module):
    def __init__(self, width: int, settings: MemorySettings) -> None:
        super().__init__()
        # Existing MemAE checkpoints call the slots `memory.memory`.
        self.memory = nn.Parameter(torch.randn(settings.slots, width))
        self.enabled = settings.enabled
        self.temperature = settings.temperature
        self.floor = 1 / settings.slots if settings.shrinkage is None else settings.shrinkage

    def forward(self, queries: Tensor) -> Recall:
        weights = threshold(self._match(queries).softmax(-1), self.floor, 0.0)
        weights = weights / (weights.sum(-1, keepdim=True) + EPSILON)  # (batch, queries, slots)
        if not self.enabled:
            return Recall(queries, weights.detach())
        return Recall(weights @ self.memory, weights)

    @torch.no_grad()
    def absorb(self, queries: Tensor) -> None:
        """The update rule: each slot moves toward the queries whose nearest slot it is."""
        queries = normalize(queries.flatten(0, -2), dim=-1)  # (queries, width)
        match = self._match(queries)  # (queries, slots)
        share = match.softmax(0) * one_hot(match.argmax(-1), len(self.memory))
        average = (share / (share.sum(0) + EPSILON)).T @ queries
        self.memory.copy_(normalize(self.memory + average, dim=-1))

    def _match(self, queries: Tensor) -> Tensor:
        # τ divides the slots, not the product, which is far larger and can't be folded at export.
        return normalize(queries, dim=-1) @ (normalize(self.memory, dim=-1).T / self.temperature)
