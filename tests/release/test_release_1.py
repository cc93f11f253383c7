"""What release 1 stored, and a program written against it.

The files in `1/` were written by commit 592cc79 and stand for users' own: never write them again.
Tests here use only the documented interface, and may gain assertions but never lose one.
"""

import json
import re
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

import spacy_epr

STORED = Path(__file__).with_name("1")
EPR = Path(sys.executable).with_name("epr")
NET = ("Several men pull in a fishing net.", "One man holds the net.")

PIPELINE_FLAGS = "--model --reasoner --strict --no-strict --tuned --no-tuned"
COLUMN_FLAGS = "--premise-column --hypothesis-column --label-column --encoding --sheet"
FLAGS = {
    "explain": "--json --html",
    "predict": f"{COLUMN_FLAGS} --labels -o --output --resume --ray --ray-workers",
    "evaluate": f"{COLUMN_FLAGS} --labels --by --json --annotated-only --two-way",
    "audit": f"{COLUMN_FLAGS} --labels -o --output --resume --two-way",
    "train": f"{COLUMN_FLAGS} --labels -o --output --overwrite --dev-share --epochs --seed "
    "--two-way",
    "check": "--json --html --encoding",
    "serve": "--port --host --allow-host",
    "annotate": f"{COLUMN_FLAGS} --database --suggest --original --export --format --annotator "
    "--port --host --allow-host",
}


@pytest.fixture
def stored(tmp_path, monkeypatch):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def epr(*arguments):
    return subprocess.run([EPR, *arguments], check=True, capture_output=True, text=True).stdout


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


def test_a_trained_pipeline_gives_the_records_that_it_gave(stored):
    epr("predict", "pairs.csv", "-o", "again.jsonl", "--model", "pipeline")
    assert_holds(lines("again.jsonl"), lines("predictions.jsonl"))


@pytest.mark.parametrize("load", [spacy.load, spacy_epr.load])
def test_a_trained_pipeline_has_its_own_weights(load, nlp):
    scores = load(STORED / "pipeline")(NET)._.explanation.to_dict()["scores"]
    assert_holds(scores, lines(STORED / "predictions.jsonl")[0]["scores"])
    assert scores != nlp(NET)._.explanation.to_dict()["scores"]


def test_a_trained_pipeline_trains_further(stored):
    epr("train", "pairs.csv", "-o", "further", "--model", "pipeline", "--epochs", "1")
    assert spacy_epr.load("further")(("A dog runs.", "An animal moves."))._.label == "entailment"


def test_a_docbin_opens_whole(nlp):
    links, proof = DocBin().from_disk(STORED / "pairs.spacy").get_docs(nlp.vocab)
    assert (links._.label, links._.explanation.premise) == ("contradiction", NET[0])
    assert links.spans["phrases"][0]._.partner.text == "One man"
    assert [link.step.state for link in proof._.explanation.links] == ["forward_entailment"]
    assert [span.text for span in proof.spans["steps"]] == ["dog"]
    assert proof[-2]._.polarity == "down"


def test_a_phrase_database_opens_whole(stored):
    opening = ("annotate", "pairs.csv", "--database", "phrases.sqlite")
    epr(*opening, "--export", "again.jsonl")
    assert_holds(lines("again.jsonl"), lines("phrases-export.jsonl"))
    with served(*opening) as client:
        progress = client.get("/api/progress", params={"annotator": "a"}).json()
    assert progress["answered"] == [1, 2]
    assert [bookmark["position"] for bookmark in progress["bookmarks"]] == [2]


def test_a_review_database_opens_whole(stored):
    opening = ("annotate", "audit.jsonl", "--database", "review.sqlite", "--original", "pairs.csv")
    epr(*opening, "--export", "again.csv")
    assert Path("again.csv").read_text() == Path("review-export.csv").read_text()
    with served(*opening) as client:
        work = client.get("/api/pairs/3", params={"annotator": "b"}).json()
    assert (work["answer"], work["bookmarked"]) == ({"decision": "ambiguous"}, True)


