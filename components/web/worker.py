"""One thread runs the pipeline, and requests wait for it in a queue of bounded length."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from fastapi import HTTPException
from starlette.types import Receive

T = TypeVar("T")

MAX_WAITING = 32
_CLIENT_CLOSED_REQUEST = 499


class Worker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pipeline")
        self._waiting = 0  # Only the event loop touches it.

    async def run(self, job: Callable[[], T], receive: Receive) -> T:
        """`receive` is the request's. If its client goes before `job` starts, it never does."""
        if self._waiting >= MAX_WAITING:
            detail = f"busy: {MAX_WAITING} requests are already waiting, so try again shortly"
            raise HTTPException(503, detail, {"Retry-After": "1"})
        self._waiting += 1
        result = asyncio.wrap_future(self._thread.submit(job))
        gone = asyncio.create_task(_disconnection(receive))
        try:
            either: list[asyncio.Future[Any]] = [result, gone]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not result.done():
                raise HTTPException(_CLIENT_CLOSED_REQUEST, "the client has gone")
            return result.result()
        finally:
            self._waiting -= 1
            result.cancel()
            gone.cancel()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
