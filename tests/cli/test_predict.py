import csv
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from spacy_epr.files.journal import open_journal
from spacy_epr.jobs import result_files as results
from spacy_epr.pipeline.pairs.phrase_aligner import PhraseAligner

PAIRS = """id,premise,hypothesis,label,=note
007,A man is sleeping.,A man is running.,2,NA
8,A dog runs.,,0,-4
9,=1+1 is on the café's <b>wall</b>.,@Ann reads.,1,+SUM(A1)
10,{long},A dog runs.,1,-
11,one,cell,too,many,here
12,Two dogs run in a field.,Animals are outside.,0,
""".format(long="word " * 600)


@pytest.fixture(autouse=True)
def pairs(tmp_path):
    (tmp_path / "pairs.csv").write_text(PAIRS, encoding="utf-8")


def files():
    return sorted(path.name for path in Path().iterdir())


def test_bad_rows_become_error_records_and_the_rest_go_on(epr, nlp, records):
    result = epr("predict", "pairs.csv", "-o", "out.jsonl", status=1)
    first, empty, _, long, ragged, last = written = records("out.jsonl")
    assert [record["row"] for record in written] == [1, 2, 3, 4, 5, 6]
    assert first.pop("meta") == {"id": "007", "label": "2", "=note": "NA"}
    expected = nlp(("A man is sleeping.", "A man is running."))._.explanation.to_dict()
    assert first.keys() == {"row", *expected}
    assert first["scores"] == pytest.approx(expected["scores"], abs=1e-3)
    assert empty == {"row": 2, "error": "hypothesis is empty"}
    assert "premise is too long" in long["error"]
    assert "6 cells" in ragged["error"]
    assert (first["label"], last["label"]) == ("contradiction", "entailment")
    assert "Judged 3 of 6 rows" in result.stdout
    assert "row 2: hypothesis is empty" in result.stderr
    assert files() == ["out.jsonl", "pairs.csv"]


def test_standard_input(epr, records):
    epr("predict", "-", "-o", "out.jsonl", input='{"sentence1": "It is.", "sentence2": "It is."}')
    assert [record["label"] for record in records("out.jsonl")] == ["entailment"]


def test_csv_keeps_every_column_and_runs_no_formula(epr):
    epr("predict", "pairs.csv", "-o", "out.CSV", status=1)
    with Path("out.CSV").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[0]["id"], rows[0]["input_label"], rows[0]["label"]) == (
        "007",
        "2",
        "contradiction",
    )
    assert rows[0]["reason"].startswith("Contradiction, because")
    assert (rows[1]["premise"], rows[1]["error"]) == ("A dog runs.", "hypothesis is empty")
    assert rows[2]["premise"] == "'=1+1 is on the café's <b>wall</b>."
    assert rows[2]["hypothesis"] == "'@Ann reads."
    assert [row["'=note"] for row in rows] == ["NA", "-4", "'+SUM(A1)", "-", "", ""]
    assert Path("out.CSV").read_bytes().startswith("\ufeff".encode())


def test_html_has_every_row(epr):
    epr("predict", "pairs.csv", "-o", "out.html", status=1)
    page = Path("out.html").read_text(encoding="utf-8")
    assert "Animals are outside." in page
    assert "hypothesis is empty" in page
    assert "<b>wall</b>" not in page


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("pairs.csv", "is the input file"),
        ("soft.csv", "is the input file"),
        ("hard.csv", "is the input file"),
        ("out.xlsx", "end it with .jsonl"),
        ("missing/out.csv", "does not exist"),
        (".", "not a regular file"),
    ],
)
def test_outputs_that_are_refused(epr, output, message):
    Path("soft.csv").symlink_to("pairs.csv")
    os.link("pairs.csv", "hard.csv")
    assert message in epr("predict", "pairs.csv", "-o", output, status=2).stderr
    assert Path("pairs.csv").read_text(encoding="utf-8") == PAIRS


def test_a_failed_run_leaves_the_earlier_output(epr, monkeypatch):
    def full_disk(records, file, **_):
        file.write("half")
        raise OSError("No space left on device")

    Path("out.csv").write_text("earlier")
    Path("late.csv").write_bytes(PAIRS.encode() * 50 + b"13,caf\xe9,b\n")
    assert "--encoding" in epr("predict", "late.csv", "-o", "out.csv", status=2).stderr
    epr("predict", "pairs.csv", "-o", "out.csv", "--model", "nowhere", status=2)
    assert files() == ["late.csv", "out.csv", "pairs.csv"]
    monkeypatch.setattr(results, "write_spreadsheet", full_disk)
    assert "No space" in epr("predict", "pairs.csv", "-o", "out.csv", status=2).stderr
    assert Path("out.csv").read_text() == "earlier"
    assert files() == ["late.csv", "out.csv", "out.csv.partial", "pairs.csv"]


def test_two_runs_cannot_write_one_output(epr):
    with open_journal(Path("out.csv"), Path("pairs.csv"), {}):
        assert "another process" in epr("predict", "pairs.csv", "-o", "out.csv", status=2).stderr


def test_resuming_after_a_kill(epr, records):
    lines = [f"{n} dogs run.,Dogs run.\n" for n in range(300)]
    Path("many.csv").write_text("premise,hypothesis\n" + "".join(lines))
    Path("other.csv").write_text("premise,hypothesis\n" + "".join(reversed(lines)))
    program = "from spacy_epr.cli.main import main; main()"
    journal = Path("out.jsonl.partial")
    command = ["predict", "many.csv", "-o", "out.jsonl"]
    with subprocess.Popen([sys.executable, "-c", program, *command]) as process:
        while process.poll() is None and not (journal.exists() and journal.stat().st_size > 20_000):
            time.sleep(0.002)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert not Path("out.jsonl").exists()
    # As if the kill had come in the middle of a line.
    kept = journal.read_bytes()[:-10]
    journal.write_bytes(kept)
    done = kept.count(b"\n") - 1

    other_input = epr("predict", "other.csv", "-o", "out.jsonl", "--resume", status=2)
    assert "other input" in other_input.stderr
    assert "options" in epr(*command, "--resume", "--strict", status=2).stderr
    assert journal.read_bytes() == kept

    assert f"Resuming after {done} rows" in epr(*command, "--resume").stderr
    assert [(record["row"], record["premise"]) for record in records("out.jsonl")] == [
        (n + 1, f"{n} dogs run.") for n in range(300)
    ]
    assert files() == ["many.csv", "other.csv", "out.jsonl", "pairs.csv"]


def test_a_row_on_which_a_component_raises_is_an_error_record(epr, records, monkeypatch):
    def annotate_or_raise(self, docs):
        if any("cursed" in doc.text for doc in docs):
            raise KeyError("cursed")
        annotate(self, docs)

    annotate = PhraseAligner.annotate
    monkeypatch.setattr(PhraseAligner, "annotate", annotate_or_raise)
    rows = [f"A {word} dog runs.,A dog runs.\n" for word in ("big", "cursed", "red", "old")]
    Path("pairs.csv").write_text("premise,hypothesis\n" + "".join(rows))
    result = epr("predict", "pairs.csv", "-o", "out.jsonl", status=1)
    assert "row 2: the pipeline failed on this input: KeyError" in result.stderr
    labels = [record.get("label") for record in records("out.jsonl")]
    assert labels == ["entailment", None, "entailment", "entailment"]
