"""Threads take turns at our pipelines.

A spaCy memory zone frees every string that was added while it was open, by any thread, and
pipelines share their encoders' caches. So there is one lock for the process, and it is re-entrant.
"""

from threading import RLock

TURN = RLock()
