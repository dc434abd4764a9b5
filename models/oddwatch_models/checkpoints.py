"""Save and load weights without running anything that a file holds."""

from collections.abc import Mapping
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor, nn

from oddwatch_scoring.errors import ModelError

STATE_KEYS = ("state_dict", "model_state_dict", "model")
"""Where training scripts commonly put the weights, beside the optimiser's state."""

Weights = dict[str, Tensor]


def weights_bytes(network: nn.Module) -> bytes:
    return safetensors.torch.save(network.state_dict())


def read_checkpoint(path: Path) -> Weights:
    try:
        if path.suffix.lower() == ".safetensors":
            content = safetensors.torch.load(path.read_bytes())
        else:
            with path.open("rb") as file:
                content = torch.load(file, map_location="cpu", weights_only=True)
    except OSError as error:
        raise ModelError(f"Can't read the checkpoint {path}: {error.strerror}.") from None
    except Exception:  # A file that is no checkpoint fails in any of a dozen ways.
        raise ModelError(
            f"{path} is not a checkpoint of plain tensors. Loading anything else could run code "
            "from it: save the network's state_dict(), with torch.save or as safetensors."
        ) from None
    if isinstance(content, Mapping):
        state = next((content[key] for key in STATE_KEYS if key in content), content)
        if isinstance(state, Mapping) and all(isinstance(it, Tensor) for it in state.values()):
            # DataParallel and torch.compile each put a prefix on every name.
            return {
                str(name).removeprefix("module.").removeprefix("_orig_mod."): tensor
                for name, tensor in state.items()
            }
    raise ModelError(f"{path} holds no state_dict, at its top or under {', '.join(STATE_KEYS)}.")


def misfit(network: nn.Module, weights: Weights) -> str | None:
    """Why these weights are not this network's, if they aren't."""
    expected = network.state_dict()
    for name, tensor in expected.items():
        if name not in weights:
            return f"it has no tensor {name}"
        if weights[name].shape != tensor.shape:
            return f"its {name} is {list(weights[name].shape)}, not {list(tensor.shape)}"
        if not weights[name].isfinite().all():
            return f"its {name} is not finite"
    extra = weights.keys() - expected.keys()
    return f"it has a tensor {min(extra)} too many" if extra else None
