"""`epr check FILE -o OUT`, and `evaluate` and `train` on answers."""

import csv
import json
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest

import spacy_epr
from spacy_epr.files.answer_file import open_answers
from spacy_epr.files.rows import ReadOptions
from spacy_epr.jobs import result_files
from spacy_epr.pipeline.claims import cases

SMALL = ("--model", "small")
CONTEXTS = ["The ferry leaves at noon.", 'A ticket costs 9 euros, "all in".']
ROWS = [
    {"question": "When?", "contexts": CONTEXTS, "answer": "The ferry leaves at noon.", "label": 1},
    {"question": None, "contexts": CONTEXTS, "answer": "=Penguins <b>fly.", "label": 0},
    {"question": None, "contexts": CONTEXTS, "answer": "", "label": 0},
]


def write(rows, name="rows.jsonl"):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return name


def read(name, labelled=False, **options):
    with open_answers(Path(name), ReadOptions(**options), labelled=labelled) as answers:
        return list(answers)


def test_rows_keep_their_order_and_a_source_is_indexed_once(epr, records, monkeypatch):
    cases._RECENT.clear()
    indexed, index = [], cases.Source
    monkeypatch.setattr(cases, "Source", lambda *a: indexed.append(a) or index(*a))
    result = epr("check", write(ROWS * 8), "-o", "out.jsonl", *SMALL, status=1)
    good, bad, error = records("out.jsonl")[:3]
    assert (good["row"], good["supported"], good["meta"]) == (1, True, {"label": 1})
    assert good["claims"][0]["evidence"][0]["passage"] == 1
    assert (bad["supported"], error) == (False, {"row": 3, "error": "the answer is empty"})
    assert "8 supported, 8 not supported" in result.stdout and len(indexed) == 1


def test_the_status_is_for_a_ci_job(epr):
    epr("check", write(ROWS[:1]), "-o", "out.jsonl", *SMALL)
    epr("check", write(ROWS), "-o", "out.jsonl", "--fail-under", 0.3, *SMALL)
    epr("check", write(ROWS), "-o", "out.jsonl", "--fail-under", 0.4, *SMALL, status=1)
    assert "-o OUT" in epr("check", "rows.jsonl", status=2).stderr
    message = epr("check", write([{"doc": "A.", "text": "B."}]), "-o", "x.csv", status=2).stderr
    assert "--answer-column" in message


def test_the_page_has_the_worst_first_and_text_stays_text(epr):
    for name in ("out.html", "out.csv"):
        epr("check", write(ROWS), "-o", name, *SMALL, status=1)
    page = Path("out.html").read_text(encoding="utf-8")
    assert page.index("Penguins &lt;b&gt;") < page.index("is empty") < page.index("When?")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        good, bad, error = csv.DictReader(file)
    assert (good["supported"], bad["at_fault"]) == ("true", "'=Penguins <b>fly.")
    assert (error["error"], error["label"]) == ("the answer is empty", "0")


def test_a_stopped_run_resumes(epr, records, monkeypatch):
    def full_disk(*_, **__):
        raise OSError("No space left on device")

    command = ("check", write(ROWS), "-o", "out.jsonl", *SMALL)
    with monkeypatch.context() as patch:
        patch.setattr(result_files, "write_results", full_disk)
        epr(*command, status=2)
    assert "cannot resume" in epr(*command, "--resume", "--threshold", 0.9, status=2).stderr
    assert "Resuming after 3 rows" in epr(*command, "--resume", status=1).stderr
    assert len(records("out.jsonl")) == 3


@pytest.mark.parametrize(
    "cell", [json.dumps(CONTEXTS), repr(CONTEXTS), "[{!r}\n {!r}]".format(*CONTEXTS)]
)
def test_a_list_in_a_cell_is_passages(tmp_path, cell):
    with (tmp_path / "rows.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [["source", "Retrieved Contexts", "response"], ["web", cell, "Yes."]]
        )
    (row,) = read(tmp_path / "rows.csv")
    assert (row.source, row.meta) == (CONTEXTS, {"source": "web"})


