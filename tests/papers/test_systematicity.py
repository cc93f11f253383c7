import pytest

from spacy_epr.logic.labels import Label
from spacy_epr.papers.natlog.systematicity import DOWNWARD, UPWARD, WordChange, systematicity_splits


@pytest.fixture(scope="module")
def splits():
    return systematicity_splits()


def combinations(pairs):
    return {(pair.quantifier, pair.replacement) for pair in pairs}


def test_the_test_set_holds_exactly_the_unseen_combinations(splits):
    seen, unseen = combinations(splits["train"]), combinations(splits["test"])
    assert combinations(splits["dev"]) == seen
    assert not seen & unseen
    assert len(seen | unseen) == len(UPWARD + DOWNWARD) * len(WordChange)
    assert {quantifier for quantifier, _ in seen} == {*UPWARD, *DOWNWARD}
    assert {replacement for _, replacement in seen} == set(WordChange)


def test_no_pair_comes_twice_and_each_comes_in_both_directions(splits):
    pairs = [pair for name in ("train", "dev", "test") for pair in splits[name]]
    labels = {pair[:2]: pair.label for pair in pairs}
    assert len(labels) == len(pairs)
    assert all(
        labels[hypothesis, premise] != label for (premise, hypothesis), label in labels.items()
    )


def test_dropping_words_is_entailed_only_under_upward_quantifiers(splits):
    for pair in splits["train"] + splits["test"]:
        if len(pair.premise.split()) > len(pair.hypothesis.split()):
            widens = pair.replacement is not WordChange.DISJUNCTION
            assert (pair.label is Label.ENTAILMENT) == (widens == (pair.quantifier in UPWARD))


@pytest.mark.parametrize("name", ["test_adverb", "test_preposition"])
def test_noise_opens_both_sentences_alike(splits, name):
    for noisy, plain in zip(splits[name], splits["test"], strict=True):
        opening = noisy.premise.partition(", ")[0].lower()
        assert [side.lower() for side in noisy[:2]] == [
            f"{opening}, {s.lower()}" for s in plain[:2]
        ]
