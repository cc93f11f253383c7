import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import precision_recall_fscore_support

from spacy_epr.logic.labels import Gold, Label
from spacy_epr.scoring.accuracy import Confusions, wilson_interval


def confusions(*pairs):
    counts = Confusions()
    for gold, verdict in pairs:
        counts.add(Gold(gold), Label(verdict))
    return counts


@pytest.mark.parametrize(("correct", "total"), [(0, 1), (5, 5), (8, 10), (9000, 9824)])
def test_interval_is_wilsons(correct, total):
    expected = binomtest(correct, total).proportion_ci(method="wilson")
    assert wilson_interval(correct, total) == pytest.approx(tuple(expected))


@given(st.lists(st.tuples(*[st.sampled_from([label.value for label in Label])] * 2), min_size=1))
def test_label_scores_are_scikit_learns(pairs):
    scores = confusions(*pairs).scores()
    expected = precision_recall_fscore_support(
        *zip(*pairs, strict=True), labels=[label.value for label in Label], zero_division=0
    )
    for name, values in zip(("precision", "recall", "f1", "pairs"), expected, strict=True):
        assert [scores["labels"][label][name] or 0 for label in Label] == pytest.approx(values)
    assert scores["accuracy"] == sum(a == b for a, b in pairs) / len(pairs)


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
