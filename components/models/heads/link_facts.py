"""What the parse says about each link: its kind, and whether its partners play the same part."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc, Span

from ...english.syntax.roles import Role, depends_on_condition, is_asserted, predicate_of
from ...links import PhraseLink, phrase_links

_ROLES = tuple(Role)
_ARGUMENTS = {Role.SUBJECT, Role.OBJECT}
_LINK_FACTS, _SHARED_FACTS = 11, 3
FACT_COUNT = _LINK_FACTS + _SHARED_FACTS + 2 * len(_ROLES)


class _Phrase(NamedTuple):
    words: frozenset[str]
    role: Role
    predicate: str
    asserted: bool


def link_facts(doc: Doc) -> NDArray[np.float32]:
    """(links, FACT_COUNT)."""
    group = doc.spans["phrases"]
    phrases = [
        _describe(span, Role(role)) for span, role in zip(group, group.attrs["roles"], strict=True)
    ]
    links = phrase_links(doc)
    facts = np.zeros((len(links), FACT_COUNT), dtype=np.float32)
    for row, link in zip(facts, links, strict=True):
        row[:_LINK_FACTS] = _own_facts(link, phrases)
        for side, index in enumerate((link.premise, link.hypothesis)):
            if index is not None:
                row[-1 - side * len(_ROLES) - _ROLES.index(phrases[index].role)] = 1
    # Every link learns whether any partners swapped roles or were lifted out of a clause, and
    # whether the hypothesis has any phrase of its own.
    facts[:, _LINK_FACTS : _LINK_FACTS + _SHARED_FACTS] = facts[:, :_SHARED_FACTS].max(axis=0)
    return facts


def _own_facts(link: PhraseLink, phrases: list[_Phrase]) -> list[float]:
    if link.premise is None or link.hypothesis is None:
        added = link.premise is None
        return [0, 0, added, not added, *[0] * (_LINK_FACTS - 4)]
    first, second = phrases[link.premise], phrases[link.hypothesis]
    same_predicate = first.predicate == second.predicate
    return [
        same_predicate and {first.role, second.role} == _ARGUMENTS,
        second.asserted and not first.asserted,
        0,
        0,
        first.role == second.role,
        same_predicate,
        first.words == second.words,
        first.words >= second.words,
        first.words <= second.words,
        first.words.isdisjoint(second.words),
        link.similarity,
    ]


def _describe(phrase: Span, role: Role) -> _Phrase:
    return _Phrase(
        frozenset(token.lemma_.lower() for token in phrase if not token.is_space)
        - {"a", "an", "the"},
        role,
        predicate_of(phrase).lemma_.lower(),
        is_asserted(phrase) and not depends_on_condition(phrase),
    )
