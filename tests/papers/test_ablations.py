import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_epr.english.syntax.phrases import find_phrases
from spacy_epr.logic.epr.alignment import mutual_best
from spacy_epr.papers.thesis.ablations import random_matches, random_phrases


def test_random_phrases_cover_the_side_in_as_many_pieces_as_the_rules_find(english):
    texts = ["Three young boys are enjoying a long day at the beach with a dog.", "It is.", "Hi"]
    for doc in english.pipe(texts):
        phrases = random_phrases(doc[:])
        assert len(phrases) == len(find_phrases(doc[:]))
        assert [token.i for phrase in phrases for token in phrase] == list(range(len(doc)))
        assert phrases == random_phrases(doc[:])
    side = english(texts[0])[:]
    assert [p.start for p in random_phrases(side)] != [p.start for p in find_phrases(side)]


@given(st.integers(1, 8), st.integers(1, 8), st.integers(0, 1000))
def test_random_matches_keep_the_count_and_use_no_phrase_twice(rows, columns, seed):
    similarity = np.random.default_rng(seed).random((rows, columns), dtype=np.float32)
    matches = random_matches(similarity)
    premises, hypotheses = (set(side) for side in zip(*matches, strict=True))
    assert len(matches) == len(premises) == len(hypotheses) == len(mutual_best(similarity))
    assert premises <= set(range(rows)) and hypotheses <= set(range(columns))
    assert matches == random_matches(similarity)


def test_random_matches_find_the_true_partner_at_chance():
    noise = np.random.default_rng(0).random((400, 4, 4), dtype=np.float32) / 2
    hits = [p == h for each in noise for p, h in random_matches(each + np.eye(4, dtype="f"))]
    assert 0.2 < np.mean(hits) < 0.3
