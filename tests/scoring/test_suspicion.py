import numpy as np
import pytest
from scipy.special import softmax
from sklearn.metrics import average_precision_score

from spacy_epr.logic.labels import LABELS, Gold
from spacy_epr.scoring.suspicion import AuditedPair, Finding, assess

E, C, N, NOT_E = Gold


def case(given, scores, votes=None, key=b"p"):
    return AuditedPair(key, given, scores, scores, votes or {})


def one(*arguments):
    return assess([case(*arguments)])[0]


def test_a_sure_verdict_makes_a_label_wrong_and_an_unsure_one_ambiguous():
    assert one(E, [0.001, 0.998, 0.001]).finding is Finding.LIKELY_WRONG
    assert one(E, [0.3, 0.1, 0.6]).finding is Finding.AMBIGUOUS
    assert one(E, [0.9, 0.05, 0.05]).finding is Finding.SUPPORTED
    assert one(NOT_E, [0.001, 0.998, 0.001]).finding is Finding.SUPPORTED
    assert one(NOT_E, [0.998, 0.001, 0.001]).finding is Finding.LIKELY_WRONG


def test_votes_outweigh_the_pipeline():
    assert one(E, [0.01, 0.01, 0.98], {E: 5}).finding is Finding.SUPPORTED
    assert one(E, [0.9, 0.05, 0.05], {N: 5}).finding is Finding.LIKELY_WRONG
    assert one(E, [0.0001, 0.0001, 0.9998], {E: 3, N: 2}).finding is Finding.AMBIGUOUS
    assert one(E, [0.01, 0.01, 0.98], {E: 1}) == one(E, [0.01, 0.01, 0.98])


def test_only_incompatible_labels_conflict():
    scores = [0.1, 0.1, 0.8]
    cases = [case(N, scores), case(NOT_E, scores), case(C, scores), case(E, scores, key=b"other")]
    assert [each.conflicts for each in assess(cases)] == [[2], [], [0], []]


def test_suspicion_is_a_probability_and_beats_either_opinion_alone():
    generator, size = np.random.default_rng(0), 2000
    true = generator.integers(3, size=size)
    ours, encoders = softmax(3 * np.eye(3)[true] + 2 * generator.normal(size=(2, size, 3)), axis=2)
    changed = generator.random(size) < 0.2
    given = (true + changed * generator.integers(1, 3, size)) % 3
    cases = [
        AuditedPair(b"%d" % n, Gold(LABELS[given[n]]), ours[n], encoders[n], {})
        for n in range(size)
    ]
    suspicion = [each.suspicion for each in assess(cases)]
    assert np.mean(suspicion) == pytest.approx(changed.mean(), abs=0.03)
    for scores in (ours, encoders):
        alone = average_precision_score(changed, -scores[np.arange(size), given])
        assert average_precision_score(changed, suspicion) > alone + 0.05
