"""The paper's steps for `natlog_reasoner`: the hypothesis's chunks, left to right."""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import pairwise

import numpy as np
from cachetools import LRUCache
from spacy.tokens import Doc, Span
from spacy.util import registry

from ...doc.pair import require_parse, sides
from ...english.operators.polarity import token_contexts
from ...english.syntax.roles import role_of
from ...logic.epr.alignment import mutual_best, pair_leftovers, same_role
from ...logic.natlog.plans import Edit, Plan
from ...logic.natlog.relations import Polarity, polarity


def paper_chunks(side: Span, polarities: Sequence[Polarity]) -> list[Span]:
    """Cut a side into the paper's chunks. `polarities` has an item for each token of the Doc.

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


_ARTICLES = frozenset({"a", "an", "the"})
_ROLE_BONUS = 0.15
_PARSE: list[int | str] = ["ORTH", "NORM", "LEMMA", "POS", "TAG", "HEAD", "DEP"]


class ChunkStepper:
    """Plans a step for each hypothesis chunk.

    A chunk's partner in the premise is for the knowledge rules and for display, never the model.
    """

    def __init__(self, cached_pairs: int) -> None:
        self._plans: LRUCache[bytes, Plan] = LRUCache(max(cached_pairs, 1))

    def __call__(self, doc: Doc, *, always: bool) -> Plan:
        require_parse(doc, "natlog_reasoner")
        key = blake2b(doc.to_array(_PARSE).tobytes(), digest_size=16).digest()
        if key not in self._plans:
            self._plans[key] = _plan(doc)
        return self._plans[key]


@registry.misc("spacy_epr.ChunkStepper.v1")
def create_chunk_stepper(cached_pairs: int = 150_000) -> ChunkStepper:
    """Make the stepper. A corpus of up to `cached_pairs` is chunked only in the first epoch."""
    return ChunkStepper(cached_pairs)


def _plan(doc: Doc) -> Plan:
    contexts = token_contexts(doc)
    polarities = [polarity(above) for above in contexts]
    premise, hypothesis = (paper_chunks(side, polarities) for side in sides(doc))
    partners = {h: range(premise[p].start, premise[p].end) for p, h in _align(premise, hypothesis)}
    edits = [
        Edit(partners.get(number, range(0)), range(chunk.start, chunk.end))
        for number, chunk in enumerate(hypothesis)
    ]
    return Plan.in_order(edits, [contexts[chunk.end - 1] for chunk in hypothesis])


def _align(premise: Sequence[Span], hypothesis: Sequence[Span]) -> list[tuple[int, int]]:
    """Align chunks as EPR does, but by shared words, since JacanaAligner is lexical too."""
    first, second = ([_lemmas(chunk) for chunk in side] for side in (premise, hypothesis))
    overlap = np.array([[len(p & h) / (len(p | h) or 1) for h in second] for p in first])
    alike = same_role(*([role_of(chunk) for chunk in side] for side in (premise, hypothesis)))
    similarity = (overlap + _ROLE_BONUS * alike).astype(np.float32)
    matches = [(p, h) for p, h in mutual_best(similarity) if overlap[p, h]]
    return pair_leftovers(matches, similarity, alike | (overlap > 0))


def _lemmas(chunk: Span) -> set[str]:
    return {(token.lemma_ or token.text).lower() for token in chunk} - _ARTICLES