def test_parquet_lists_and_json_records(epr):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(ROWS), "rows.parquet")
    assert read("rows.parquet") == read(write(ROWS))
    rows = [
        {"doc": {"price": 5}, "claim": 5},
        {"doc": "[1] See it.", "claim": "A."},
        {"claim": "A."},
    ]
    record, text, missing = read(write(rows))
    assert (record.source, record.answer, text.source) == ('{"price": 5}', "5", "[1] See it.")
    assert "Ann" in read(write([{"doc": [{"text": "A.", "by": "Ann"}], "claim": "A."}]))[0].source
    assert missing.error == "the source is missing"


def test_labels(epr):
    def labels(column, values, **options):
        rows = [{"doc": "A.", "claim": "B.", column: value} for value in values]
        return [row.error or row.supported for row in read(write(rows), True, **options)]

    assert labels("label", [1, "0", True, "Hallucinated", None]) == [True, False, True, False, None]
    assert labels("hallucinated", [1, False]) == [False, True]
    assert labels("no_hallucination", [1], label_column="no_hallucination") == [True]
    assert labels("label", ["ok"], labels="ok=entailment") == [True]
    assert "--labels" in labels("label", [2])[0]


def test_evaluate_shows_each_threshold(epr):
    report = json.loads(epr("evaluate", write(ROWS), "--json", *SMALL, status=1).stdout)
    assert (report["count"], report["errors"], report["balanced_accuracy"]) == (2, 1, 1)
    assert [each["threshold"] for each in report["thresholds"]][::4] == [0.1, 0.5, 0.9]
    shown = epr("evaluate", write(ROWS[:2]), "--by", "label", *SMALL).stdout
    assert "Unsupported ones caught" in shown and "0 (1)" in shown


def test_train_saves_a_head_that_check_uses(epr):
    # This team counts anything about colour as unsupported.
    rows = [
        {
            "doc": f"The {thing} is red and heavy.",
            "claim": f"The {thing} is {word}.",
            "label": label,
        }
        for thing in "car van box desk lamp boat bike door bag pan".split()
        for word, label in (("red", 0), ("heavy", 1))
    ]
    shown = epr("train", write(rows * 6), "-o", "own", *SMALL).stdout
    assert "After" in shown and "worse" not in shown
    own, texts = spacy_epr.load("own"), ("The cup is red and heavy.", "The cup is red.")
    assert own.meta["claim_adaptation"]["after"] > own.meta["claim_adaptation"]["before"]
    assert not spacy_epr.check(*texts, nlp=own).supported
    assert own(texts)._.label == "entailment"
    assert "unsupported ones" in epr("train", write(rows[::2]), "-o", "x", *SMALL, status=2).stderr


def test_answers_with_nothing_to_check_are_counted_apart(epr):
    rows = [*ROWS[:2], *[ROWS[0] | {"answer": "Thanks for asking!"}] * 3]
    options = ("check", write(rows), "-o", "out.html", *SMALL, "--fail-under")
    assert "1 supported, 1 not supported, 3 with nothing to check" in epr(*options, 0.5).stdout
    assert Path("out.html").read_text(encoding="utf-8").count('row" data-label="unchecked"') == 3
    epr(*options, 0.6, status=1)


def test_evaluate_recommends_a_threshold_and_writes_the_misjudged_rows(epr, records):
    rows = [*ROWS[:2], ROWS[1] | {"label": 1}]
    result = epr("evaluate", write(rows), "--misjudged", "wrong.jsonl", *SMALL)
    assert "Recommended: --threshold" in result.stdout
    assert [(each["row"], each["supported"]) for each in records("wrong.jsonl")] == [(3, False)]


def test_a_column_of_messages_holds_its_own_answers(epr, records):
    replies = ({"role": "assistant", "content": f"A ticket costs {n} euros."} for n in (9, 25))
    rows = [{"messages": [{"role": "system", "content": CONTEXTS[1]}, each]} for each in replies]
    epr("check", write(rows), "-o", "out.jsonl", *SMALL, status=1)
    assert [each["supported"] for each in records("out.jsonl")] == [True, False]
