"""Choosing a claim's evidence: the best passage, and others only for words that it lacks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from ..grammar.content import content_stems, is_content, stem
from .readings import Reading
from .references import Reference
from .source import Source
from .terms import Term

MAX_PASSAGES = 3
_MIN_SCORE = 0.55  # share of the claim's words, plus cosine
_MIN_GAIN = 0.1
_NEIGHBOUR_BONUS = 0.15


@dataclass(frozen=True, slots=True)
class Evidence:
    """`spans` are in source order. `reading` has their references spelled out."""

    spans: tuple[tuple[int, int], ...]
    reading: Reading
    notes: tuple[str, ...]


def retrieve(source: Source, claim: Doc, room: int) -> Evidence | None:
    """None where nothing in the source is about the claim. `room` is in word pieces."""
    terms = [term for term in source.terms if term.used_for(claim.text)]
    words = sorted(content_stems(claim))
    if not words:
        return None
    holds = np.array([source.holding(word) for word in words])
    for term in terms:
        _add_term(holds, words, term, source, claim)
    weights = np.array([source.weight(word) for word in words])
    shares = holds * (weights / weights.sum())[:, None]
    cosines = source.vectors @ source.meaning.embed([claim.text])[0]
    scores = shares.sum(axis=0) + cosines
    chosen = [int(scores.argmax())]
    if scores[chosen[0]] < _MIN_SCORE:
        return None
    evidence = _gather(source, chosen, terms, claim.text)
    while len(chosen) < MAX_PASSAGES:
        read = _with_context(source, chosen)
        gains = shares[~holds[:, read].any(axis=1)].sum(axis=0)
        ranks = gains + cosines / 2
        ranks[max(chosen[0] - 1, 0) : chosen[0] + 2] += _NEIGHBOUR_BONUS
        best = int(np.where(gains >= _MIN_GAIN, ranks, -np.inf).argmax())
        if gains[best] < _MIN_GAIN:
            break
        chosen.append(best)
        larger = _gather(source, chosen, terms, claim.text)
        if not source.meaning.fits(larger.reading.text, room):
            break
        evidence = larger
    return evidence


def _add_term(
    holds: NDArray[np.bool_], words: list[str], term: Term, source: Source, claim: Doc
) -> None:
    """A passage that says "the Customer" has the words of the customer's name."""
    theirs, ours = term.used_for(claim.text) or ("", "")
    uses = np.array([theirs in doc.text for doc in source.docs])
    for token in claim:
        if is_content(token) and token.text in ours:
            holds[words.index(stem(token))] |= uses


def _with_context(source: Source, chosen: list[int]) -> list[int]:
    """The passages that the model reads: these, and those that they cannot be read without."""
    needed = (ref.antecedent for i in chosen for ref in source.references[i] if not ref.replacement)
    return sorted({*chosen, *needed})


def _gather(source: Source, chosen: list[int], terms: list[Term], claim: str) -> Evidence:
    read = _with_context(source, chosen)
    shown, readings, notes = set(read), [], []
    for index in read:
        plain = source.plain(index)
        references: list[Reference] = source.references_for(index, terms, claim)
        shown |= {reference.antecedent for reference in references}
        replacements = [ref.replacement for ref in references if ref.replacement]
        readings.append(plain.replace(replacements))
        notes += [
            f"“{plain.text[start:end]}” is read as “{text}”." for start, end, text in replacements
        ]
    spans = tuple((source.passages[i].start, source.passages[i].end) for i in sorted(shown))
    return Evidence(spans, Reading.join(readings), tuple(dict.fromkeys(notes)))
