import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest

pytest.importorskip("ray")

ROWS = 600


@pytest.fixture
def cluster():
    """(the process that owns it, its address, the environment for its clients)."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("RAY_")}
    environment |= {
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(16),
    }
    script = Path(__file__).with_name("loopback_cluster.py")
    # Ray's socket paths must be short, and pytest's folders are not.
    with (
        TemporaryDirectory(prefix="ray", ignore_cleanup_errors=True) as folder,
        subprocess.Popen(
            [sys.executable, script, folder],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as head,
    ):
        address = head.stdout.readline().strip()
        assert address.startswith("127.0.0.1:")
        yield psutil.Process(head.pid), address, environment


def workers_of(head):
    found = []
    for process in head.children(recursive=True):
        with suppress(psutil.Error):
            if "ray::MapWorker" in " ".join(process.cmdline()):
                found.append(process)
    return found


def rounded(path):
    """The records with their scores apart, since those may differ in the last places."""
    scores = []
    lines = Path(path).read_bytes().splitlines()
    return [
        json.loads(line, parse_float=lambda x: scores.append(float(x))) for line in lines
    ], scores


def test_a_killed_worker_changes_nothing(epr, cluster):
    head, address, environment = cluster
    pairs = [{"premise": f"{n} dogs run.", "hypothesis": "Dogs run.", "id": n} for n in range(ROWS)]
    pairs[3]["hypothesis"], pairs[300]["premise"], pairs[301]["premise"] = "", "\ud800", 5
    Path("pairs.jsonl").write_text("".join(json.dumps(pair) + "\n" for pair in pairs))
    program = "from spacy_epr.cli.main import main; main()"
    command = ["predict", "pairs.jsonl", "-o", "ray.jsonl", "--ray", address, "--ray-workers", "1"]
    journal = Path("ray.jsonl.partial")
    with subprocess.Popen([sys.executable, "-c", program, *command], env=environment) as driver:
        try:
            while driver.poll() is None and not (journal.exists() and journal.stat().st_size):
                time.sleep(0.01)
            [worker] = workers_of(head)
            worker.kill()
            replaced = False
            deadline = time.monotonic() + 600
            while driver.poll() is None and time.monotonic() < deadline:
                replaced = replaced or any(other != worker for other in workers_of(head))
                time.sleep(0.2)
        finally:
            driver.kill()
    assert driver.returncode == 1
    assert replaced, "the work was over before the kill"

    epr("predict", "pairs.jsonl", "-o", "local.jsonl", status=1)
    (on_ray, ray_scores), (local, local_scores) = rounded("ray.jsonl"), rounded("local.jsonl")
    assert [record["row"] for record in on_ray] == list(range(1, ROWS + 1))
    assert on_ray == local
    assert ray_scores == pytest.approx(local_scores, abs=1e-3)


def test_answers_are_checked_on_a_cluster(epr, cluster):
    _, address, environment = cluster
    rows = [
        {"contexts": [f"The hall seats {n} people."], "answer": "It seats 12."} for n in range(20)
    ]
    rows[3]["answer"] = ""
    Path("rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    program = "from spacy_epr.cli.main import main; main()"
    command = ["check", "rows.jsonl", "--model", "small", "-o"]
    on_cluster = [*command, "ray.jsonl", "--ray", address, "--ray-workers", "1"]
    assert (
        subprocess.run([sys.executable, "-c", program, *on_cluster], env=environment).returncode
        == 1
    )
    epr(*command, "local.jsonl", status=1)
    assert rounded("ray.jsonl")[0] == rounded("local.jsonl")[0]


def test_an_address_with_no_cluster_is_refused(epr):
    Path("pairs.csv").write_text("premise,hypothesis\na,b\n")
    command = ["predict", "pairs.csv", "-o", "out.jsonl", "--ray"]
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        assert "no Ray cluster answers" in epr(*command, address, status=2).stderr
    assert "HOST:PORT" in epr(*command, "127.0.0.1", status=2).stderr
