import pytest

from spacy_epr.scoring.accuracy import marking_scores, support_scores


def test_both_kinds_of_claim_weigh_alike():
    scores = support_scores(
        [True, True, True, False], [True, True, False, False], [0.95, 0.95, 0.15, 0.25]
    )
    assert scores["balanced_accuracy"] == pytest.approx((2 / 3 + 1) / 2)
    assert (scores["true_passed"], scores["auc"]) == pytest.approx((2 / 3, 2 / 3))
    assert scores["calibration_error"] == pytest.approx(0.05 / 3 + 0.85 / 6 + 0.25 / 2)


def test_marks_are_scored_over_words_and_by_claim():
    scores = marking_scores([([True, True, False], [True, False, False]), ([True], [False])])
    assert (scores["f1"], scores["mean_f1"]) == pytest.approx((0.5, 1 / 3))
