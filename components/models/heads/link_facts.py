"""What the parse says about each link: its kind, and whether its partners play the same part."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc, Span, Token

from ...doc.links import PhraseLink, candidate_links
from ...doc.pair import sides
from ...english.lexicon.hedge_words import Hedge
from ...english.syntax.hedges import admitted_hedges, hedges_over
from ...english.syntax.roles import Role, predicate_of

_ROLES = tuple(Role)
_ARGUMENTS = {Role.SUBJECT, Role.OBJECT}
_LINK_FACTS, _SHARED_FACTS, _MORE_FACTS = 11, 3, 8
FACT_COUNT = _LINK_FACTS + _SHARED_FACTS + 2 * len(_ROLES)
CAUSE_FACT_COUNT = FACT_COUNT + 2 * len(Hedge) + _MORE_FACTS


class _Phrase(NamedTuple):
    words: frozenset[str]
    role: Role
    predicate: str


def cause_facts(doc: Doc) -> NDArray[np.float32]:
    """(links, CAUSE_FACT_COUNT): `link_facts`, each kind of hedge dropped, and what is new."""
    spans, links = list(doc.spans["phrases"]), candidate_links(doc)
    words = [{token.lower_ for token in span if not token.is_space} for span in spans]
    premise, hypothesis = sides(doc)
    stated, claimed = ({token.lower_ for token in side} for side in (premise, hypothesis))
    partners = Counter(phrase for link in links if link.aligned for phrase in link[:2])
    dropped = dropped_hedges(hypothesis)
    hedges = np.zeros((len(links), len(Hedge)), dtype=np.float32)
    more = np.zeros((len(links), _MORE_FACTS), dtype=np.float32)
    for row, (p, h, _, sure) in enumerate(links):
        if h is None:
            continue
        more[row, :3] = len(words[h] - stated) / len(words[h]), len(words[h]) / 4, partners[h] > 1
        if p is not None:
            kinds = dropped(spans[p], spans[h]) if sure else {}
            hedges[row] = [kind in kinds for kind in Hedge]
            lost = len(words[p] - claimed) / len(words[p])
            alike = words[p] == words[h], spans[p].label == spans[h].label
            more[row, 3:] = sure, partners[p] > 1, lost, *alike
    anywhere = np.broadcast_to(hedges.max(axis=0), hedges.shape)
    return np.hstack([link_facts(doc, lambda row: hedges[row].any()), hedges, anywhere, more])


def link_facts(doc: Doc, is_lifted: Callable[[int], object]) -> NDArray[np.float32]:
    """Each link's features, (links, FACT_COUNT).

    `is_lifted` tells, by a link's number, whether the hypothesis asserts what the premise hedges.
    """
    group = doc.spans["phrases"]
    phrases = [
        _describe(span, Role(role)) for span, role in zip(group, group.attrs["roles"], strict=True)
    ]
    links = candidate_links(doc)
    facts = np.zeros((len(links), FACT_COUNT), dtype=np.float32)
    for number, (row, link) in enumerate(zip(facts, links, strict=True)):
        row[:_LINK_FACTS] = _own_facts(link, phrases, bool(is_lifted(number)))
        for side, index in enumerate((link.premise, link.hypothesis)):
            if index is not None:
                row[-1 - side * len(_ROLES) - _ROLES.index(phrases[index].role)] = 1
    # Every link learns whether any partners swapped roles or were lifted out of a clause, and
    # whether the hypothesis has any phrase of its own.
    facts[:, _LINK_FACTS : _LINK_FACTS + _SHARED_FACTS] = facts[:, :_SHARED_FACTS].max(axis=0)
    return facts


def _own_facts(link: PhraseLink, phrases: list[_Phrase], lifted: bool) -> list[float]:
    if link.premise is None or link.hypothesis is None:
        added = link.premise is None
        return [0, 0, added, not added, *[0] * (_LINK_FACTS - 4)]
    first, second = phrases[link.premise], phrases[link.hypothesis]
    same_predicate = first.predicate == second.predicate
    return [
        same_predicate and {first.role, second.role} == _ARGUMENTS,
        lifted,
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
    )


def dropped_hedges(claim: Span) -> Callable[[Span, Span], dict[Hedge, Token]]:
    """A function that gives the hedges over a source phrase that its partner in `claim` lacks."""
    admitted = cache(lambda: admitted_hedges(claim))

    def dropped(stated: Span, claimed: Span) -> dict[Hedge, Token]:
        # A phrase's last word lies under every hedge in it: "might rain", "hopes to win".
        hedges = dict(hedges_over(stated[-1]))
        if not hedges or any(hedges_over(claimed[-1])):
            return {}
        return {kind: word for kind, word in hedges.items() if kind not in admitted()}

    return dropped
