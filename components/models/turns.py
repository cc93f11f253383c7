"""The lock that lets one thread at a time use our pipelines, and keeps forks safe.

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
    """Keep forked workers from waiting for ever on OpenMP's threads or on another thread's lock."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
        os.register_at_fork(
            before=TURN.acquire, after_in_parent=TURN.release, after_in_child=TURN.release
        )
