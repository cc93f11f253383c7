import numpy as np
import pytest
from spacy.training import Example

from spacy_epr.doc.pair import make_pair, side_texts, sides
from spacy_epr.papers.natlog.augmentation import create_augmented_corpus, with_swapped


@pytest.fixture(scope="module")
def docs(english):
    rows = [
        ("A small dog runs.", "An animal moves.", "entailment"),
        ("A man is on a sofa.", "A man is on a couch.", "entailment"),
        ("A dog runs.", "A dog sleeps.", "contradiction"),
    ]
    pairs = [make_pair(english(premise), english(hypothesis)) for premise, hypothesis, _ in rows]
    for doc, (*_, label) in zip(pairs, rows, strict=True):
        doc.cats = {label: 1.0}
    return pairs


def test_a_swapped_pair_keeps_its_parse_and_aims_at_reverse_entailment(docs):
    swapped = list(with_swapped(docs, None))[3:]
    assert [side_texts(doc)[::-1] for doc in swapped] == [side_texts(doc) for doc in docs[:2]]
    assert swapped[0].spans["sides"].attrs["relation"] == "reverse_entailment"
    assert swapped[0].cats["neutral"] == 1
    assert [t.dep_ for t in sides(swapped[0])[1]] == [t.dep_ for t in sides(docs[0])[0]]


def test_the_filter_drops_paraphrases(docs):
    def classify(pairs):
        return np.eye(3)[[0 if "couch" in premise else 2 for premise, _ in pairs]]

    [swapped] = list(with_swapped(docs, classify))[3:]
    assert side_texts(swapped) == ("An animal moves.", "A small dog runs.")


@pytest.mark.parametrize(("augment", "count"), [(True, 5), (False, 3)])
def test_the_switch(docs, english, augment, count):
    examples = [Example(doc, doc) for doc in with_swapped(docs, None)]
    assert len(list(create_augmented_corpus(lambda _: examples, augment)(english))) == count
