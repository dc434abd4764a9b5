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

    @torch.no_grad()
    def revive(self, queries: Tensor) -> None:
        """Move slots that are no query's nearest onto the queries that are matched worst."""
        queries = queries.flatten(0, -2)
        best, nearest = self._match(queries).max(-1)
        idle = torch.bincount(nearest, minlength=len(self.memory)) == 0
        idle &= idle.cumsum(0) <= len(self.memory) // 8
        need = (1 / self.temperature - best).clamp(min=EPSILON) ** 2
        chosen = torch.multinomial(need, len(self.memory), replacement=True)[idle]
        length = self.memory[nearest[chosen]].norm(dim=-1, keepdim=True)
        self.memory[idle] = normalize(queries[chosen], dim=-1) * length

    def _match(self, queries: Tensor) -> Tensor:
        # τ divides the slots, not the product, which is far larger and can't be folded at export.
        return normalize(queries, dim=-1) @ (normalize(self.memory, dim=-1).T / self.temperature)
