"""The natural-logic paper's chunks: noun phrases, and the runs of words between them."""

from collections.abc import Sequence
from itertools import pairwise

from spacy.tokens import Span

from ...logic.natlog.relations import Polarity


def paper_chunks(side: Span, polarities: Sequence[Polarity]) -> list[Span]:
    """`polarities` has an item for each token of the Doc.

    A chunk also ends where polarity changes, which splits "no" or "not" from what it governs.
    Punctuation at a chunk's edge is left out: a full stop would tell the model that it is last.
    """
    words = [token.i for token in side if not (token.is_punct or token.is_space)]
    if not words:
        return [side]
    edges = [edge for phrase in side.noun_chunks for edge in (phrase.start, phrase.end)]
    chunks, start = [], words[0]
    for before, word in pairwise(words):
        if polarities[before] is not polarities[word] or any(before < e <= word for e in edges):
            chunks.append(side.doc[start : before + 1])
            start = word
    return [*chunks, side.doc[start : words[-1] + 1]]
