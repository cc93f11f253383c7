import pytest

from spacy_epr.errors import MissingModelError
from spacy_epr.logic.rewards import Rule
from spacy_epr.training.proposals import fired_rules
from spacy_epr.training.wordnet import DEBIAN_WORDNET, fetch_wordnet

EQ, FWD, REV, ALT = Rule


@pytest.fixture(scope="module")
def wordnet(tmp_path_factory):
    if not DEBIAN_WORDNET.is_dir():
        pytest.skip("needs Debian's wordnet-base")
    folder = tmp_path_factory.mktemp("wordnet")
    fetch_wordnet(folder)
    return folder


@pytest.mark.parametrize(
    ("premise", "hypothesis", "rules"),
    [
        ("A man", "a man.", {EQ, FWD}),
        ("a white cat", "a cat", {EQ, FWD}),
        ("a cat", "a white cat", {REV}),
        ("the dogs", "the animals", {FWD}),
        ("the animals", "the dogs", {REV}),
        ("a tall boy", "a short boy", {ALT}),
        ("a piano", "a river", set()),
        ("", "a river", {REV}),
    ],
)
def test_rules(english, wordnet, premise, hypothesis, rules):
    assert fired_rules(english(premise)[:], english(hypothesis)[:], wordnet) == rules


def test_a_missing_wordnet_names_the_remedy(english, tmp_path):
    with pytest.raises(MissingModelError, match="spacy project run fetch"):
        fired_rules(english("a dog")[:], english("a cat")[:], tmp_path)
