from dataclasses import replace

import pytest

from spacy_epr.display.wording import advice, percent
from spacy_epr.doc.records.explanation import Explanation


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        (
            [("men", "boys", "contradiction"), ("run", "move", "entailment")],
            "Contradiction, because ‘men’ contradicts ‘boys’.",
        ),
        (
            [("run", "move", "neutral"), (None, "fast", "neutral"), ("men", "boys", "neutral")],
            "Neutral, because ‘run’ does not establish ‘move’ and ‘men’ does not establish ‘boys’ "
            "and nothing in the premise supports ‘fast’.",
        ),
        (
            [(None, "fast", "neutral"), (None, "two", "neutral"), (None, "move", "neutral")],
            "Neutral, because nothing in the premise supports ‘two’ or ‘move fast’.",
        ),
        (
            [("Two men", "two", "entailment"), (None, "fast", "entailment")],
            "Entailment, because the premise implies ‘fast’.",
        ),
        (
            [
                ("Two", "two", "entailment"),
                ("run", "move", "entailment"),
                ("men", None, "entailment"),
            ],
            "Entailment, because ‘run’ entails ‘move’.",
        ),
        (
            [("Two", "two", "entailment")],
            "Entailment, because the hypothesis says nothing that the premise does not.",
        ),
        (
            [("Two", "two", "neutral")],
            "Neutral, because ‘two’ is used differently in the two sentences.",
        ),
    ],
)
def test_the_reason_names_the_decisive_links(record, links, expected):
    built = record("Two men run", "two boys move fast", *links)
    assert Explanation.from_dict(built).reason == expected


def test_a_proofs_reason_says_what_the_context_does(proof):
    assert Explanation.from_dict(proof).reason == (
        "Entailment, because ‘1 minute’ is more general than ‘90 seconds’, "
        "in a context that reverses the direction."
    )


def test_a_proofs_reason_leads_with_its_decisive_step(record):
    def step(working=None):
        forward = dict.fromkeys(("relation", "projected", "state"), "forward_entailment")
        return forward | {"polarity": "up", "working": working}

    built = record(
        "All big dogs run",
        "Some dogs move",
        ("big", None, "entailment", step()),
        ("All", "Some", "entailment", step("from a table")),
        ("run", "move", "entailment", step()),
    )
    for link in built["links"][:2]:
        link["decisive"] = False
    assert Explanation.from_dict(built).reason == (
        "Entailment, because ‘run’ is more specific than ‘move’ and "
        "‘All’ is more specific than ‘Some’."
    )


def test_rounding_claims_no_certainty():
    shown = [percent(value) for value in (0, 0.001, 0.5, 0.999, 1)]
    assert shown == ["0%", "<1%", "50%", ">99%", "100%"]


def test_a_stored_reason_is_kept_until_the_verdict_changes(record):
    built = record("Two men run", "two boys", ("men", "boys", "contradiction"))
    stored = Explanation.from_dict(built | {"reason": "As it was."})
    assert stored.to_dict()["reason"] == "As it was."
    assert replace(stored, links=()).reason.startswith("Contradiction, though")


@pytest.mark.parametrize(
    ("repaired", "label", "expected"),
    [
        ("Two men run fast.", "entailment", "Change ‘boys’ to ‘men’ and it follows."),
        ("Boys run.", "neutral", "Drop ‘Two’, drop ‘fast’ and the conflict is gone."),
        ("Two boys never run fast.", "entailment", "Add ‘never’ and it follows."),
    ],
)
def test_a_repair_is_put_as_advice(record, repaired, label, expected):
    built = record("Two men run", "Two boys run fast.", ("men", "boys", "contradiction"))
    repair = {"hypothesis": repaired, "label": label}
    assert advice(Explanation.from_dict(built | {"repair": repair})) == expected
