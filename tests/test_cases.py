"""The model-labelled cases in corpus/cases/. The rules have seen them, so no score is held out."""

from pathlib import Path

import pytest
import srsly

import spacy_epr

CASES = Path(__file__).parents[1] / "corpus" / "cases"
# How many get a wrong label today, and how many of those pass as entailed. These only go down.
KNOWN_FAULTS = {
    "documents-dev": (31, 6),
    "documents-heldout": (12, 4),
    "requirements-dev": (2, 0),
    "requirements-heldout": (0, 0),
}
CLOSE_CALLS = 2  # int8 arithmetic differs a little between processors.


def judged_claims(rows):
    nlp = spacy_epr.load(task="check")
    answers = ((row["source"], [case["claim"] for case in row["claims"]]) for row in rows)
    for row, doc in zip(rows, nlp.pipe(answers), strict=True):
        for case, claim in zip(row["claims"], doc.spans["claims"], strict=True):
            yield claim._.label, case["label"], claim.text


def judged_pairs(rows):
    pairs = ((row["sentence1"], row["sentence2"]) for row in rows)
    for row, doc in zip(rows, spacy_epr.load("base", strict=True).pipe(pairs), strict=True):
        yield doc._.label, row["gold_label"], f"{row['sentence1']} / {row['sentence2']}"


@pytest.mark.parametrize("name", sorted(path.stem for path in CASES.glob("*.jsonl")))
def test_no_more_cases_fail_than_are_known_to(name):
    """With `-rP`, pytest lists those that fail."""
    rows = list(srsly.read_jsonl(CASES / f"{name}.jsonl"))
    judged = judged_claims(rows) if "claims" in rows[0] else judged_pairs(rows)
    wrong = [(label, gold, text) for label, gold, text in judged if label != gold]
    passed = [label for label, _, _ in wrong if label == "entailment"]
    print(f"{len(wrong)} wrong, {len(passed)} of them passed")
    for label, gold, text in wrong:
        print(f"{label}, not {gold}: {text}")
    known_wrong, known_passed = KNOWN_FAULTS[name]
    assert len(wrong) <= known_wrong + CLOSE_CALLS
    assert len(passed) <= known_passed + CLOSE_CALLS // 2
