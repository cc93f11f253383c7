"""Sharing the cores between an encoder, which releases the GIL, and the Python that waits on it."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from itertools import chain, islice
from typing import TypeVar

from spacy.util import minibatch
from threadpoolctl import ThreadpoolController

Job = TypeVar("Job")
Done = TypeVar("Done")

_JOBS_A_PART = 10
# Results wait in memory until the caller reaches them.
_PARTS_AHEAD = 4

_thread_pools = cache(ThreadpoolController)


@contextmanager
def without_helper_threads() -> Iterator[None]:
    """Idle BLAS and OpenMP threads spin on the cores that the encoder needs."""
    with _thread_pools().limit(limits=1):
        yield


def working_ahead(
    work: Callable[[Job], Done], jobs: Sequence[Job], cores: int
) -> Generator[tuple[list[Job], Callable[[], list[Done]]], None, None]:
    """The jobs in parts, each with a function that gives its results.

    The other cores work on this part and the next ones meanwhile. That function takes up jobs too,
    rather than wait. Close the iterator when you leave it early.
    """
    futures: dict[int, Future[Done]] = {}
    waiting: deque[int] = deque()

    def results(part: list[int]) -> list[Done]:
        while waiting and not all(futures[number].done() for number in part):
            number = waiting.popleft()
            if number in futures and futures[number].cancel():
                own = futures[number] = Future[Done]()
                try:
                    own.set_result(work(jobs[number]))
                except Exception as error:
                    own.set_exception(error)
        return [futures[number].result() for number in part]

    parts = list(minibatch(range(len(jobs)), max(_JOBS_A_PART, cores)))
    threads = ThreadPoolExecutor(cores - 1)
    try:
        for at, part in enumerate(parts):
            for number in chain.from_iterable(islice(parts, at, at + _PARTS_AHEAD)):
                if number not in futures:
                    futures[number] = threads.submit(work, jobs[number])
                    waiting.append(number)
            with without_helper_threads():
                yield [jobs[number] for number in part], partial(results, part)
            for number in part:
                del futures[number]
    finally:
        threads.shutdown(cancel_futures=True)
