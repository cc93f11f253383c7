"""From `epr audit` through a review to the user's own file."""

import csv
import gzip
import json
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest

from spacy_epr.files.rows import ReadOptions
from spacy_epr.web.opening import open_task
from spacy_epr.web.store import Store

# The audited labels are in "mine", which has no 1. Row 2 is ragged, and row 4 has no label.
TRAIN = (
    "id;mine;left;right;label\r\n"
    "007;0;- A man sleeps in a café.;A man runs.;neutral\r\n"
    "008;0;Too;many;cells;here\r\n"
    '009;2;"A dog; it barks.";A dog barks.;neutral\r\n'
    "010;;It rains.;It is wet.;neutral"
).encode("cp1252")
RELABELLED = TRAIN.replace(b"007;0", b"007;1")
OPTIONS = "--premise-column left --hypothesis-column right --encoding cp1252".split()
LABELS = "--label-column mine --labels entailment,neutral,contradiction".split()
NEUTRAL = {"decision": "relabel", "label": "neutral"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, nlp):
    monkeypatch.setattr("spacy_epr.pipeline.loading.load", lambda *_, **__: nlp)
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


def decide(row, answer):
    task = open_task(Path("audit.jsonl"), ReadOptions())
    store = Store(Path("audit.jsonl.sqlite"), "audit.jsonl", task)
    store.save("a", row, answer, store.get("a", row).revision)


@pytest.fixture
def reviewed(epr):
    Path("train.csv").write_bytes(TRAIN)
    epr("audit", "train.csv", "-o", "audit.jsonl", *OPTIONS, *LABELS)
    decide(1, NEUTRAL)
    decide(3, {"decision": "ambiguous"})


@pytest.fixture
def export(epr):
    def export(out, *options, status=0):
        result = epr("annotate", "audit.jsonl", "--export", out, *options)
        assert result.exit_code == status, result.output
        return result.stderr

    return export


def table(name, *columns):
    rows = csv.DictReader(Path(name).read_text("utf-8-sig").splitlines())
    return [tuple(row[column] for column in columns) for row in rows]


def test_a_review_needs_no_options_even_after_a_move(reviewed, export, tmp_path, monkeypatch):
    monkeypatch.chdir((tmp_path / "work").rename(tmp_path / "moved"))
    export("fixed.csv", "--format", "original")
    assert Path("fixed.csv").read_bytes() == RELABELLED
    assert table("fixed.decisions.csv", "row", "review", "previous_label", "label", "reviews") == [
        ("1", "relabel", "0", "1", "a: relabel as neutral"),
        ("3", "ambiguous", "", "2", "a: ambiguous"),
    ]
    assert "leave out 1 unreadable row (row 2)" in export("table.csv")
    assert table("table.csv", "id", "mine") == [("007", "1"), ("009", "2"), ("010", "")]


@pytest.mark.parametrize("answer", [{"decision": "keep"}, None])
def test_the_export_can_replace_the_original_and_be_corrected_again(reviewed, export, answer):
    export("fixed.csv", "--format", "original")
    assert "is the input file" in export("train.csv", "--format", "original", status=2)
    Path("train.csv").write_bytes(RELABELLED + b"\r\n011;0;New.;Row.;")
    decide(1, answer)
    export("fixed.csv", "--format", "original")
    assert Path("fixed.csv").read_bytes() == TRAIN + b"\r\n011;0;New.;Row.;"


def test_a_label_that_was_edited_by_hand_stays(reviewed, export):
    edited = TRAIN.replace(b"009;2", b"009;0").replace(b"007;0", b"007;2")
    Path("train.csv").write_bytes(edited)
    assert "edited in the file: 1 row (1)" in export("fixed.csv", "--format", "original")
    assert Path("fixed.csv").read_bytes() == edited
    assert table("fixed.decisions.csv", "review", "label") == [("edited", "2"), ("ambiguous", "0")]


def test_a_relabel_finds_its_row_after_other_rows_have_changed(reviewed, export):
    def edited(content):
        return content.replace(b"label\r\n", b"label\r\n006;0;New.;Row.;\r\n").replace(
            b"dog", b"cat"
        )

    Path("train.csv").write_bytes(edited(TRAIN))
    export("fixed.csv", "--format", "original")
    assert Path("fixed.csv").read_bytes() == edited(RELABELLED)


def test_a_review_goes_on_without_a_file_that_has_changed(reviewed, export):
    Path("train.csv").rename("kept.csv")
    Path("train.csv").write_bytes(TRAIN.replace(b"dog", b"cat").replace(b"man", b"boy"))
    assert "is the input file" in export("train.csv", status=2)
    assert "most rows differ" in export("table.csv")
    assert table("table.csv", "id", "mine") == [("007", "1"), ("009", "2")]
    assert "name it with --original" in export("x.csv", "--format", "original", status=2)
    export("fixed.csv", "--format", "original", "--original", "kept.csv")
    assert Path("fixed.csv").read_bytes() == RELABELLED


def test_an_audit_that_recorded_no_options_cannot_lose_relabels(reviewed, export):
    records = map(json.loads, Path("audit.jsonl").read_text().splitlines())
    Path("audit.jsonl").write_text(
        "\n".join(json.dumps({k: v for k, v in x.items() if k != "reading"}) for x in records)
    )
    options = ["fixed.csv", "--format", "original", "--original", "train.csv", *OPTIONS]
    assert "Give the --label-column" in export(*options, status=2)
    assert "no number for neutral" in export(*options, *LABELS[:2])
    export(*options, *LABELS)
    assert Path("fixed.csv").read_bytes() == RELABELLED


def test_the_originals_own_ending_asks_for_its_format(epr, export):
    content = b"sentence1\tsentence2\tgold_label\nA man sleeps.\tA man runs.\tENTAILMENT\n"
    Path("train.tsv.gz").write_bytes(gzip.compress(content))
    epr("audit", "train.tsv.gz", "-o", "audit.jsonl", "--two-way")
    shown = open_task(Path("audit.jsonl"), ReadOptions())
    assert shown.show(shown.rows[0])["others"] == ["not_entailment"]
    decide(1, {"decision": "relabel", "label": "not_entailment"})
    assert "fixed.decisions.csv" in export("fixed.tsv.gz")
    fixed = gzip.decompress(Path("fixed.tsv.gz").read_bytes())
    assert fixed == content.replace(b"ENTAILMENT", b"NOT_ENTAILMENT")


def test_a_label_that_only_parquets_metadata_names_gets_its_number(epr, export):
    feature = {"names": ["entailment", "contradiction", "neutral"], "_type": "ClassLabel"}
    metadata = {"huggingface": json.dumps({"info": {"features": {"label": feature}}})}
    columns = {"premise": ["A man sleeps."], "hypothesis": ["A man runs."], "label": [0]}
    pyarrow.parquet.write_table(pyarrow.table(columns, metadata=metadata), "train.parquet")
    epr("audit", "train.parquet", "-o", "audit.jsonl")
    decide(1, NEUTRAL)
    export("fixed.parquet")
    assert pyarrow.parquet.read_table("fixed.parquet").to_pydict() == columns | {"label": [2]}
