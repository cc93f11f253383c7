from itertools import product
from math import log, prod

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from spacy_epr.logic.epr.decoding import labels_implying
from spacy_epr.logic.epr.induction import (
    LinkBatch,
    fuzzy_induction,
    mean_induction,
    weakest_induction,
)
from spacy_epr.logic.epr.supervision import Supervision, supervision_loss
from spacy_epr.logic.labels import LABELS, Label, implied_label

weights = st.tuples(*[st.floats(0.01, 1)] * 3).map(lambda row: [x / sum(row) for x in row])
# The aligner always leaves one aligned link.
links = st.tuples(weights, st.lists(st.tuples(weights, st.booleans()), max_size=4)).map(
    lambda drawn: [(drawn[0], True), *drawn[1]]
)


def batch_of(pairs):
    logits = torch.tensor([row for pair in pairs for row, _ in pair], dtype=torch.float64).log()
    return LinkBatch.pad(logits, [[aligned for _, aligned in pair] for pair in pairs])


@given(st.lists(links, min_size=1, max_size=4))
def test_fuzzy_induction_is_equations_3_4_to_3_7_whatever_the_padding(pairs):
    for pair, induced in zip(pairs, fuzzy_induction(*batch_of(pairs)).exp(), strict=True):
        entailment = prod(row[0] for row, _ in pair) ** (1 / len(pair))
        contradiction = max(row[1] for row, aligned in pair if aligned)
        neutral = max(row[2] for row, _ in pair) * (1 - contradiction)
        scores = [entailment, contradiction, neutral]
        assert induced.tolist() == pytest.approx([score / sum(scores) for score in scores])


@given(st.lists(links, min_size=1, max_size=4))
def test_mean_induction_is_the_geometric_mean(pairs):
    for pair, induced in zip(pairs, mean_induction(*batch_of(pairs)).exp(), strict=True):
        means = [prod(row[k] for row, _ in pair) ** (1 / len(pair)) for k in range(3)]
        assert induced.tolist() == pytest.approx([mean / sum(means) for mean in means])


@given(st.lists(links, min_size=1, max_size=4))
def test_weakest_induction_is_the_4_norm_of_the_odds(pairs):
    for pair, induced in zip(pairs, weakest_induction(*batch_of(pairs)).exp(), strict=True):
        contradiction = sum((row[1] / row[0]) ** 4 for row, aligned in pair if aligned) ** 0.25
        odds = [1, contradiction, sum((row[2] / row[0]) ** 4 for row, _ in pair) ** 0.25]
        assert induced.tolist() == pytest.approx([each / sum(odds) for each in odds])


@given(links, st.sampled_from(LABELS))
def test_decoding_finds_the_best_labelling_that_implies_the_verdict(pair, verdict):
    scores = [dict(zip(LABELS, map(log, row), strict=True)) for row, _ in pair]
    aligned = [flag for _, flag in pair]
    options = [LABELS if flag else (Label.ENTAILMENT, Label.NEUTRAL) for flag in aligned]
    valid = [labels for labels in product(*options) if implied_label(labels) is verdict]

    def total(labels):
        return sum(link[label] for link, label in zip(scores, labels, strict=True))

    found = tuple(labels_implying(verdict, scores, aligned))
    assert found in valid
    assert total(found) == pytest.approx(max(map(total, valid)))


def test_a_two_way_label_accepts_either_verdict():
    batch = batch_of([[([0.5, 0.2, 0.3], True), ([0.9, 0.05, 0.05], False)]])
    pair = torch.tensor([[0.6, 0.1, 0.3]]).log()
    gold = torch.tensor([[False, True, True]])
    assert supervision_loss(Supervision.SENTENCE, batch, pair, gold) == pytest.approx(-log(0.4))
    on_phrases = -(log(0.5) + log(0.1)) / 2
    assert supervision_loss(Supervision.PHRASES, batch, pair, gold) == pytest.approx(on_phrases)
