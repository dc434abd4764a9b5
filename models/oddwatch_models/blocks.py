"""The ViT block that SMAMS is built from."""

import torch
from torch import Tensor, nn


def embedding(*shape: int) -> nn.Parameter:
    return nn.Parameter(torch.randn(*shape) * 0.02)


class Block(nn.Module):
    """Attention and a feed-forward layer. Any memory rows join the keys and the values."""

    def __init__(self, width: int, heads: int, memory_rows: int = 0) -> None:
        super().__init__()
        self.heads = heads
        self.norm = nn.LayerNorm(width)
        self.project = nn.Linear(width, 3 * width)
        self.rows = embedding(1, memory_rows, 2 * width) if memory_rows else None
        self.merge = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, tokens: Tensor) -> Tensor:
        tokens = tokens + self.merge(self._attend(self.norm(tokens)))  # (batch, tokens, width)
        mixed: Tensor = tokens + self.feed_forward(tokens)
        return mixed

    def _attend(self, tokens: Tensor) -> Tensor:
        batch, _, width = tokens.shape
        queries, context = self.project(tokens).split([width, 2 * width], dim=-1)
        if self.rows is not None:
            context = torch.cat([context, self.rows.expand(batch, -1, -1)], dim=1)
        queries, keys, values = (
            part.unflatten(-1, (self.heads, -1)).transpose(1, 2)  # (batch, heads, tokens, depth)
            for part in (queries, *context.split(width, dim=-1))
        )
        attention = (queries @ keys.transpose(2, 3) * (width // self.heads) ** -0.5).softmax(-1)
        attended: Tensor = (attention @ values).transpose(1, 2).flatten(2)
        return attended
