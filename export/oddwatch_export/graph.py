"""Turn a network into an ONNX graph of standard operators."""

import logging
import warnings
from typing import Any

import torch
from onnxscript import opset18
from torch import nn

from oddwatch_models.memae import MemAE
from oddwatch_models.smams import SMAMS, FixedMask
from oddwatch_scoring.arrays import Floats

OPSET = 18


def as_scored(network: MemAE | SMAMS) -> tuple[nn.Module, str, list[str]]:
    """The module that a graph stands for, and the names of its input and outputs."""
    if isinstance(network, MemAE):
        return network.eval(), "clips", ["rebuilt", "weights"]
    return FixedMask(network).eval(), "cubes", ["rebuilt", "weights", "hidden"]


def to_onnx(network: MemAE | SMAMS, inputs: Floats) -> bytes:
    module, input_name, output_names = as_scored(network)
    # The exporter would take a batch of one for a constant.
    example = torch.zeros(2, *inputs.shape[1:])
    # It also warns of its own internals, and of torchvision, which nothing here uses.
    for name in ("torch.onnx", "onnx_ir"):
        logging.getLogger(name).setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module,
            (example,),
            input_names=[input_name],
            output_names=output_names,
            dynamic_shapes=[{0: "batch"}],
            opset_version=OPSET,
            custom_translation_table={torch.ops.aten.threshold.default: _shrink},
            verbose=False,
        )
    assert program is not None
    proto = program.model_proto
    # Each node comes with a stack trace, which names folders on the machine that exported it.
    for node in proto.graph.node:
        del node.metadata_props[:]
    return bytes(proto.SerializeToString())


def _shrink(weights: Any, floor: float, value: float) -> Any:
    """Hard shrinkage as one operator, in place of a comparison and a selection."""
    return opset18.ThresholdedRelu(weights, alpha=floor)
