import shutil

import numpy as np
import onnx
import pytest
import safetensors.torch

import oddwatch
from oddwatch_export.parity import check_parity
from oddwatch_models.training import build
from oddwatch_scoring.errors import ModelError
from oddwatch_scoring.settings import MemAESettings


@pytest.mark.parametrize(("network", "memories"), [("memae", 1), ("smams", 3)])
def test_the_memory_is_in_the_graph_as_standard_operators(walkway_model, network, memories):
    graph = onnx.load(walkway_model / f"{network}.onnx")
    onnx.checker.check_model(graph, full_check=True)
    assert {node.domain for node in graph.graph.node} == {""}
    assert not graph.functions
    makers = {output: node for node in graph.graph.node for output in node.output}
    shrinks = [node for node in graph.graph.node if node.op_type == "ThresholdedRelu"]
    assert len(shrinks) == memories
    for shrink in shrinks:
        softmax = makers[shrink.input[0]]
        assert (softmax.op_type, makers[softmax.input[0]].op_type) == ("Softmax", "MatMul")


def test_a_graph_names_no_folder_of_the_machine_that_made_it(walkway_model):
    assert b"site-packages" not in (walkway_model / "smams.onnx").read_bytes()


def test_a_graph_that_disagrees_with_its_network_is_refused(walkway_model):
    network = build(MemAESettings())
    network.load_state_dict(safetensors.torch.load_file(walkway_model / "memae.safetensors"))
    graph = (walkway_model / "memae.onnx").read_bytes()
    inputs = np.random.default_rng(0).random((3, 16, 1, 32, 48), np.float32)
    assert check_parity(network, graph, inputs) < 0.05
    network.memory.floor = 0
    with pytest.raises(ModelError, match="disagrees with PyTorch"):
        check_parity(network, graph, inputs)


def test_export_mends_a_damaged_graph_and_keeps_the_scores(walkway_model, walkway_odd, tmp_path):
    folder = shutil.copytree(walkway_model, tmp_path / "model")
    (folder / "smams.onnx").write_bytes(b"cut")
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(ModelError, match=r"smams\.onnx is not as written.*oddwatch export"):
        oddwatch.load(folder)

    assert set(oddwatch.export(folder)) == {"memae", "smams"}

    assert (folder / "notes.txt").read_text() == "mine"
    mended, original = (
        list(oddwatch.load(it).score(walkway_odd)) for it in (folder, walkway_model)
    )
    assert mended == original
