import pytest

from spacy_epr.display.wording import percent, reason
from spacy_epr.records import Explanation


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        (
            [("men", "boys", "contradiction"), ("run", "move", "entailment")],
            "Contradiction, because ‘men’ contradicts ‘boys’.",
        ),
        (
            [("run", "move", "neutral"), (None, "fast", "neutral"), ("men", "boys", "neutral")],
            "Neutral, because ‘run’ does not establish ‘move’ and nothing in the premise supports "
            "‘fast’ (and 1 more).",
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
    assert reason(Explanation.from_dict(built)) == expected


def test_a_proofs_reason_says_what_the_context_does(proof):
    assert reason(Explanation.from_dict(proof)) == (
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
    assert reason(Explanation.from_dict(built)) == (
        "Entailment, because ‘run’ is more specific than ‘move’ and "
        "‘All’ is more specific than ‘Some’ (and 1 more)."
    )


def test_rounding_claims_no_certainty():
    shown = [percent(value) for value in (0, 0.001, 0.5, 0.999, 1)]
    assert shown == ["0%", "<1%", "50%", ">99%", "100%"]
