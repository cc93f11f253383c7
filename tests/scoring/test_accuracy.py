import pytest

from spacy_epr.logic.labels import Gold, Label
from spacy_epr.scoring.accuracy import Confusions


def confusions(*pairs):
    counts = Confusions()
    for gold, verdict in pairs:
        counts.add(Gold(gold), Label(verdict))
    return counts


def test_scores_by_label_and_a_wilson_interval():
    right, wrong = [("entailment", "entailment")] * 8, [("neutral", "entailment")] * 2
    scores = confusions(*right, *wrong).scores()
    assert scores["accuracy"] == 0.8
    assert scores["interval"] == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert scores["labels"] == {
        "entailment": {"precision": 0.8, "recall": 1, "f1": pytest.approx(8 / 9), "pairs": 8},
        "contradiction": {"precision": None, "recall": None, "f1": None, "pairs": 0},
        "neutral": {"precision": None, "recall": 0, "f1": 0, "pairs": 2},
    }


def test_two_way_scoring():
    two_way = confusions(
        ("not_entailment", "neutral"),
        ("not_entailment", "contradiction"),
        ("not_entailment", "entailment"),
        ("entailment", "entailment"),
    ).scores()
    assert two_way["accuracy"] == 0.75
    assert two_way["confusion"]["not_entailment"] == {"entailment": 1, "not_entailment": 2}
    three_way = confusions(("neutral", "contradiction"))
    assert (three_way.scores()["accuracy"], three_way.scores(two_way=True)["accuracy"]) == (0, 1)
