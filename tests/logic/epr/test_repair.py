import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_epr.logic.epr.decoding import likeliest_causes
from spacy_epr.logic.epr.repair import (
    MOST_SWAPS,
    FaultyPair,
    Merit,
    Options,
    Swap,
    best_repairs,
    fewest_swaps,
    swapped,
)
from spacy_epr.logic.labels import FAULTS, Label

E, C, N = Label


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("One man waits.", "One man", "several men", "Several men waits."),
        ("He left, sadly.", "sadly", "", "He left."),
        ("Today, he left.", "Today", "", "He left."),
        ("he left at noon alone", "at noon", "", "he left alone"),
        ("Amazon sells it.", "Amazon", "eBay", "eBay sells it."),
        ("It's late.", "'s", "was", "It was late."),
    ],
)
def test_a_swap_leaves_a_tidy_sentence(text, old, new, expected):
    start = text.index(old)
    assert swapped(text, [Swap(0, start, start + len(old), new)]) == expected


def fault(label, size=6):
    swaps = [Swap(n, 2 * n, 2 * n + 1, "x") for n in range(size)]
    return FaultyPair("", " ".join(map(str, range(size))), label, swaps)


@given(st.sets(st.integers(0, 5), min_size=1), st.sampled_from(FAULTS))
def test_the_search_finds_exactly_the_phrases_at_fault(causes, label):
    def judge(pairs):
        left = [sum(str(cause) in text for cause in causes) for _, text in pairs]
        return [
            {E: 0.4 / n, C: 0, N: 0} | {label: 1 - 0.4 / n} if n else {E: 1, C: 0} for n in left
        ]

    (mended,) = fewest_swaps([fault(label)], judge)
    if len(causes) > MOST_SWAPS:
        assert mended is None
    else:
        assert ({swap.link for swap in mended.swaps}, mended.label) == (causes, E)


def test_a_doubtful_repair_stands_only_if_there_is_no_clear_one():
    doubtful, clear = {E: 0.1, C: 0.4, N: 0.5}, {E: 0.1, C: 0.05, N: 0.85}
    for both, swaps in ((doubtful, 1), (clear, 2)):

        def judge(pairs, both=both):
            return [both if text == "x x" else doubtful for _, text in pairs]

        assert len(fewest_swaps([fault(C, 2)], judge)[0].swaps) == swaps


@pytest.mark.parametrize("scores", [None, {E: 0, C: 1, N: 0}])
def test_a_neutral_pair_is_not_mended_by_a_conflict_or_by_what_cannot_be_judged(scores):
    assert fewest_swaps([fault(N)], lambda pairs: [scores] * len(pairs)) == [None]


def test_given_changes_are_in_every_trial_and_are_tried_alone():
    given, *possible = (Swap(n, n, n + 1, "x") for n in range(3))
    tried = []

    def judge(trials):
        tried.extend(changes for _, changes in trials)
        return [(Merit(False, True, changes[-1].link % 2), changes) for _, changes in trials]

    assert best_repairs([Options(possible, (given,))], judge, rounds=1) == [(given, possible[0])]
    assert tried == [(given,), (given, possible[0]), (given, possible[1])]


def test_one_cause_is_always_cited_and_no_phrase_twice():
    assert likeliest_causes({0: -3.0, 1: -1.0}, "ab") == [1]
    assert likeliest_causes({0: 1.0, 1: 2.0, 2: 0.5, 3: -1.0}, "aabc") == [1, 2]
