import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_epr.logic.epr.alignment import FromWords, mutual_best, pair_leftovers, similarities


def test_similarity_weighs_the_global_cosine_by_gamma():
    local = np.array([[1, 0], [0, 3]], dtype="f")
    contextual = np.array([[2, 0], [5, 0]], dtype="f")
    assert similarities(local, contextual, 1, gamma=0.6).tolist() == [[pytest.approx(0.6)]]


def test_a_phrase_whose_favourite_prefers_another_stays_single():
    similarity = np.array([[0.9, 0.1], [0.8, 0.2]], dtype="f")
    assert mutual_best(similarity) == [(0, 0)]
    assert pair_leftovers([(0, 0)], similarity, np.ones((2, 2), bool)) == [(0, 0), (1, 1)]
    assert pair_leftovers([(0, 0)], similarity, np.zeros((2, 2), bool)) == [(0, 0)]


@given(st.integers(1, 6), st.integers(1, 6), st.integers(0, 1000))
def test_no_phrase_gets_two_partners_and_some_phrase_gets_one(rows, columns, seed):
    rng = np.random.default_rng(seed)
    similarity = rng.integers(0, 4, (rows, columns)).astype("f")  # with ties
    matches = pair_leftovers(mutual_best(similarity), similarity, rng.random((rows, columns)) < 0.5)
    assert 1 <= len(matches) == len({p for p, _ in matches}) == len({h for _, h in matches})


def test_a_phrase_has_several_partners_or_else_the_one_in_its_place():
    strength = np.array([[0.6, 0.1], [0.9, 0.1], [0.42, 0.2]], dtype="f")
    places = np.array([[0.3, 0.5], [0.6, 0.1], [0.1, 0.4]], dtype="f")
    matches = FromWords(0.4, 0.45).match(strength, places, np.zeros((3, 2), dtype=bool))
    assert matches == [(1, 0, True), (0, 0, True), (2, 1, False)]
