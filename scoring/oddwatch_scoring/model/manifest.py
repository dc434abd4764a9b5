"""`manifest.json`: what a model is, how it was learned, and which files belong to it."""

import hashlib
import json
from datetime import datetime
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from oddwatch_scoring.errors import ModelError
from oddwatch_scoring.settings import NETWORKS, Network, Preset, Section, Settings

FORMAT_VERSION = 2
FEATURES_VERSION = 4
"""Raise it when a change to `features/` moves the scores of stored models."""

MANIFEST = "manifest.json"
CALIBRATION = "calibration.safetensors"

_FORMAT_1_NOTE = (
    "oddwatch 0.1.0 learned this model. Learn again, and it will also find someone who goes down "
    "or lingers, someone who stands where nobody does, and a standstill."
)


def graph_file(network: Network) -> str:
    return f"{network}.onnx"


def weights_file(network: Network) -> str:
    return f"{network}.safetensors"


MODEL_FILES = {MANIFEST, CALIBRATION, *map(graph_file, NETWORKS), *map(weights_file, NETWORKS)}


class Norm(Section):
    """μ and σ of a loss on normal video. A loss under `lowest` counts as that."""

    mean: float = 0
    deviation: float = 1
    lowest: float | None = None


class Norms(Section):
    parts: dict[Network, dict[str, Norm]]
    networks: dict[Network, Norm]
    combined: Norm
    signals: dict[str, Norm] = Field(default_factory=dict)
    """Of those that no network makes."""

    def of(self, network: Network | None, signal: str) -> Norm:
        return (self.parts[network] if network else self.signals)[signal]


class Summary(Section):
    seconds: float
    """How much normal video was read."""
    enough: bool
    still_scene: bool
    slot_use: dict[Network, float]
    """The share of memory slots that are the nearest one to some normal query."""
    notes: list[str]


class Manifest(BaseModel, frozen=True):
    format_version: int = FORMAT_VERSION
    learned_at: datetime
    preset: Preset
    seed: int
    picture_size: tuple[int, int]
    networks: tuple[Network, ...]
    signals: tuple[str, ...] = ()
    """Format 1 does not name them: it has those that its norms are for."""
    features_version: int = 1
    threshold: float
    summary: Summary
    norms: Norms
    settings: Settings
    checksums: dict[str, str]

    @property
    def id(self) -> str:
        """A hash of what the file holds, so that a setting added later changes no model's id."""
        return checksum(self._as_stored().model_dump_json(exclude_unset=True).encode())[:16]

    @property
    def scoring_files(self) -> list[str]:
        """Only exporting needs the weights."""
        return [CALIBRATION, *map(graph_file, self.networks)]

    def to_bytes(self) -> bytes:
        is_older = self.format_version < FORMAT_VERSION
        return self._as_stored().model_dump_json(indent=2, exclude_unset=is_older).encode()

    def with_notes(self, notes: list[str]) -> Self:
        return self.model_copy(update={"summary": self.summary.model_copy(update={"notes": notes})})

    def _as_stored(self) -> Self:
        return self.with_notes([note for note in self.summary.notes if note != _FORMAT_1_NOTE])

    def threshold_at(self, sensitivity: float) -> float:
        """Every 50 points of sensitivity halve the threshold."""
        return round(float(self.threshold * 2 ** (1 - sensitivity / 50)), 3)


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_manifest(folder: Path) -> Manifest:
    try:
        content = json.loads((folder / MANIFEST).read_bytes())
        if (
            content["format_version"] > FORMAT_VERSION
            or content.get("features_version", 1) > FEATURES_VERSION
        ):
            raise ModelError(f"A newer oddwatch wrote the model in {folder}. Upgrade to use it.")
        manifest = Manifest.model_validate(content)
        if manifest.format_version == 1 and not manifest.settings.only_pixels:
            return manifest.with_notes([*manifest.summary.notes, _FORMAT_1_NOTE])
        return manifest
    except (FileNotFoundError, NotADirectoryError):
        raise ModelError(
            f"There is no model in {folder}: it has no {MANIFEST}. `oddwatch learn` makes one."
        ) from None
    except OSError as error:
        raise ModelError(f"Can't read the model in {folder}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, ValidationError):
        raise _damaged(folder, MANIFEST) from None


def read_model_file(folder: Path, manifest: Manifest, name: str) -> bytes:
    try:
        content = (folder / name).read_bytes()
    except OSError as error:
        raise ModelError(f"Can't read {name} of the model in {folder}: {error.strerror}.") from None
    if checksum(content) != manifest.checksums.get(name):
        raise _damaged(folder, name)
    return content


def read_model_files(folder: Path, manifest: Manifest) -> dict[str, bytes]:
    """Every file of the model, each checked against its checksum."""
    weights = [name for name in map(weights_file, manifest.networks) if (folder / name).exists()]
    names = [*manifest.scoring_files, *weights]
    files = {name: read_model_file(folder, manifest, name) for name in names}
    return files | {MANIFEST: (folder / MANIFEST).read_bytes()}


def _damaged(folder: Path, name: str) -> ModelError:
    remedy = "Run `oddwatch export` on it" if name.endswith(".onnx") else "Learn it again"
    return ModelError(f"The model in {folder} is damaged: {name} is not as written. {remedy}.")
