"""Choosing what the encoder reads for a claim: passages that are like it, and add to each other."""

from typing import NamedTuple

import numpy as np

from .documents.source import Source
from .terms import find_words

# A term that a chosen passage has counts this much for the next.
_COVERED = 0.75
_FUNCTION_WORD = 0.3
_NEIGHBOUR_BONUS = 0.03
_MOST_CONSIDERED = 40
_CLOSE_PIECES, _WIDE_PIECES = 80, 240


class Retrieved(NamedTuple):
    """Numbers of passages: the best, the few beside it, and all that are read, in source order.

    A claim may rest on many sentences, but the encoder sees a small error best in few.
    """

    best: int
    close: list[int]
    wide: list[int]


def retrieve(source: Source, claim: str, room: int) -> Retrieved | None:
    """None if the best passage does not fit in `room` word pieces."""
    ranked = _ranked(source, claim)
    least = int(source.pieces[ranked[0]])
    if least > room:
        return None
    close, wide = (min(room, max(least, pieces)) for pieces in (_CLOSE_PIECES, _WIDE_PIECES))
    return Retrieved(ranked[0], _fill(source, ranked[:3], close), _fill(source, ranked, wide))


def _ranked(source: Source, claim: str) -> list[int]:
    """The passages' numbers, each the best given those before it."""
    weights = {
        word.term: source.rarity(word.term) * (1 if word.is_content else _FUNCTION_WORD)
        for word in find_words(claim)
    }
    total = sum(weights.values()) or 1.0
    scores = np.zeros(len(source.passages))
    for term, weight in weights.items():
        scores[source.postings.get(term, [])] += weight / total
    ranked = []
    for _ in range(min(len(scores), _MOST_CONSIDERED)):
        ranked.append(best := int(scores.argmax()))
        for term in filter(source.terms[best].__contains__, weights):
            scores[source.postings[term]] -= (1 - _COVERED) * weights[term] / total
            weights[term] *= _COVERED
        scores[max(best - 1, 0) : best + 2] += _NEIGHBOUR_BONUS
        scores[best] = -np.inf
    return ranked


def _fill(source: Source, ranked: list[int], pieces: int) -> list[int]:
    """The best passages that fit in so many word pieces, with their contexts, in source order."""
    chosen: set[int] = set()
    for number in ranked:
        for each in (number, source.passages[number].context):
            if each is None or each in chosen:
                continue
            if source.pieces[each] > pieces:
                break
            chosen.add(each)
            pieces -= source.pieces[each]
    return sorted(chosen)
