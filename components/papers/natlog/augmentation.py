"""Relation augmentation (the paper's section 4.2): swapped pairs that teach reverse entailment."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch, registry

from ...doc.pair import make_pair, side_texts, sides
from ...doc.storage import span_group
from ...logic.labels import LABELS, Label
from ...logic.natlog.relations import REV
from ...training.policy_trainer import GOLD_RELATION

# (premise, hypothesis) pairs to their scores, (pairs, 3) in LABELS order.
Classifier = Callable[[list[tuple[str, str]]], Any]
Corpus = Callable[[Language], Iterable[Example]]

_SWAPPED = "swapped"


def with_swapped(docs: Iterable[Doc], classify: Classifier | None) -> Iterator[Doc]:
    """The pairs, and the entailed ones again with their sides exchanged.

    An exchanged pair that `classify` still calls entailed is a paraphrase, and is left out.
    None turns that filter off. The new Docs keep their parses, and have no other annotation.
    """
    for batch in minibatch(docs, 256):
        yield from batch
        entailed = [doc for doc in batch if doc.cats.get(Label.ENTAILMENT.value) == 1]
        if classify is not None and entailed:
            scores = classify([side_texts(doc)[::-1] for doc in entailed])
            verdicts = zip(entailed, scores.argmax(axis=1), strict=True)
            entailed = [doc for doc, best in verdicts if LABELS[best] is not Label.ENTAILMENT]
        yield from map(_swapped, entailed)


def _swapped(doc: Doc) -> Doc:
    premise, hypothesis = sides(doc)
    swapped = make_pair(hypothesis.as_doc(), premise.as_doc())
    swapped.cats = {label.value: float(label is Label.NEUTRAL) for label in Label}
    swapped.spans["sides"].attrs.update({GOLD_RELATION: REV.value, _SWAPPED: True})
    return swapped


def is_swapped(doc: Doc) -> bool:
    return _SWAPPED in span_group(doc, "sides").attrs


@registry.readers("spacy_epr.AugmentedCorpus.v1")
def create_augmented_corpus(corpus: Any, augment: bool = True) -> Corpus:
    """A reader that keeps or drops the swapped pairs in a corpus that `with_swapped` wrote."""

    def read(nlp: Language) -> Iterator[Example]:
        return (one for one in corpus(nlp) if augment or not is_swapped(one.reference))

    return read
