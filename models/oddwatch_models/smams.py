"""SMAMS: a spatiotemporal masked autoencoder with several memories and skip connections."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot

from oddwatch_models.blocks import Block, embedding
from oddwatch_models.memory import Memory
from oddwatch_scoring.settings import SMAMSSettings

DEPTHS = 3


class Rebuilt(NamedTuple):
    patches: Tensor  # (batch, patches, values)
    hidden: Tensor  # (batch, patches, 1): 1 where the network had to guess
    weights: Tensor  # (batch, depths, visible + 1, slots)
    queries: Tensor  # (batch, depths, visible + 1, width)


class SMAMS(nn.Module):
    def __init__(self, settings: SMAMSSettings) -> None:
        super().__init__()
        self.settings = settings
        width, heads = settings.width, settings.heads
        patch_values = settings.channels * settings.patch_size**2
        # Along each side of a frame, which patch a pixel is in changes after this many pixels.
        self._run = 1 if settings.interleaved else settings.patch_size
        self._across = settings.cube_size // settings.patch_size
        self.project = nn.Linear(patch_values, width)
        self.summary_token = embedding(1, 1, width)
        self.positions = embedding(settings.patches, width)
        self.encoder = nn.ModuleList(
            Block(width, heads, settings.memory_rows) for _ in range(DEPTHS)
        )
        self.query_norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(DEPTHS))
        self.memories = nn.ModuleList(Memory(width, settings.memory) for _ in range(DEPTHS))
        self.merge = nn.Linear((DEPTHS + len(settings.skips)) * width, width)
        self.decoder_positions = embedding(settings.patches, width)
        self.decoder = nn.Sequential(
            *(Block(width, heads) for _ in range(settings.decoder_blocks)),
            nn.LayerNorm(width),
            nn.Linear(width, patch_values),
        )

    def forward(self, patches: Tensor, visible: Tensor) -> Rebuilt:
        """Rebuild a cube's patches from those whose indices are in `visible` (batch, visible)."""
        shown = one_hot(visible, self.settings.patches).float()  # (batch, visible, patches)
        queries = self._encode(shown @ patches, shown)
        recalls = [memory(query) for memory, query in zip(self.memories, queries, strict=True)]
        skipped = [queries[depth - 1] for depth in self.settings.skips]
        features = self.merge(torch.cat([*(it.features for it in recalls), *skipped], dim=-1))
        return Rebuilt(
            self._decode(features, shown),
            1 - shown.sum(1)[..., None],
            torch.stack([recall.weights for recall in recalls], dim=1),
            torch.stack(queries, dim=1),
        )

    def _encode(self, patches: Tensor, shown: Tensor) -> list[Tensor]:
        tokens = self.project(patches) + shown @ self.positions
        tokens = torch.cat([self.summary_token.expand(tokens.shape[0], -1, -1), tokens], dim=1)
        queries = []
        for block, norm in zip(self.encoder, self.query_norms, strict=True):
            tokens = block(tokens)
            queries.append(norm(tokens))
        return queries

    def _decode(self, features: Tensor, shown: Tensor) -> Tensor:
        # Every patch starts from the summary, so that one decoder block is enough to spread it.
        summary, seen = features[:, :1], features[:, 1:]
        patches: Tensor = self.decoder(
            summary + shown.transpose(1, 2) @ seen + self.decoder_positions
        )
        return patches

    # Patches are dealt by their row and then by their column. As one permutation of seven axes,
    # the same would take ONNX Runtime nearly as long as the whole network.
    def to_patches(self, cubes: Tensor) -> Tensor:
        frames, _, size, _ = cubes.shape[1:]
        rows = _swap(cubes.flatten(0, 1).flatten(1), -1, self._across, self._run * size)
        patches = _swap(rows.flatten(0, 1), -1, self._across, self._run)
        return patches.reshape(-1, frames * self._across**2, patches.shape[-1])

    def to_cubes(self, patches: Tensor) -> Tensor:
        across, size, values = self._across, self.settings.cube_size, patches.shape[-1]
        rows = _swap(patches.reshape(-1, across * values), across, -1, self._run)
        frames = _swap(rows.reshape(-1, across**2 * values), across, -1, self._run * size)
        channels = values // self.settings.patch_size**2
        return frames.reshape(-1, self.settings.cube_frames, channels, size, size)


def _swap(values: Tensor, outer: int, inner: int, run: int) -> Tensor:
    """(batch, outer × inner × run) becomes (batch, inner, outer × run)."""
    return torch.unflatten(values, 1, (outer, inner, run)).transpose(1, 2).flatten(2)


class FixedMask(nn.Module):
    """SMAMS as it scores: always shown the same patches, so that a clip always scores the same."""

    visible: Tensor

    def __init__(self, network: SMAMS) -> None:
        super().__init__()
        self.network = network
        self.register_buffer("visible", torch.tensor([_fixed_patches(network.settings)]))

    def forward(self, cubes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        network = self.network
        patches, hidden, weights, _ = network(network.to_patches(cubes), self.visible)
        hidden_pixels = hidden.expand(-1, -1, network.settings.patch_size**2)
        return network.to_cubes(patches), weights, network.to_cubes(hidden_pixels)


def _fixed_patches(settings: SMAMSSettings) -> list[int]:
    """A chequerboard, dealt out in pairs to the frames from the middle one on."""
    across, frames = settings.cube_size // settings.patch_size, settings.cube_frames
    places = sorted(range(across**2), key=lambda place: sum(divmod(place, across)) % 2)
    dealt = [
        (frames // 2 + rank // 2 + lap) % frames * across**2 + place
        for lap in range(frames)
        for rank, place in enumerate(places)
    ]
    return dealt[: settings.visible_patches]
