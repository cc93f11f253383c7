"""Send `epr serve` many requests from many clients, check every answer, and watch its memory."""

import json
import random
import string
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

import httpx2
import psutil
import typer

ROUNDS = 10
# Every request of this many repeats a pair that was first sent alone, and must get its answer.
REPEAT_EVERY = 10
REPEATED_PAIRS = 20

_SUBJECTS = ["A man", "Two women", "No child", "Every dog", "An old farmer", "Some students"]
_ACTIONS = ["painted a fence", "ate lunch", "waited for 3 hours", "read a book", "left early"]


def novel_pair(number: int) -> dict[str, str]:
    """Each has a word of its own, so that a vocabulary or a cache that only grows would show."""
    draw = random.Random(number)
    place = "".join(draw.choices(string.ascii_lowercase, k=7)).capitalize()
    return {
        side: f"{draw.choice(_SUBJECTS)} {draw.choice(_ACTIONS)} in {place}."
        for side in ("premise", "hypothesis")
    }


def megabytes(process: psutil.Process) -> tuple[float, float]:
    """Resident memory, and the same without mapped files, which only Linux reports.

    The encoder's word table is such a file: each new word brings in some pages of it.
    """
    memory = process.memory_info()
    return round(memory.rss / 1e6, 1), round((memory.rss - getattr(memory, "shared", 0)) / 1e6, 1)


def measure(client: httpx2.Client, server: psutil.Process, requests: int, clients: int) -> bool:
    def ask(number: int) -> httpx2.Response:
        return client.post("/api/explain", json={"pairs": [novel_pair(number)]})

    alone = [ask(-1 - number).raise_for_status().json() for number in range(REPEATED_PAIRS)]

    def outcome(number: int) -> str:
        repeated = None if number % REPEAT_EVERY else number // REPEAT_EVERY % REPEATED_PAIRS
        response = ask(number if repeated is None else -1 - repeated)
        if response.status_code != httpx2.codes.OK:
            return "busy" if response.status_code == httpx2.codes.SERVICE_UNAVAILABLE else "failed"
        if repeated is not None:
            return "correct" if response.json() == alone[repeated] else "wrong"
        [record] = response.json()["results"]
        return "correct" if record.items() >= novel_pair(number).items() else "wrong"

    outcomes: Counter[str] = Counter()
    memory = {0: megabytes(server)}
    started = time.perf_counter()
    with ThreadPoolExecutor(clients) as threads:
        for done in sorted({requests * (i + 1) // ROUNDS for i in range(ROUNDS)}):
            outcomes.update(threads.map(outcome, range(outcomes.total(), done)))
            memory[done] = megabytes(server)
    report = {
        "clients": clients,
        "outcomes": outcomes,
        "requests_per_second": round(requests / (time.perf_counter() - started), 1),
        "resident_mb_after": {done: sizes[0] for done, sizes in memory.items()},
        "allocated_mb_after": {done: sizes[1] for done, sizes in memory.items()},
    }
    print(json.dumps(report, indent=2))
    return not (outcomes["wrong"] or outcomes["failed"])


def main(
    requests: Annotated[int, typer.Option(min=1)] = 5000,
    clients: Annotated[int, typer.Option(min=1)] = 16,
) -> None:
    """Starts its own server on 127.0.0.1. Exits with 1 if an answer is wrong or a request fails."""
    start = "from spacy_epr.cli.main import main; main()"
    command = [sys.executable, "-c", start, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            announcement = server.stdout.readline().split()
            if not announcement:
                sys.exit("The server did not start.")
            with httpx2.Client(base_url=announcement[1], timeout=300, trust_env=False) as client:
                passed = measure(client, psutil.Process(server.pid), requests, clients)
        finally:
            server.terminate()
    raise typer.Exit(0 if passed else 1)


if __name__ == "__main__":
    typer.run(main)
