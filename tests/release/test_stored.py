"""What each release stored opens whole.

The files in `1/` were written by commit 592cc79, and those in `2/` by d65a330. They stand for
users' own: never write them again. These tests use only the documented interface.
"""

import json
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest
import spacy
from spacy.tokens import DocBin
from typer.testing import CliRunner

import spacy_epr
from spacy_epr.cli.main import app

RELEASES = Path(__file__).parent
EPR = Path(sys.executable).with_name("epr")
NET = ("Several men pull in a fishing net.", "One man holds the net.")

each_release = pytest.mark.parametrize("stored", ["1", "2"], indirect=True)
with_answers = pytest.mark.parametrize("stored", ["2"], indirect=True)


@pytest.fixture
def stored(request, tmp_path, monkeypatch):
    shutil.copytree(RELEASES / request.param, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return request.param


def epr(*arguments, status=0):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output


@contextmanager
def served(*arguments):
    command = [EPR, *arguments, "--port", "0"]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **output) as server:
        try:
            url = next(line for line in server.stdout if line.startswith("Open")).split()[1]
            with httpx2.Client(base_url=url, trust_env=False, timeout=60) as client:
                yield client
        finally:
            server.send_signal(signal.SIGINT)


def lines(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def assert_holds(new, old):
    """Fields may be added. Scores may move as much as int8 does between processors."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_holds(new[key], value)
    elif isinstance(old, list):
        for new_item, old_item in zip(new, old, strict=True):
            assert_holds(new_item, old_item)
    else:
        assert new == (pytest.approx(old, abs=0.03) if isinstance(old, float) else old)


@each_release
def test_a_trained_pipeline_gives_the_records_that_it_gave(stored):
    epr("predict", "pairs.csv", "-o", "again.jsonl", "--model", "pipeline")
    assert_holds(lines("again.jsonl"), lines("predictions.jsonl"))


@each_release
@pytest.mark.parametrize("load", [spacy.load, spacy_epr.load])
def test_a_trained_pipeline_has_its_own_weights(stored, load, nlp):
    scores = load("pipeline")(NET)._.explanation.to_dict()["scores"]
    assert_holds(scores, lines("predictions.jsonl")[0]["scores"])
    assert scores != nlp(NET)._.explanation.to_dict()["scores"]


@each_release
def test_a_trained_pipeline_trains_further(stored):
    epr("train", "pairs.csv", "-o", "further", "--model", "pipeline", "--epochs", "1")
    assert spacy_epr.load("further")(("A dog runs.", "An animal moves."))._.label == "entailment"


@with_answers
def test_a_pipeline_trained_on_answers_gives_the_reports_that_it_gave(stored):
    epr("check", "answers.jsonl", "-o", "again.jsonl", "--model", "judge", status=1)
    assert_holds(lines("again.jsonl"), lines("checked.jsonl"))


@with_answers
@pytest.mark.parametrize("load", [spacy.load, spacy_epr.load])
def test_a_pipeline_trained_on_answers_has_its_own_head_and_takes_pairs(stored, load):
    judge, row = load("judge"), lines("answers.jsonl")[1]
    task = row["contexts"], row["answer"], row["question"]
    own, bundled = (spacy_epr.check(*task, nlp=each).score for each in (judge, None))
    assert_holds(own, lines("checked.jsonl")[1]["score"])
    assert own != bundled
    assert_holds(judge(NET).cats, lines("judge-predictions.jsonl")[0]["scores"])


@with_answers
def test_a_pipeline_trained_on_answers_loads_as_one_for_answers(stored):
    row = lines("answers.jsonl")[1]
    spacy_epr.load("judge", task="check").to_disk("checker")
    doc = spacy.load("checker")(task := (row["contexts"], row["answer"], row["question"]))
    assert doc._.report.score == spacy_epr.check(*task, nlp=spacy.load("judge")).score


@with_answers
def test_a_pipeline_trained_on_answers_trains_further(stored):
    epr("train", "answers.jsonl", "-o", "further", "--model", "judge", "--epochs", "1")
    row, further = lines("answers.jsonl")[0], spacy_epr.load("further")
    assert spacy_epr.check(row["contexts"], row["answer"], nlp=further).supported
    assert further(NET)._.label == lines("judge-predictions.jsonl")[0]["label"]


@each_release
def test_a_docbin_opens_whole(stored, nlp):
    links, proof, *_ = DocBin().from_disk("pairs.spacy").get_docs(nlp.vocab)
    assert (links._.label, links._.explanation.premise) == ("contradiction", NET[0])
    assert links.spans["phrases"][0]._.partner.text == "One man"
    assert [link.step.state for link in proof._.explanation.links] == ["forward_entailment"]
    assert [span.text for span in proof.spans["steps"]] == ["dog"]
    assert proof[-2]._.polarity == "down"


def test_a_docbin_keeps_its_reasons_and_repairs(nlp):
    docs = DocBin().from_disk(RELEASES / "2" / "pairs.spacy").get_docs(nlp.vocab)
    records = [doc._.explanation.to_dict() for doc in docs]
    assert records == lines(RELEASES / "2" / "pairs-records.jsonl")
    assert records[0]["repair"]


@each_release
def test_a_phrase_database_opens_whole(stored):
    opening = ("annotate", "pairs.csv", "--database", "phrases.sqlite")
    epr(*opening, "--export", "again.jsonl")
    assert_holds(lines("again.jsonl"), lines("phrases-export.jsonl"))
    with served(*opening) as client:
        progress = client.get("/api/progress", params={"annotator": "a"}).json()
    assert progress["answered"] == [1, 2]
    assert [bookmark["position"] for bookmark in progress["bookmarks"]] == [2]


@each_release
def test_a_phrase_database_opens_after_its_file_has_changed(stored):
    with Path("pairs.csv").open("a", encoding="utf-8") as file:
        file.write("999,A new premise.,A new hypothesis.,neutral\n")
    epr("annotate", "pairs.csv", "--database", "phrases.sqlite", "--export", "again.jsonl")
    assert_holds(lines("again.jsonl"), lines("phrases-export.jsonl"))


@each_release
def test_a_review_database_opens_whole(stored):
    # The first release's audits do not record where their file is.
    original, form = (["--original", "pairs.csv"], "csv") if stored == "1" else ([], "original")
    opening = ("annotate", "audit.jsonl", "--database", "review.sqlite", *original)
    epr(*opening, "--export", "again.csv", "--format", form)
    for ending in (".csv", ".decisions.csv")[: int(stored)]:
        assert Path(f"again{ending}").read_text() == Path(f"review-export{ending}").read_text()
    with served(*opening) as client:
        work = client.get("/api/pairs/3", params={"annotator": "b"}).json()
    assert (work["answer"], work["bookmarked"]) == ({"decision": "ambiguous"}, True)
