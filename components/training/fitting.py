"""The loop that trains every plain torch part. spaCy's own trains the components."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor
from torch.optim import Optimizer
from tqdm import trange

from ..doc.storage import check_format
from ..files.output import drafted

Batch = TypeVar("Batch")

_CHECKPOINT_FORMAT, _STEPS_A_CHECKPOINT = 1, 20


def fit(
    optimizer: Optimizer,
    batches: Sequence[Batch],
    loss: Callable[[Batch], Tensor],
    warm_up: int = 1,
    checkpoint: Path | None = None,
) -> None:
    """Take a step on each batch. The learning rate rises for `warm_up` steps, and falls to zero.

    A long run gives a `checkpoint` file: it shows its progress, and goes on from there if stopped.
    """
    (group,) = optimizer.param_groups
    rate, count = group["lr"], len(batches)
    done = _resume(optimizer, checkpoint) if checkpoint and checkpoint.exists() else 0
    for step in trange(done, count, desc="Training", unit="step", disable=not checkpoint):
        optimizer.param_groups[0]["lr"] = rate * min((step + 1) / warm_up, 1 - step / count)
        optimizer.zero_grad()
        loss(batches[step]).backward()
        optimizer.step()
        if checkpoint and ((step + 1) % _STEPS_A_CHECKPOINT == 0 or step + 1 == count):
            state = {"weights": group["params"], "optimizer": optimizer.state_dict()}
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            with drafted(checkpoint) as draft:
                torch.save(state | {"format": _CHECKPOINT_FORMAT, "steps": step + 1}, draft)


def _resume(optimizer: Optimizer, checkpoint: Path) -> int:
    saved = torch.load(checkpoint, weights_only=True)
    check_format(saved["format"], _CHECKPOINT_FORMAT, checkpoint)
    for weight, value in zip(optimizer.param_groups[0]["params"], saved["weights"], strict=True):
        weight.data.copy_(value)
    optimizer.load_state_dict(saved["optimizer"])
    return int(saved["steps"])
