"""Lets the server's jobs hold the turn in slices, so that a long one holds up no other.

A job pauses only at `give_way`, where no parser's memory zone is open. All its Docs must be made
in a memory zone of their pipeline, since any job may be the one to end that zone.
"""

from collections import deque
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from threading import Condition, Event
from time import monotonic
from typing import TypeVar

from .turns import TURN

T = TypeVar("T")

_SLICE_SECONDS = 0.25


class Abandoned(BaseException):
    """Ends a job whose result nobody waits for. It is no Exception, so no input is blamed."""


@dataclass(eq=False)
class _Job:
    abandoned: Event
    since: float = 0.0


_QUEUE: deque[_Job] = deque()
_CHANGED = Condition(TURN)
_OWN: ContextVar[_Job | None] = ContextVar("job", default=None)


def in_slices(work: Callable[[], T], abandoned: Event) -> T:
    job = _Job(abandoned)
    _QUEUE.append(job)
    with _CHANGED:
        token = _OWN.set(job)
        try:
            _wait(job)
            return work()
        finally:
            _OWN.reset(token)
            _QUEUE.remove(job)
            _CHANGED.notify_all()


def give_way() -> None:
    """Let the other jobs have a slice, if this one has had its own. Outside a job, nothing."""
    if (job := _OWN.get()) and monotonic() - job.since > _SLICE_SECONDS:
        _QUEUE.append(_QUEUE.popleft())
        _CHANGED.notify_all()
        _wait(job)


def _wait(job: _Job) -> None:
    _CHANGED.wait_for(lambda: _QUEUE[0] is job)
    job.since = monotonic()
    if job.abandoned.is_set():
        raise Abandoned
