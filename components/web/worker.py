"""A pipeline is not thread-safe, so one thread runs it and requests take turns."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fastapi import HTTPException

T = TypeVar("T")

MAX_WAITING = 32


class Worker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pipeline")
        self._waiting = 0  # Only the event loop touches it.

    async def run(self, job: Callable[[], T]) -> T:
        if self._waiting >= MAX_WAITING:
            detail = f"busy: {MAX_WAITING} requests are already waiting, so try again shortly"
            raise HTTPException(503, detail, {"Retry-After": "1"})
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(job))
        finally:
            self._waiting -= 1
