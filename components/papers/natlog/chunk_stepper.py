"""The paper's steps for `natlog_reasoner`: the hypothesis's chunks, left to right."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np
from cachetools import LRUCache
from spacy.tokens import Doc, Span
from spacy.util import registry

from ...english.operators.polarity import token_contexts
from ...english.syntax.roles import role_of
from ...logic.epr.alignment import mutual_best, pair_leftovers, same_role
from ...logic.natlog.plans import Edit, Plan
from ...logic.natlog.relations import polarity
from ...pair import require_parse, sides
from .chunks import paper_chunks

_ARTICLES = frozenset({"a", "an", "the"})
_ROLE_BONUS = 0.15
_PARSE: list[int | str] = ["ORTH", "NORM", "LEMMA", "POS", "TAG", "HEAD", "DEP"]


class ChunkStepper:
    """A chunk's premise partner serves the knowledge rules and the reader, never the model."""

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
    """A corpus within `cached_pairs` is chunked in one epoch only."""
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
    """EPR's aligner, on shared words where it has embeddings: JacanaAligner is lexical too."""
    first, second = ([_lemmas(chunk) for chunk in side] for side in (premise, hypothesis))
    overlap = np.array([[len(p & h) / (len(p | h) or 1) for h in second] for p in first])
    alike = same_role(*([role_of(chunk) for chunk in side] for side in (premise, hypothesis)))
    similarity = (overlap + _ROLE_BONUS * alike).astype(np.float32)
    matches = [(p, h) for p, h in mutual_best(similarity) if overlap[p, h]]
    return pair_leftovers(matches, similarity, alike | (overlap > 0))


def _lemmas(chunk: Span) -> set[str]:
    return {(token.lemma_ or token.text).lower() for token in chunk} - _ARTICLES
