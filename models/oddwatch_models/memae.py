"""MemAE (Gong and others, ICCV 2019): a 3-D convolutional autoencoder around one memory."""

import torch
from torch import Tensor, nn

from oddwatch_models.memory import Memory
from oddwatch_scoring.settings import NORM_GROUPS, MemAESettings

Stride = tuple[int, int, int]
SPACE: Stride = (1, 2, 2)
SPACE_AND_TIME: Stride = (2, 2, 2)


class MemAE(nn.Module):
    def __init__(self, settings: MemAESettings) -> None:
        super().__init__()
        self.settings = settings
        narrow, middle, wide, query = settings.channels
        self.encoder = nn.Sequential(
            *_activated(_down(1, narrow, SPACE)),
            *_activated(_down(narrow, middle, SPACE_AND_TIME)),
            *_activated(_down(middle, wide, SPACE_AND_TIME)),
            *_activated(_down(wide, query, (1, 1, 1))),
        )
        self.memory = Memory(query, settings.memory)
        self.decoder = nn.Sequential(
            *_activated(_up(query, middle, SPACE_AND_TIME)),
            *_activated(_up(middle, narrow, SPACE_AND_TIME)),
            _up(narrow, 1, SPACE),
            nn.Tanh(),
        )
        if settings.signal == "motion":
            # Most of a clip is still. From a random start, training only ever learns to be silent.
            for parameter in self.decoder[-2].parameters():
                nn.init.zeros_(parameter)

    def forward(self, clips: Tensor) -> tuple[Tensor, Tensor]:
        """Clips (batch, 16, 1, h, w) give the rebuilt clips and weights (batch, queries, slots)."""
        recall = self.memory(self.encode(clips))
        return self.decode(recall.features), recall.weights

    def encode(self, clips: Tensor) -> Tensor:
        encoded: Tensor = self.encoder(clips.transpose(1, 2))  # (batch, query, 4, h / 8, w / 8)
        return encoded.flatten(2).transpose(1, 2)

    def decode(self, features: Tensor) -> Tensor:
        width, height = self.settings.size
        grid = torch.unflatten(features.transpose(1, 2), 2, (-1, height // 8, width // 8))
        rebuilt: Tensor = self.decoder(grid)
        return rebuilt.transpose(1, 2)


def _down(inputs: int, outputs: int, stride: Stride) -> nn.Conv3d:
    return nn.Conv3d(inputs, outputs, 3, stride, padding=1)


def _up(inputs: int, outputs: int, stride: Stride) -> nn.ConvTranspose3d:
    time, height, width = stride
    return nn.ConvTranspose3d(
        inputs, outputs, 3, stride, padding=1, output_padding=(time - 1, height - 1, width - 1)
    )


def _activated(layer: nn.Conv3d | nn.ConvTranspose3d) -> list[nn.Module]:
    return [layer, nn.GroupNorm(NORM_GROUPS, layer.out_channels), nn.LeakyReLU(0.01)]
