"""Time and memory of whole commands, and how long a server's short requests wait on a long one."""

import os
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, takewhile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx2
import srsly

from spacy_epr.cli.script_runner import run_script
from spacy_epr.logic.labels import Gold
from spacy_epr.training.corpora.public_corpora import Split, read_split

EPR = str(Path(sys.executable).with_name("epr"))
_DECIMAL = re.compile(r"\d+(?:\.\d+)?e-\d+|\d+\.\d+")
SHORT = {
    "explain": {"pairs": [{"premise": "A dog runs.", "hypothesis": "An animal moves."}]},
    "check": {"source": "The ferry leaves at noon.", "answer": "It leaves at 12:00."},
}


def main(data: Path, rows: list[int] | None = None, ray: str = "") -> None:
    """A row has two of MNLI's premises as its source, and what one entails as its answer.

    With --ray, a cluster's address, the first file is checked there too.
    """
    labelled = read_split(data, Split.MNLI_MATCHED)
    pairs = list(dict(pair for pair, gold in labelled if gold is Gold.ENTAILMENT).items())
    print("| Command | Seconds | Peak MB |")
    report("`epr --help`", "--help")
    with TemporaryDirectory() as name:
        source, answer, file, output, on_ray = (
            Path(name) / each for each in ("s.txt", "a.txt", "in.jsonl", "1.jsonl", "2.jsonl")
        )
        source.write_text("The ferry leaves at noon. A ticket costs €9.", encoding="utf-8")
        answer.write_text("A ticket costs €12.", encoding="utf-8")
        report("`epr check SOURCE ANSWER`", "check", source, answer)
        for number, size in enumerate(rows or (200, 2000)):
            srsly.write_jsonl(
                file,
                (
                    {"source": " ".join(p for p, _ in pairs[n : n + 2]), "answer": pairs[n][1]}
                    for n in range(size)
                ),
            )
            report(f"`epr check FILE`, {size:,} rows", "check", file, "-o", output)
            if ray and not number:
                report("The same on Ray", "check", file, "-o", on_ray, "--ray", ray)
                compare_results(output, on_ray)
    report_waits(pairs[:100])


def report(name: str, *arguments: str | Path) -> None:
    start = perf_counter()
    process = subprocess.Popen([EPR, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise OSError(f"{name} failed")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"| {name} | {perf_counter() - start:.1f} | {peak:,.0f} |", flush=True)


def compare_results(*files: Path) -> None:
    texts = [file.read_text(encoding="utf-8") for file in files]
    gaps = (abs(float(a) - float(b)) for a, b in zip(*map(_DECIMAL.findall, texts), strict=False))
    is_same = len({_DECIMAL.sub("", text) for text in texts}) == 1
    print(f"Equal but for scores: {is_same}. The scores differ by at most {max(gaps):.0e}.")


def report_waits(pairs: list[tuple[str, str]]) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    long = {"source": " ".join(p for p, _ in pairs), "answer": [h for _, h in pairs]}
    server = subprocess.Popen([EPR, "serve", "--port", str(port)], stdout=subprocess.PIPE)
    try:
        assert server.stdout and server.stdout.readline()
        client = httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=600, trust_env=False)

        def seconds(route: str, body: object) -> float:
            start = perf_counter()
            client.post(f"/api/{route}", json=body).raise_for_status()
            return perf_counter() - start

        for route, body in SHORT.items():
            seconds(route, body)
        waits: dict[str, list[float]] = {route: [] for route in SHORT}
        with ThreadPoolExecutor() as threads:
            slow = threads.submit(seconds, "check", long)
            for route in takewhile(lambda _: not slow.done(), cycle(SHORT)):
                waits[route].append(seconds(route, SHORT[route]))
        print(
            f"A check of {len(pairs)} claims took {slow.result():.0f} s in the server. Meanwhile:"
        )
        for route, own in waits.items():
            print(f"{len(own)} of {route}: median {median(own):.1f} s, longest {max(own):.1f} s")
    finally:
        server.terminate()
        server.wait()


if __name__ == "__main__":
    run_script(main)
