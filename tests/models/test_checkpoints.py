import pytest
import torch

from oddwatch_models.checkpoints import read_checkpoint
from oddwatch_scoring.errors import ModelError

WEIGHTS = {"memory.memory": torch.arange(4.0)}


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(WEIGHTS, id="a state_dict"),
        pytest.param({"epoch": 3, "model_state_dict": WEIGHTS}, id="beside other state"),
        pytest.param(
            {"state_dict": {"module.memory.memory": torch.arange(4.0)}}, id="DataParallel"
        ),
    ],
)
def test_checkpoints_are_read_as_training_scripts_save_them(saved, tmp_path):
    torch.save(saved, tmp_path / "net.pt")
    assert read_checkpoint(tmp_path / "net.pt")["memory.memory"].tolist() == [0, 1, 2, 3]


def test_a_checkpoint_never_runs_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    torch.save({"state_dict": Trap()}, tmp_path / "net.pt")
    with pytest.raises(ModelError, match="plain tensors"):
        read_checkpoint(tmp_path / "net.pt")
    assert not (tmp_path / "ran").exists()
