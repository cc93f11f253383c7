import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from spacy_epr.logic.epr.decoding import decide
from spacy_epr.logic.epr.induction import pooled_scores

LOG_ODDS = arrays(
    np.float32, st.tuples(st.integers(2, 8), st.just(2)), elements=st.floats(-8, 8, width=32)
)


@given(LOG_ODDS)
def test_a_claims_scores_follow_from_its_links_scores_alone(words):
    links = [pooled_scores(part) for part in (words[:1], words[1:])]
    odds = [
        [link[fault] / link["entailment"] for fault in ("contradiction", "neutral")]
        for link in links
    ]
    assert pooled_scores(np.log(odds)) == pytest.approx(pooled_scores(words))
    assert pooled_scores(words)["entailment"] <= min(link["entailment"] for link in links) + 1e-12


@given(LOG_ODDS, st.floats(0, 1))
def test_a_threshold_alone_decides_support(words, threshold):
    scores = pooled_scores(words)
    assert (decide(scores, threshold) == "entailment") == (scores["entailment"] >= threshold)
    assert scores[decide(scores, None)] == max(scores.values())
