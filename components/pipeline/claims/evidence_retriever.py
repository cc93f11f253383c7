"""What the encoder reads for a claim: statements that are like it, and add to each other."""

import re
from typing import NamedTuple

import numpy as np

from ...reading.sources.source import Source
from ...reading.terms import find_words

# A term that a chosen statement has counts this much for the next.
_COVERED = 0.75
# The weight of a function word, and of a short answer's words: its question says what it is about.
_LIGHT = 0.3
_SHORT_ANSWER = re.compile(r"\?(?: \S+){1,5}$")
_NEIGHBOUR_BONUS = 0.03
_MOST_CONSIDERED = 40
_CLOSE_PIECES, _WIDE_PIECES = 80, 240


class Retrieved(NamedTuple):
    """Numbers of statements: the best, the few beside it, and all that are read, in source order.

    A claim may rest on many sentences, but the encoder sees a small error best in few.
    """

    best: int
    close: list[int]
    wide: list[int]


def retrieve(source: Source, claim: str, room: int) -> Retrieved | None:
    """None if there is no statement, or the best does not fit in `room` word pieces."""
    order = ranked(source, claim)
    if not order:
        return None
    least = int(source.pieces[[order[0], *source.statements[order[0]].scope]].sum())
    if least > room:
        return None
    close, wide = (min(room, max(least, pieces)) for pieces in (_CLOSE_PIECES, _WIDE_PIECES))
    nearest = order[: 2 if _SHORT_ANSWER.search(claim) else 3]
    return Retrieved(order[0], _fill(source, nearest, close), _fill(source, order, wide))


def ranked(source: Source, claim: str) -> list[int]:
    """The statements' numbers, each the best given those before it."""
    answer = _SHORT_ANSWER.search(claim)
    own = answer.start() if answer else len(claim)
    weights = {
        word.term: source.rarity(word.term)
        * (1 if word.is_content and word.start < own else _LIGHT)
        for word in find_words(claim)
    }
    total = sum(weights.values()) or 1.0
    scores = np.zeros(len(source.statements))
    for term, weight in weights.items():
        scores[source.postings.get(term, [])] += weight / total
    scores[[*source.sections.headings, *source.sections.of_rivals(claim)]] = -np.inf
    order = []
    for _ in range(min(np.isfinite(scores).sum(), _MOST_CONSIDERED)):
        order.append(best := int(scores.argmax()))
        for term in filter(source.terms[best].__contains__, weights):
            scores[source.postings[term]] -= (1 - _COVERED) * weights[term] / total
            weights[term] *= _COVERED
        scores[max(best - 1, 0) : best + 2] += _NEIGHBOUR_BONUS
        scores[best] = -np.inf
    return order


def _fill(source: Source, order: list[int], pieces: int) -> list[int]:
    """The best statements that fit in so many word pieces, with their scopes and contexts."""
    chosen: set[int] = set()
    for number in order:
        for each in (number, source.statements[number].context):
            new = [] if each is None else list({each, *source.statements[each].scope} - chosen)
            if source.pieces[new].sum() > pieces:
                break
            chosen.update(new)
            pieces -= source.pieces[new].sum()
    return sorted(chosen)
