"""Threads take turns at our pipelines, and forked workers start with no turn taken.

A spaCy memory zone frees every string that was added while it was open, by any thread, and
pipelines share their encoders' caches. So there is one lock for the process, and it is re-entrant.
"""

import os
from functools import cache
from threading import RLock

import torch

TURN = RLock()


@cache
def prepare_for_forks() -> None:
    """A worker would wait for ever for OpenMP's threads, or for a turn that another thread had."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
        os.register_at_fork(
            before=TURN.acquire, after_in_parent=TURN.release, after_in_child=TURN.release
        )
