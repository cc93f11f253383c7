import csv
import json
import shutil
import threading
import time
from contextlib import ExitStack, contextmanager
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright
from typer.testing import CliRunner

from spacy_epr.cli.main import app
from spacy_epr.files.rows import ReadOptions
from spacy_epr.web.annotator import create_annotator
from spacy_epr.web.explorer import create_explorer
from spacy_epr.web.opening import open_task
from spacy_epr.web.server import Listener, Server
from spacy_epr.web.store import Store

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

PAIRS = [
    ("Several men pull in a fishing net.", "One man holds the net."),
    ("😀 A dog <img src=x> runs, fast.", "=An animal moves."),
    ("Two girls play violins.", "Two children make music outdoors."),
]

expect.set_options(timeout=30_000)


@contextmanager
def running(create_app, port=0):
    listener = Listener("127.0.0.1", port)
    server = Server(create_app(listener.hosts))
    thread = threading.Thread(target=server.run, args=([listener.socket],))
    thread.start()
    try:
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        yield listener.url
    finally:
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def explorer(nlp, verifying):
    """The address of a running `epr serve`."""
    with running(lambda at: create_explorer(nlp, verifying, at, lambda: nlp, lambda: None)) as url:
        yield url


@pytest.fixture
def annotate():
    """Starts `epr annotate`'s server on a file, and gives its address.

    With `replacing`, an address, the servers so far are stopped and it takes that one's port.
    """
    with ExitStack() as servers:

        def start(path, nlp=None, original=None, replacing=None):
            if replacing:
                servers.close()
            task = open_task(path, ReadOptions(), original)
            store = Store(path.with_name(f"{path.name}.sqlite"), path.name, task)
            create = partial(create_annotator, task, store, title=path.name, nlp=nlp)
            port = int(replacing.rpartition(":")[2]) if replacing else 0
            return servers.enter_context(running(create, port))

        yield start


@pytest.fixture
def epr():
    return lambda *arguments: CliRunner().invoke(app, [str(argument) for argument in arguments])


@pytest.fixture
def pairs_file(tmp_path):
    """Labels are numbers, for neutral, contradiction and entailment, and row 4 has none."""
    path = tmp_path / "pairs.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [(*pair, label, f"00{label}") for label, pair in enumerate(PAIRS)]
        csv.writer(file).writerows(
            [("premise", "hypothesis", "label", "id"), *rows, ("It rains.", "It is wet.", "-", "x")]
        )
    return path


@pytest.fixture(scope="session")
def audit_records(nlp):
    """`pairs_file`'s audit, with row 3 the most suspect."""
    records = [
        nlp(pair)._.explanation.to_dict()
        | {"row": i + 1, "meta": {"label": str(i), "id": f"00{i}"}, "given": given}
        | {"suspicion": i / 3, "finding": "likely_wrong", "against": [0]}
        for i, (pair, given) in enumerate(
            zip(PAIRS, ("neutral", "contradiction", "entailment"), strict=True)
        )
    ]
    return records[::-1]


@pytest.fixture
def audit_file(tmp_path, audit_records):
    path = tmp_path / "audit.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in audit_records))
    return path


@pytest.fixture(scope="module")
def browser():
    executable = shutil.which("chromium")
    if executable is None:
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS)


@pytest.fixture
def page(browser):
    yield from watched_page(browser, viewport={"width": 1200, "height": 800})


@pytest.fixture
def phone(browser):
    screen = {"width": 360, "height": 600}
    yield from watched_page(browser, viewport=screen, has_touch=True, is_mobile=True)


def watched_page(browser, **device):
    """Fails the test if a script throws, or if anything is asked of another host."""
    context = browser.new_context(**device)
    faults, urls = [], []
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("request", lambda request: urls.append(request.url))
    yield context.new_page()
    context.close()
    assert faults == []
    assert [url for url in urls if not url.startswith(("http://127.0.0.1:", "file:"))] == []
