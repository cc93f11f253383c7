"""Choosing a claim's evidence: the best passage, and others only for words that it lacks."""

from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc, Token

from ..english.quantities import Quantity, find_quantities, relate_quantities
from ..english.quantities.comparisons import AMOUNTS, is_comparison_word
from ..english.syntax.content import is_content, is_name, stem
from ..logic.natlog.relations import EQ
from .documents.meaning import SYNONYM, Floats, Mask
from .documents.references import Reference
from .documents.rewriting import Reading
from .documents.source import Source
from .documents.terms import DefinedTerm

MAX_PASSAGES = 3
_MIN_SCORE = 0.55  # share of the claim's words, plus cosine
_SHORTLIST = 8
_FIGURE_BONUS = 0.1
_SUPPLIED = 0.75
_NEIGHBOUR_BONUS = 0.15


@dataclass(frozen=True, slots=True)
class Evidence:
    """`spans` are in source order. `reading` has their references spelled out."""

    spans: tuple[tuple[int, int], ...]
    best: tuple[int, int]
    reading: Reading
    notes: tuple[str, ...]


def retrieve(source: Source, claim: Doc, room: int) -> Evidence | None:
    """None where nothing in the source is about the claim. `room` is in word pieces."""
    terms = [term for term in source.terms if term.used_for(claim.text)]
    words = list({stem(token): token for token in claim if is_content(token)}.values())
    if not words or not source.passages:
        return None
    holds = _holds(source, words, terms, claim.text)
    weights = np.array([source.weight(stem(word)) for word in words])
    shares = holds * (weights / weights.sum())[:, None]
    cosines = source.vectors @ source.meaning.embed([claim.text])[0]
    scores = shares.sum(axis=0) + cosines
    if figures := find_quantities(claim[:]):
        for index in np.argsort(-scores, kind="stable")[:_SHORTLIST]:
            scores[index] += _figure_bonus(find_quantities(source.docs[index][:]), figures)
    chosen = [int(scores.argmax())]
    if scores[chosen[0]] < _MIN_SCORE:
        return None
    evidence = _gather(source, chosen, terms, claim.text)
    ranks = cosines / 2 + _NEIGHBOUR_BONUS * source.neighbours(chosen[0])
    while len(chosen) < MAX_PASSAGES:
        lacking = holds[:, _with_context(source, chosen)].max(axis=1) < SYNONYM
        lacking &= [word.dep_ != "poss" or is_name(word) for word in words]  # "the patient's"
        supplies = (holds >= _SUPPLIED) & lacking[:, None]
        useful = _worth_joining(words, holds, supplies, source.neighbours(chosen[0]))
        if len(chosen) == 1:
            useful |= _second_figures(source, chosen[0], claim)
        if not useful.any():
            break
        gains = (shares * supplies).sum(axis=0) + ranks
        chosen.append(int(np.where(useful, gains, -np.inf).argmax()))
        larger = _gather(source, chosen, terms, claim.text)
        if not source.meaning.fits(larger.reading.text, room):
            break
        evidence = larger
    return evidence


def _worth_joining(words: list[Token], holds: Floats, supplies: Mask, neighbours: Mask) -> Mask:
    """One stray word is no reason to join a sentence, unless it is a name or the subject."""
    names = np.array([is_name(word) or word.dep_.startswith("nsubj") for word in words])
    nouns = np.array([word.pos_ in ("NOUN", "PROPN", "NUM") for word in words])
    on_topic = ((holds == 1) & ~supplies)[nouns].any(axis=0) | (supplies.sum(axis=0) > 1)
    worth: Mask = supplies[nouns].any(axis=0) & (neighbours | on_topic)
    worth |= supplies[names].any(axis=0) | (supplies.any(axis=0) & neighbours & on_topic)
    return worth


def _second_figures(source: Source, best: int, claim: Doc) -> Mask:
    """A comparison needs two figures. Where the passage has one, these neighbours have another."""
    mask = source.neighbours(best) & any(map(is_comparison_word, claim))
    kinds = {
        index: [q.kind for q in find_quantities(source.docs[index][:]) if q.kind in AMOUNTS]
        for index in np.flatnonzero(mask).tolist()
    }
    settled = any(map(is_comparison_word, source.docs[best]))
    for index, found in kinds.items():
        mask[index] = not settled and index != best and len(found) == 1 and found == kinds[best]
    return mask


def _figure_bonus(stated: list[Quantity], claimed: list[Quantity]) -> float:
    """A claim of "two weeks" finds "fourteen days", and failing that any duration."""
    related = (relate_quantities(x, y) for x in stated for y in claimed)
    return max((_FIGURE_BONUS * (1 + (r[0] is EQ)) for r in related if r), default=0.0)


def _holds(source: Source, words: list[Token], terms: list[DefinedTerm], claim: str) -> Floats:
    """(words, passages). One that says "the Customer" has the words of the customer's name."""
    holds = np.array([source.holding(word) for word in words])
    for theirs, ours in filter(None, (term.used_for(claim) for term in terms)):
        rows = [word.text in ours.split() for word in words]
        holds[np.ix_(rows, [theirs in text for text in source.texts])] = 1
    return holds


def _with_context(source: Source, chosen: list[int]) -> list[int]:
    """The passages that the model reads: these, and those that they cannot be read without."""
    needed = (ref.antecedent for i in chosen for ref in source.references[i] if not ref.replacement)
    return sorted({*chosen, *needed})


def _gather(source: Source, chosen: list[int], terms: list[DefinedTerm], claim: str) -> Evidence:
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
    best = source.passages[chosen[0]]
    return Evidence(
        spans, (best.start, best.end), Reading.join(readings), tuple(dict.fromkeys(notes))
    )
