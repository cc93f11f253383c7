import numpy as np
import pytest

from spacy_epr.scoring.accuracy import bootstrap_interval
from spacy_epr.scoring.phrase_scores import Category, annotation_statistics, word_labels


def test_statistics_of_a_small_annotation():
    first, second = ("A dog runs fast", "A dog"), ("Cats sleep", "Cats play")
    entailed = [(Category.EP, "a dog"), (Category.EH, "a dog"), (Category.UP, "runs fast")]
    annotator = {first: word_labels(*first, entailed), second: word_labels(*second, [])}
    statistics = annotation_statistics([annotator, annotator])
    assert statistics["existence"] == {"E": 50, "C": 0, "N": 0, "UP": 50, "UH": 0}
    assert statistics["words"]["E"] == 2
    assert statistics["share"]["UP"] == 50
    # Two of the premises' six words: precision 1/3 and recall 1.
    assert statistics["lower_bound"]["UP"] == 50
    assert statistics["human"]["E"] == 100


def test_a_bootstrap_interval_matches_the_normal_approximation():
    right = np.arange(400) % 2 * 100.0
    interval = bootstrap_interval(400, lambda sample: right[sample].mean())
    assert interval == pytest.approx([45.1, 54.9], abs=0.6)
    both = bootstrap_interval(400, lambda sample: [right[sample].mean(), 7])
    assert both == [interval, [7, 7]]
