"""The facts that `spacy_epr.CrossEncoderHead.v1` was trained on, frozen for stored heads."""

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc, Span, Token

from ...english.syntax.roles import predicate_of
from ...links import candidate_links
from .link_facts import link_facts

_CONDITIONS = frozenset(
    "if unless whether provided providing assuming supposing suppose lest".split()
)
_VERIDICAL = frozenset(
    """admit begin confirm continue demonstrate discover establish find finish forget
    get have help keep know learn let make manage notice observe prove realise
    realize recall recognise recognize regret remember reveal see show sit stand
    start stop understand watch be""".split()
)


def first_facts(doc: Doc) -> NDArray[np.float32]:
    stated = [_is_stated(phrase) for phrase in doc.spans["phrases"]]
    lifted = [
        p is not None and h is not None and stated[h] and not stated[p]
        for p, h, *_ in candidate_links(doc)
    ]
    return link_facts(doc, lifted.__getitem__)


def _is_stated(phrase: Span) -> bool:
    for token in (phrase.root, *phrase.root.ancestors):
        if token.dep_ == "ccomp" and token.head.lemma_.lower() not in _VERIDICAL:
            return False
        if token.dep_ != "ROOT" and _is_condition(token):
            return False
    return not any(map(_is_condition, predicate_of(phrase).children))


def _is_condition(clause: Token) -> bool:
    return any(child.lower_ in _CONDITIONS for child in clause.lefts)
