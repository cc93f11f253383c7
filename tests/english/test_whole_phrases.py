import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_epr.english.syntax.whole_phrases import find_whole_phrases
from spacy_epr.training.corpora.public_corpora import Split, read_split


@pytest.mark.parametrize(
    "marked",
    [
        "[Anna] is [very tall].",
        "[She] [forgot to lock] [the door].",
        "[We] [have] [plenty of chairs].",
        "There is [not enough seating].",
        "There [isn't enough seating].",
        "[It] [might rain] [tomorrow].",
        "[Police] [announced] that [the bridge] [collapsed].",
        "[I] [don't really want to go].",
        "[He] is [in front of a wall] [next to the dog].",
        "[They]'re [waiting] and [I'll go].",
        "[The lights] [were turned off] [because] [nobody] [came].",
        "[?!]",
    ],
)
def test_phrases_read_well(english, marked):
    doc = english(re.sub(r"[][]", "", marked))
    assert [span.text for span in find_whole_phrases(doc[:])] == re.findall(r"\[(.*?)]", marked)


WORDS = "the dog is n't might very tall to of lot go , ( - % 's and that not 3 \n".split(" ")


@given(st.lists(st.sampled_from(WORDS), max_size=9), st.sampled_from([" ", "", "  "]))
def test_any_text_has_phrases_in_order(english, words, gap):
    phrases = find_whole_phrases(english(gap.join(["x", *words]))[:])
    assert phrases
    assert all(first.end <= second.start for first, second in pairwise(phrases))
    assert all(phrase.text == phrase.text.strip() != "" for phrase in phrases)


def test_on_real_text_phrases_are_short_and_hold_every_word_that_matters(english, data_dir):
    sizes = []
    for doc in english.pipe(s for p, _ in read_split(data_dir, Split.MNLI_TRAIN, 100) for s in p):
        phrases = find_whole_phrases(doc[:])
        sizes += [len(phrase.text.split()) for phrase in phrases]
        left = set(doc) - {token for phrase in phrases for token in phrase}
        assert not [t for t in left if t.is_alpha and (t.dep_ == "neg" or t.tag_[:2] in "MD JJ RB")]
    assert sum(size <= 6 for size in sizes) >= 0.95 * len(sizes)
