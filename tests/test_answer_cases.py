"""The model-labelled answers and conversations in corpus/cases/answers/, under default settings."""

from pathlib import Path

import pytest
import srsly

import spacy_epr

CASES = Path(__file__).parents[1] / "corpus" / "cases" / "answers"
# How many come out wrong today, and how many of those are false and pass. These only go down.
KNOWN_FAULTS = {"defaults": (10, 8), "conversations": (6, 6)}
CLOSE_CALLS = 2  # int8 arithmetic differs a little between processors.


def outcome(row, nlp):
    if "premise" in row:
        return nlp((row["premise"], row["hypothesis"]))._.label
    try:
        report = spacy_epr.check(row["source"], row["claim"], row.get("question"))
    except spacy_epr.InputError as error:
        assert "only English" in str(error)
        return "refused"
    if not report.checked:
        return "skipped"
    return "entailment" if report.supported else min(report, key=lambda each: each.score).label


def is_right(row, found):
    if "premise" not in row and row["label"] not in ("entailment", "skipped"):
        return found not in ("entailment", "skipped")
    negated = row["label"].removeprefix("not_")
    return found == row["label"] if negated == row["label"] else found != negated


@pytest.mark.parametrize("name", KNOWN_FAULTS)
def test_no_more_cases_fail_than_are_known_to(name, nlp):
    """With `-rP`, pytest lists those that fail."""
    rows = list(srsly.read_jsonl(CASES / f"{name}.jsonl"))
    wrong = [(row, found) for row in rows if not is_right(row, found := outcome(row, nlp))]
    passed = [found for row, found in wrong if found in ("entailment", "skipped")]
    print(f"{len(wrong)} of {len(rows)} wrong, {len(passed)} of them passed")
    for row, found in wrong:
        print(f"{row['kind']}: {found}: {row.get('claim') or row['hypothesis']!r}")
    known_wrong, known_passed = KNOWN_FAULTS[name]
    assert len(wrong) <= known_wrong + CLOSE_CALLS
    assert len(passed) <= known_passed + CLOSE_CALLS // 2
