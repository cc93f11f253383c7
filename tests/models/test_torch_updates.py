import gc

import numpy as np
import pytest
import torch
from thinc.api import Adam, PyTorchWrapper

from spacy_epr.models.torch_updates import updated_in_place

INPUTS = np.arange(6, dtype=np.float32).reshape(2, 3)


def linear():
    torch.manual_seed(0)
    return PyTorchWrapper(torch.nn.Linear(3, 2))


def live_arrays():
    gc.collect()
    return sum(type(each) is torch.Tensor for each in gc.get_objects())


def train(model, steps, **settings):
    """The weights, and how many more tensors are alive after the steps."""
    optimizer, before = Adam(0.01, **settings), live_arrays()
    for _ in range(steps):
        outputs, backprop = model.begin_update(INPUTS)
        backprop(outputs)
        model.finish_update(optimizer)
    return model.shims[0]._model.weight, live_arrays() - before


def test_the_weights_are_thincs_and_no_tensor_outlives_its_step():
    expected, leaked = train(linear(), 100)
    weights, kept = train(updated_in_place(linear()), 100)
    assert torch.equal(weights, expected)
    # If this fails, Thinc no longer leaks and `updated_in_place` can go.
    assert leaked >= 100
    assert kept < 10


@pytest.mark.parametrize("eps", [1e-8, 0.5])
def test_the_fused_step_of_plain_adam_is_thincs(eps):
    plain = {"L2": 0.0, "grad_clip": 0.0, "use_averages": False, "eps": eps}
    expected, _ = train(linear(), 30, **plain)
    weights, kept = train(updated_in_place(linear()), 30, **plain)
    assert weights.grad is None, "Thinc's own step was taken"
    torch.testing.assert_close(weights, expected)
    assert kept < 10
