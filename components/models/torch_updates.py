"""Training torch modules under Thinc, without the leak in its shim and with a quicker Adam.

After each update the shim rebinds a parameter to a view of its own data. Every view keeps the one
before it alive, which costs 840 bytes a tensor a step.
"""

from functools import partial
from typing import Any, TypeVar

import torch
from thinc.api import Model, Optimizer, PyTorchShim, xp2torch
from torch.optim.adam import adam

AnyModel = TypeVar("AnyModel", bound=Model[Any, Any])


def updated_in_place(model: AnyModel) -> AnyModel:
    for layer in model.walk():
        for shim in layer.shims:
            if isinstance(shim, PyTorchShim):
                shim.finish_update = partial(_finish_update, shim)  # type: ignore[method-assign]
    return model


def _finish_update(shim: PyTorchShim, optimizer: Optimizer) -> None:
    if shim.device.type == "cpu" and _is_plain_adam(optimizer):
        for name, parameter in shim._model.named_parameters():
            _fused_adam(optimizer, (shim.id, name), parameter)
        return
    before = [(parameter, parameter.data) for parameter in shim._model.parameters()]
    type(shim).finish_update(shim, optimizer)
    for parameter, data in before:
        # If the optimiser made a new array, that is no view, and is kept.
        if parameter.data_ptr() == data.data_ptr():
            parameter.data = data


def _is_plain_adam(optimizer: Optimizer) -> bool:
    if type(optimizer) is not Optimizer or optimizer.averages is not None:
        return False
    has_extras = optimizer.L2 or optimizer.grad_clip or optimizer.use_radam
    return bool(optimizer.b1 and optimizer.b2 and not has_extras)


def _fused_adam(optimizer: Optimizer, key: tuple[int, str], parameter: torch.Tensor) -> None:
    """Thinc's step, on its own state, in one pass of torch's kernel."""
    if parameter.grad is None:
        return
    if key not in optimizer.mom1:
        optimizer.mom1[key], optimizer.mom2[key] = torch.zeros(2, parameter.numel()).numpy()
    done = optimizer.nr_update[key]
    adam(
        [parameter.data.view(-1)],
        [parameter.grad.reshape(-1)],
        [xp2torch(optimizer.mom1[key])],
        [xp2torch(optimizer.mom2[key])],
        [],
        [torch.tensor(float(done))],
        fused=True,
        amsgrad=False,
        beta1=optimizer.b1,
        beta2=optimizer.b2,
        lr=optimizer.learn_rate,
        weight_decay=0.0,
        # Thinc adds epsilon before it corrects the bias, and torch after.
        eps=optimizer.eps / (1 - optimizer.b2 ** (done + 1)) ** 0.5,
        maximize=False,
    )
    optimizer.nr_update[key], parameter.grad = done + 1, None
