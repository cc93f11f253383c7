import pytest

from spacy_epr.doc.records.explanation import Explanation
from spacy_epr.doc.records.parts import Link, Phrase, Reasoner, Step
from spacy_epr.files.proof_corpora import PROOF_CORPORA
from spacy_epr.logic.labels import Gold, Label
from spacy_epr.logic.natlog.relations import ALT, EQ, FWD, IND, Polarity
from spacy_epr.scoring.proof_scores import (
    ProofItem,
    SwitchPoint,
    score_rationales,
    score_verdicts,
    state_accuracy,
)

PREMISE, HYPOTHESIS = "A poodle sleeps in the garden.", "A dog sleeps in the old car."
SCORES = dict.fromkeys(Label, 1 / 3)


def link(text, state, decisive):
    start = HYPOTHESIS.index(text)
    step = Step(state, Polarity.UP, state, state)
    return Link(None, Phrase(start, start + len(text), text), Label.NEUTRAL, SCORES, decisive, step)


def proof(label=Label.CONTRADICTION, reasoner=Reasoner.NATLOG):
    links = link("dog", FWD, False), link("sleeps in the old car", ALT, True)
    return Explanation(PREMISE, HYPOTHESIS, label, SCORES, reasoner, links)


def test_two_way_gold_takes_either_verdict_and_groups_are_scored_apart():
    items = [
        ProofItem(PREMISE, HYPOTHESIS, Gold.NOT_ENTAILMENT, ("down",)),
        ProofItem(PREMISE, HYPOTHESIS, Gold.NEUTRAL),
    ]
    scores = score_verdicts(items, [proof(), proof(reasoner=Reasoner.EPR)])
    assert scores["down"]["accuracy"] == 1
    assert scores["all"] == {
        "pairs": 2,
        "accuracy": 0.5,
        "decided_by_proof": 0.5,
        "accuracy_of_proofs": 1,
    }


def test_state_accuracy_needs_an_overlapping_step_in_the_same_state():
    switches = tuple(
        SwitchPoint(frozenset(), frozenset({word}), state)
        for word, state in ((1, EQ), (6, ALT), (6, IND), (0, FWD))
    )
    item = ProofItem(PREMISE, HYPOTHESIS, Gold.NEUTRAL, switches=switches)
    assert state_accuracy([item], [proof()]) == 0.5


def test_the_filter_drops_function_words_and_the_premises_words():
    highlights = frozenset({6}), frozenset({1, 5})
    item = ProofItem(PREMISE, HYPOTHESIS, Gold.CONTRADICTION, highlights=highlights)
    assert score_rationales([item], [proof()], filtered=True) == pytest.approx(
        {"iou": 2 / 3, "precision": 1, "recall": 0.5, "f1": 2 / 3}
    )
    assert score_rationales([item], [proof()], filtered=False) == pytest.approx(
        {"iou": 2 / 6, "precision": 0, "recall": 0, "f1": 0}
    )


@pytest.mark.parametrize(
    ("name", "rows"),
    [("med", 5382), ("help", 35891), ("monli", 2678), ("two_hop", 6390), ("esnli_dev", 1000)],
)
def test_every_labelled_row_is_read(data_dir, name, rows):
    items = list(PROOF_CORPORA[name](data_dir))
    assert len(items) == rows
    assert name != "two_hop" or all(item.switches and "*" not in item.premise for item in items)
