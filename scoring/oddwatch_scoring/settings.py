"""Every setting of a model. The field defaults are the `default` preset."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, model_validator

from oddwatch_scoring.tuning import Polygon

CLIP_FRAMES = 16
NORM_GROUPS = 8

Network = Literal["memae", "smams"]
Preset = Literal["default", "reference"]
NETWORKS: tuple[Network, ...] = ("memae", "smams")


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class MemorySettings(Section):
    enabled: bool = Field(default=True, description="Whether features pass through the memory.")
    slots: int = Field(default=100, ge=2, description="N, the number of normal patterns kept.")
    temperature: float = Field(default=0.1, gt=0, description="τ, which divides the similarity.")
    shrinkage: float | None = Field(
        default=None, ge=0, lt=1, description="λ: weights up to this become 0. Unset means 1/N."
    )
    entropy_weight: float = Field(
        default=2e-4, ge=0, description="The share of the weights' entropy in the loss."
    )


class TrainingSettings(Section):
    steps: int = Field(default=600, ge=0, description="Optimiser steps. 0 trains nothing.")
    batch_size: PositiveInt = Field(default=4, description="Clips or cubes in a step.")
    optimiser: Literal["adamw", "adam", "sgd"] = Field(
        default="adamw", description="The optimiser."
    )
    learning_rate: float = Field(default=1e-2, gt=0, description="The peak of the learning rate.")
    weight_decay: float = Field(default=0.01, ge=0, description="The optimiser's weight decay.")
    distorted_share: float = Field(
        default=0.5,
        ge=0,
        le=1,
        description="The share of inputs that are made odd, but must be rebuilt as they were.",
    )


class NetworkSettings(Section):
    error: Literal["local", "mean"] = Field(
        default="local",
        description="ℓ: the worst local error, judged by place, or the plain mean squared error.",
    )
    memory: MemorySettings = MemorySettings()
    training: TrainingSettings = TrainingSettings()


Side = Annotated[int, Field(ge=8, le=512, multiple_of=8)]
Channels = Annotated[int, Field(gt=0, multiple_of=NORM_GROUPS)]


class MemAESettings(NetworkSettings):
    signal: Literal["motion", "pixels"] = Field(
        default="motion", description="What the network rebuilds."
    )
    size: tuple[Side, Side] = Field(default=(48, 32), description="The input's width and height.")
    channels: tuple[Channels, Channels, Channels, Channels] = Field(
        default=(8, 16, 32, 16), description="Of the four encoder layers; the last is a query's."
    )


class SMAMSSettings(NetworkSettings):
    signal: Literal["objects", "pixels"] = Field(
        default="objects",
        description="What a cube holds: an object's shape, pace and stay, or grey pixels.",
    )
    cube_size: PositiveInt = Field(default=16, description="A cube's width and height.")
    cube_frames: int = Field(default=5, ge=1, le=CLIP_FRAMES, description="T, a cube's frames.")
    patch_size: PositiveInt = Field(default=8, description="A patch's width and height.")
    interleaved: bool = Field(
        default=True,
        description="Whether a patch takes every nth pixel of a frame, and not one tile of it.",
    )
    frame_step: int = Field(
        default=4, ge=1, le=CLIP_FRAMES, description="Cubes are cut from every nth analysed frame."
    )
    max_cubes: PositiveInt = Field(default=16, description="The most cubes cut from one frame.")
    mask_ratio: float = Field(default=0.9, gt=0, lt=1, description="The share of patches hidden.")
    width: PositiveInt = Field(default=48, description="The length of a token.")
    heads: PositiveInt = Field(default=2, description="Attention heads.")
    memory_rows: PositiveInt = Field(
        default=16, description="Learned keys and values in each encoder block."
    )
    skips: tuple[Literal[1, 2, 3], ...] = Field(
        default=(3,), description="The encoder depths whose features also go round the memories."
    )
    decoder_blocks: PositiveInt = Field(default=1, description="Blocks in the decoder.")
    training: TrainingSettings = TrainingSettings(steps=3000, batch_size=64, learning_rate=3e-3)

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        if self.cube_size % self.patch_size:
            raise ValueError("cube_size must be a multiple of patch_size")
        if self.width % self.heads:
            raise ValueError("width must be a multiple of heads")
        if self.patches < 2:
            raise ValueError("a cube needs at least two patches, one to show and one to hide")
        return self

    @property
    def channels(self) -> int:
        return 3 if self.signal == "objects" else 1

    @property
    def patches(self) -> int:
        return self.cube_frames * (self.cube_size // self.patch_size) ** 2

    @property
    def visible_patches(self) -> int:
        return min(max(1, round(self.patches * (1 - self.mask_ratio))), self.patches - 1)


class EventSettings(Section):
    min_seconds: float = Field(
        default=1.0, ge=0, description="How long scores stay high before an event opens."
    )
    dip_seconds: float = Field(
        default=2.0, ge=0, description="How long scores may stay low inside one event."
    )


class Settings(Section):
    rate: float = Field(default=10, gt=0, le=60, description="Analysed frames a second, at most.")
    pixels: int = Field(
        default=38_000, ge=4096, le=1_000_000, description="The area that pictures are scaled to."
    )
    smoothing_seconds: float = Field(
        default=1.0, ge=0, le=10, description="ℓ is averaged this far either way, within reach."
    )
    background_seconds: float = Field(
        default=180, gt=0, description="What has stayed this long becomes background."
    )
    held_out_share: float = Field(
        default=0.2, gt=0, le=0.5, description="The share of video kept out of training."
    )
    max_minutes: float = Field(
        default=30, ge=1, description="Longer normal video is sampled down to this much."
    )
    ignore: tuple[Polygon, ...] = Field(default=(), description="Areas that are never judged.")
    events: EventSettings = EventSettings()
    memae: MemAESettings = MemAESettings()
    smams: SMAMSSettings = SMAMSSettings()

    @property
    def only_pixels(self) -> bool:
        """Whether the networks are shown plain pixels, and so are judged by themselves."""
        return self.memae.signal == self.smams.signal == "pixels"

    def of(self, network: Network) -> MemAESettings | SMAMSSettings:
        return self.memae if network == "memae" else self.smams


_REFERENCE = Settings(
    smoothing_seconds=0,
    memae=MemAESettings(
        signal="pixels",
        error="mean",
        size=(128, 128),
        channels=(16, 32, 64, 16),
        memory=MemorySettings(slots=2000, temperature=1),
        training=TrainingSettings(steps=1000, batch_size=2, learning_rate=1e-3, distorted_share=0),
    ),
    smams=SMAMSSettings(
        signal="pixels",
        error="mean",
        cube_size=32,
        interleaved=False,
        frame_step=1,
        width=128,
        heads=4,
        decoder_blocks=3,
        training=TrainingSettings(steps=1000, batch_size=16, learning_rate=1e-3, distorted_share=0),
    ),
)


def preset_values(preset: Preset) -> dict[str, Any]:
    return {"default": Settings(), "reference": _REFERENCE}[preset].model_dump(mode="json")
