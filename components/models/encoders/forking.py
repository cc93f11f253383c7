"""Keeps torch usable in the workers that `nlp.pipe(n_process=...)` forks."""

import os
from functools import cache

import torch


@cache
def use_one_thread_after_fork() -> None:
    """OpenMP's threads do not survive a fork, and a worker would wait for them for ever."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
