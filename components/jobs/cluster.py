"""Judging rows on a Ray cluster, with one pipeline in each actor."""

import json
import logging
import os
import socket
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import chain, islice
from typing import Any
from urllib.parse import urlsplit

from .. import EprError, InputError
from .result_files import Judge, Outcome, as_record

WORKER_BYTES = 2_000_000_000


def cluster_judge(
    address: str, make_judge: Callable[[], Judge], workers: int | None, block_rows: int
) -> Judge:
    """A judge that runs on a Ray cluster, where each worker calls `make_judge` once.

    If a worker is killed, its block of rows is judged again.
    """
    if find_spec("ray") is None:
        raise InputError("--ray needs Ray: pip install 'spacy-epr[ray]'")
    host = None if address == "auto" else _reachable_host(address)
    # Ray reads these when it is imported. With auto-connect, a late call would start a cluster.
    os.environ["RAY_ENABLE_AUTO_CONNECT"] = "0"
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")  # Or each actor prints a false alarm.
    if host in ("127.0.0.1", "localhost", "::1"):
        # Or Ray would swap the address for this machine's own, which it finds by way of 8.8.8.8.
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    return partial(_judge_on_cluster, address, make_judge, workers, block_rows)


def _reachable_host(address: str) -> str:
    """The host of an address that answers. Ray itself would retry a dead one for minutes."""
    try:
        parts = urlsplit(f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not (host and port):
        raise InputError(
            f"--ray takes a running cluster's HOST:PORT, or auto, and got {address!r}. "
            "Start one with `ray start --head`, and run this command on one of its machines."
        )
    try:
        socket.create_connection((host, port), timeout=10).close()
    except OSError as error:
        raise InputError(f"no Ray cluster answers at {address}: {error}") from None
    return host


def _judge_on_cluster(
    address: str,
    make_judge: Callable[[], Judge],
    workers: int | None,
    block_rows: int,
    rows: Iterable[Any],
) -> Iterator[Outcome]:
    import ray
    from ray.exceptions import RayError

    rows = iter(rows)
    first = next(rows, None)
    if first is None:
        return
    try:
        ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
        dataset = _judged_dataset(make_judge, workers, block_rows, chain([first], rows))
        for batch in dataset.iter_batches(batch_size=None):
            for line in batch["outcome"]:
                outcome = json.loads(line)
                if "failure" in outcome:
                    raise EprError(f"a Ray worker could not start: {outcome['failure']}")
                yield InputError(outcome["error"]) if "error" in outcome else outcome
    except (RayError, ConnectionError) as error:
        raise EprError(f"the Ray cluster at {address} failed: {error}") from None
    finally:
        ray.shutdown()


def _judged_dataset(
    make_judge: Callable[[], Judge], workers: int | None, block_rows: int, rows: Iterable[Any]
) -> Any:
    import pyarrow
    import ray.data

    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = False
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    # The rows wait in Ray's object store, which spills to disk. JSON can carry a lone surrogate.
    lines = map(json.dumps, rows)
    blocks: list[Any] = []
    while block := list(islice(lines, block_rows)):
        blocks.append(ray.put(pyarrow.table({"row": block})))
    if workers is None:
        resources = ray.cluster_resources()
        workers = int(min(resources.get("CPU", 1), resources.get("memory", 0) / WORKER_BYTES))
    size = max(1, min(workers, len(blocks)))
    return ray.data.from_arrow_refs(blocks).map_batches(
        _Worker,
        fn_constructor_args=(make_judge,),
        batch_size=None,
        batch_format="pyarrow",
        compute=ray.data.ActorPoolStrategy(min_size=1, initial_size=size, max_size=size),
        num_cpus=1,
    )


class _Worker:
    def __init__(self, make_judge: Callable[[], Judge]) -> None:
        self._judge: Judge | EprError
        try:
            self._judge = make_judge()
        except EprError as error:
            self._judge = error  # Raised here, it would reach the user inside Ray's tracebacks.

    def __call__(self, batch: Any) -> dict[str, list[str]]:
        if isinstance(self._judge, EprError):
            return {"outcome": [json.dumps({"failure": str(self._judge)})]}
        outcomes = self._judge(tuple(json.loads(line)) for line in batch["row"].to_pylist())
        return {"outcome": [json.dumps(as_record(outcome)) for outcome in outcomes]}
