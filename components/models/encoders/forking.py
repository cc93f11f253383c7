"""Keeps our models usable in forked workers, such as those of `nlp.pipe(n_process=...)`."""

import os
from functools import cache

import torch

from ...turns import TURN


@cache
def prepare_for_forks() -> None:
    """A worker would wait for ever for OpenMP's threads, or for a turn that another thread had."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
        os.register_at_fork(
            before=TURN.acquire, after_in_parent=TURN.release, after_in_child=TURN.release
        )
