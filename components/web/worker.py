"""The queue in which the server's requests wait, and the threads that carry them out."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event
from typing import Any, TypeVar, cast

from fastapi import HTTPException
from starlette.types import Receive

from ..models.time_sharing import Abandoned, in_slices

T = TypeVar("T")

MAX_WAITING = 32
# Each job that has started holds its source's index in memory.
_MAX_STARTED = 8
_CLIENT_CLOSED_REQUEST = 499


class Worker:
    """Jobs that use a pipeline share the cores in slices. Others run one at a time."""

    def __init__(self, uses_pipeline: bool = True) -> None:
        self._uses_pipeline = uses_pipeline
        self._threads = ThreadPoolExecutor(_MAX_STARTED if uses_pipeline else 1)
        self._waiting = 0  # Only the event loop touches it.

    async def run(self, job: Callable[[], T], receive: Receive) -> T:
        """`receive` is the request's. If its client goes, `job` gets no further slice."""
        if self._waiting >= MAX_WAITING:
            detail = f"busy: {MAX_WAITING} requests are already waiting, so try again shortly"
            raise HTTPException(503, detail, {"Retry-After": "1"})
        self._waiting += 1
        abandoned = Event()
        result = asyncio.wrap_future(self._threads.submit(self._carry_out, job, abandoned))
        gone = asyncio.create_task(_disconnection(receive))
        try:
            either: list[asyncio.Future[Any]] = [result, gone]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not result.done():
                raise HTTPException(_CLIENT_CLOSED_REQUEST, "the client has gone")
            return cast(T, result.result())
        finally:
            self._waiting -= 1
            abandoned.set()
            result.cancel()
            gone.cancel()

    def _carry_out(self, job: Callable[[], T], abandoned: Event) -> T | None:
        with suppress(Abandoned):
            return in_slices(job, abandoned) if self._uses_pipeline else job()
        return None


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