@pytest.mark.parametrize("command", FLAGS)
def test_commands_keep_their_flags(command):
    offered = re.findall(r"(?<!\w)--?[a-z][a-z-]*", epr(command, "--help"))
    assert set(f"{FLAGS[command]} {PIPELINE_FLAGS}".split()) <= set(offered)


def test_routes_keep_their_answers():
    with served("serve") as client:
        pairs = [{"premise": NET[0], "hypothesis": NET[1]}]
        (record,) = client.post("/api/explain", json={"pairs": pairs}).json()["results"]
        claims = {"source": "The shop opens at nine.", "claims": ["The shop opens at nine."]}
        (claim,) = client.post("/api/check", json=claims).json()["results"]
        assert client.get("/health").json()["status"] == "ok"
        assert "/api/explain" in client.get("/openapi.json").json()["paths"]
    assert (record["label"], claim["label"]) == ("contradiction", "entailment")


def test_the_doc_keeps_its_attributes():
    nlp = spacy_epr.load(path=None, reasoner="auto", strict=False, tuned=True)
    ((doc, context),) = nlp.pipe([(NET, 7)], as_tuples=True, batch_size=2)
    men = doc.spans["phrases"][0]
    assert (context, doc._.label, men._.label) == (7, "contradiction", "contradiction")
    assert (men.text, men._.partner.text, doc[1]._.polarity) == ("Several men", "One man", "up")
    assert tuple(side.text for side in doc.spans["sides"]) == NET
    assert doc.cats.keys() == {"entailment", "contradiction", "neutral"}
    assert "One man" in spacy_epr.render(docs=[doc], page=True, jupyter=False)


def test_check_keeps_its_fields(nlp):
    source = "Orlanth hosts the platform. Orlanth returns all data within fourteen days."
    claims = ["Orlanth returns all data within two weeks.", "Orlanth hosts the platform in Lisbon."]
    first, second = spacy_epr.check(source=source, claims=claims, nlp=nlp)
    assert (first.supported, second.supported, second.label) == (True, False, "neutral")
    evidence = first.evidence[-1]
    assert source[evidence.start : evidence.end] == evidence.text
    assert "Lisbon" in second.unsupported[0].text
    assert first.notes
    record = first.to_dict()
    fields = "claim premise hypothesis label scores reasoner links evidence unsupported notes"
    assert set(fields.split()) <= record.keys()
    phrases = [link["premise"] for link in record["links"] if link["premise"]]
    assert phrases
    assert all({"source_start", "source_end"} <= phrase.keys() for phrase in phrases)


def test_factories_keep_their_names_and_settings(nlp, english):
    mine = spacy.blank("en", vocab=english.vocab)
    aligning = {"gamma": 0.6, "role_aware": True, "role_bonus": 0.15, "order_penalty": 0.1}
    mine.add_pipe("pair_parser", config={"parser": "en_core_web_sm"})
    mine.add_pipe("phrase_chunker", config={"rule": {"@misc": "spacy_epr.thesis_phrases.v1"}})
    mine.add_pipe("polarity_marker")
    mine.add_pipe("phrase_aligner", config=aligning | {"leftover_floor": 0.0})
    for name in ("epr_reasoner", "natlog_reasoner"):
        mine.add_pipe(name, source=nlp)
    mine.add_pipe("verdict", config={"reasoner": "auto", "strict": False})
    doc = mine(spacy_epr.make_pair(english("No animals bark."), english("No dogs bark.")))
    assert (doc._.label, doc._.explanation.reasoner) == ("entailment", "natlog")


def test_errors_keep_their_classes(nlp):
    for error, fail in [
        (spacy_epr.InputError, lambda: nlp(("", "A dog runs."))),
        (spacy_epr.TooLongError, lambda: nlp(("dog " * 600, "A dog runs."))),
        (spacy_epr.MissingModelError, lambda: spacy_epr.load("no-such-folder")),
    ]:
        with pytest.raises(error) as raised:
            fail()
        assert isinstance(raised.value, spacy_epr.EprError)
    assert issubclass(spacy_epr.MissingComponentError, spacy_epr.EprError)
