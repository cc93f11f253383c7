"""The default relation head's training pairs: corpus pairs with few edits, and generated ones."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ...doc.pair import side_texts
from ...english.operators.polarity import token_contexts
from ...logic.labels import LABELS, Label
from ...logic.natlog.relations import EQ, FWD, RELATIONS, SOUND_JOIN, VERDICT, Relation
from ...logic.natlog.search import best_proof
from ...proofs.edit_stepper import plan_edits
from ..generated.lexical_pairs import LexicalPair
from ..policy_trainer import GOLD_RELATION
from .public_corpora import LabelledPair

_MAX_NEW_WORDS = 3
_MAX_OPEN_EDITS = 2


def is_close(pair: tuple[str, str]) -> bool:
    """Whether few enough words differ that one sentence label can teach their relation."""
    first, second = (set(re.findall(r"\w+", side.lower())) for side in pair)
    return len(second - first) <= _MAX_NEW_WORDS and len(first - second) <= 2 * _MAX_NEW_WORDS


def corpus_docs(
    nlp: Language,
    pairs: Iterable[LabelledPair],
    classify: Callable[[list[tuple[str, str]]], Any],
) -> Iterator[Doc]:
    """The pairs whose label depends on the head.

    Relation augmentation's filter tells paraphrases from one-way entailments. The exchanged pairs
    themselves are not needed, since the head is symmetric.
    """
    items: Any = pairs
    for batch in minibatch(nlp.pipe(items, as_tuples=True), 256):
        docs = []
        for doc, label in batch:
            doc.cats = label.cats
            if _depends_on_the_head(doc):
                docs.append(doc)
        entailed = [d for d in docs if d.cats[Label.ENTAILMENT] and not any(token_contexts(d))]
        converses = classify([side_texts(doc)[::-1] for doc in entailed])
        for doc, scores in zip(entailed, converses, strict=True):
            _set_relation(doc, EQ if LABELS[scores.argmax()] is Label.ENTAILMENT else FWD)
        yield from docs


def generated_docs(nlp: Language, pairs: Iterable[LexicalPair]) -> Iterator[Doc]:
    items: Any = (((pair.premise, pair.hypothesis), pair.relation) for pair in pairs)
    for doc, relation in nlp.pipe(items, as_tuples=True):
        _set_relation(doc, relation)
        if _depends_on_the_head(doc):
            yield doc


def _set_relation(doc: Doc, relation: Relation) -> None:
    doc.cats = {label.value: float(label is VERDICT[relation]) for label in Label}
    doc.spans["sides"].attrs[GOLD_RELATION] = relation.value


def _depends_on_the_head(doc: Doc) -> bool:
    """Whether some choice of relations reaches the pair's label, and some other misses it."""
    plan = plan_edits(doc, always=True)
    plan = plan and plan.first_route()
    if plan is None or not 0 < len(plan.open_rows) <= _MAX_OPEN_EDITS:
        return False
    anything = [[float(edit.exact in (None, r)) for r in RELATIONS] for edit in plan.edits]
    scores = best_proof(plan, anything, SOUND_JOIN).scores
    return 0 < sum(scores[label] for label in Label if doc.cats[label]) < 1
