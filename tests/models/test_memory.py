import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from oddwatch_models.memory import Memory, entropy
from oddwatch_scoring.settings import MemorySettings


def memory_of(slots, **settings):
    memory = Memory(len(slots[0]), MemorySettings(slots=len(slots), **settings))
    memory.memory.data = torch.tensor(slots, dtype=torch.float32)
    return memory


@given(st.integers(0, 1000), st.sampled_from([0.05, 0.1, 1.0]))
def test_a_read_follows_the_published_equations(seed, temperature):
    random = np.random.default_rng(seed)
    slots, query = random.normal(size=(12, 5)), random.normal(size=5)
    cosines = slots @ query / np.linalg.norm(slots, axis=1) / np.linalg.norm(query)
    weights = np.exp(cosines / temperature) / np.exp(cosines / temperature).sum()
    weights = np.maximum(weights - 1 / 12, 0) * weights / (np.abs(weights - 1 / 12) + 1e-12)
    weights /= weights.sum() + 1e-12

    recall = memory_of(slots, temperature=temperature)(torch.tensor(query).float()[None, None])

    assert recall.weights.detach()[0, 0].numpy() == pytest.approx(weights, abs=1e-4)
    assert recall.features.detach()[0, 0].numpy() == pytest.approx(weights @ slots, abs=1e-4)


def test_loss_and_gradients_stay_finite_when_every_weight_is_shrunk_away():
    memory = memory_of([[1, 0], [0, 1]], shrinkage=0.99, temperature=1)
    recall = memory(torch.ones(1, 1, 2))
    loss = recall.features.sum() + entropy(recall.weights)
    loss.backward()
    assert not recall.weights.any()
    assert loss.isfinite()
    assert memory.memory.grad.isfinite().all()


def test_the_update_rule_moves_a_slot_toward_its_own_queries_only():
    memory = memory_of([[1, 0], [-2, 0]], temperature=1)
    queries = np.array([[0.8, 0.6], [0.6, 0.8]])
    memory.absorb(torch.tensor(queries).float()[None])
    shares = np.exp([0.8, 0.6]) / np.exp([0.8, 0.6]).sum()
    moved = np.array([1, 0]) + shares @ queries
    expected = np.array([moved / np.linalg.norm(moved), [-1, 0]])
    assert memory.memory.detach().numpy() == pytest.approx(expected, abs=1e-5)


def test_an_idle_slot_is_given_to_queries_that_no_slot_matches():
    torch.manual_seed(0)
    memory = memory_of([[1, 0]] + [[0, -1]] * 7)
    queries = torch.tensor([[[1.0, 0], [0.1, 1]]])
    memory.revive(queries)
    assert memory(queries).weights.argmax(-1).tolist() == [[0, 1]]
    assert torch.cosine_similarity(memory.memory[1], queries[0, 1], dim=0) > 0.999
