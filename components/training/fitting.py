"""The loop that trains every plain torch part. spaCy's own trains the components."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from torch import Tensor
from torch.optim import Optimizer
from torch.optim.lr_scheduler import LinearLR

Batch = TypeVar("Batch")


def fit(optimizer: Optimizer, batches: Sequence[Batch], loss: Callable[[Batch], Tensor]) -> None:
    """Take a step on each batch, with a learning rate that falls linearly to zero."""
    schedule = LinearLR(optimizer, 1, 0, len(batches))
    for batch in batches:
        optimizer.zero_grad()
        loss(batch).backward()
        optimizer.step()
        schedule.step()
