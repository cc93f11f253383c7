"""Training torch modules under Thinc without the leak in its shim.

After each update the shim rebinds a parameter to a view of its own data. Every view keeps the one
before it alive, which costs 840 bytes a tensor a step.
"""

from functools import partial
from typing import Any, TypeVar

from thinc.api import Model, Optimizer, PyTorchShim

AnyModel = TypeVar("AnyModel", bound=Model[Any, Any])


def updated_in_place(model: AnyModel) -> AnyModel:
    for layer in model.walk():
        for shim in layer.shims:
            if isinstance(shim, PyTorchShim):
                shim.finish_update = partial(_finish_update, shim)  # type: ignore[method-assign]
    return model


def _finish_update(shim: PyTorchShim, optimizer: Optimizer) -> None:
    before = [(parameter, parameter.data) for parameter in shim._model.parameters()]
    type(shim).finish_update(shim, optimizer)
    for parameter, data in before:
        # If the optimiser made a new array, that is no view, and is kept.
        if parameter.data_ptr() == data.data_ptr():
            parameter.data = data
