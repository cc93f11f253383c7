import pytest

from spacy_epr import MissingComponentError
from spacy_epr.doc.pair import make_pair
from spacy_epr.logic.natlog.relations import polarity
from spacy_epr.papers.natlog.chunk_stepper import create_chunk_stepper


def steps(english, premise, hypothesis):
    doc = make_pair(english(premise), english(hypothesis))
    plan = create_chunk_stepper()(doc, always=True)
    return [
        (
            *(doc[side.start : side.stop].text for side in (edit.premise, edit.hypothesis)),
            polarity(move.contexts),
        )
        for edit, move in zip(plan.edits, plan.routes[0], strict=True)
    ]


@pytest.mark.parametrize(
    "marked",
    [
        "A biker|rides next to|the ocean",
        "The kid|does not|↓like|↓table tennis",
        "No|↓small dogs|↓ran",
        "Every|↓dog|barked",
        "A few dogs|ran",
    ],
)
def test_chunks_and_their_polarity(english, marked):
    text = marked.replace("|", " ").replace("↓", "") + "."
    found = [("↓" if mark == "down" else "") + h for _, h, mark in steps(english, text, text)]
    assert "|".join(found) == marked


def test_partners_share_words_or_a_role(english):
    found = steps(english, "A tall man is cooking.", "A person is cooking in a tent.")
    assert [step[:2] for step in found] == [
        ("A tall man", "A person"),
        ("is cooking", "is cooking in"),
        ("", "a tent"),
    ]


def test_a_side_of_punctuation_is_one_chunk(english):
    assert [step[1] for step in steps(english, "...", "?!")] == ["?!"]


def test_the_parse_is_required(english):
    doc = make_pair(english.make_doc("A dog"), english.make_doc("A cat"))
    with pytest.raises(MissingComponentError, match="pair_parser"):
        create_chunk_stepper()(doc, always=True)
