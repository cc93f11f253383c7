"""A claim's figures against those of its evidence.

The model reads the claim with the source's figure in it. If it finds that supported, both figures
describe the same thing, and arithmetic does the rest.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..grammar.content import lemma
from ..grammar.polarity import token_contexts
from ..grammar.quantities import Kind, Quantity, find_quantities, relate_quantities
from ..grammar.quantities.territories import Territory, described_by, territories
from ..logic.labels import Label
from ..logic.relations import (
    ALT,
    CONVERSE,
    EQ,
    FWD,
    IND,
    NEG,
    REV,
    VERDICT,
    Polarity,
    Relation,
    polarity,
)
from .findings import Exact
from .matching import Match
from .readings import Replacement

_ALIKE_NOUNS = 0.45
_LIMITS = frozenset("maximum minimum limit cap ceiling deadline".split())


class Figure(NamedTuple):
    """One of the claim's figures. With no partner in the evidence, the rest is None."""

    claimed: Quantity
    step: Exact | None = None
    repair: Replacement | None = None


def match_figures(match: Match) -> Iterator[Figure]:
    claimed = find_quantities(match.claim[:])
    stated = find_quantities(match.premise[:]) if claimed else []
    for quantity in claimed:
        own = territories(match.claim[:], [q for q in claimed if q.kind is quantity.kind])
        words = next(area for area in own if area.quantity is quantity).stems
        areas = territories(match.premise[:], [q for q in stated if q.kind is quantity.kind])
        options = []
        for area, described in zip(areas, described_by(areas), strict=True):
            if related := _relate(area.quantity, quantity, match):
                shared = len(words & described) + _same_preposition(area, quantity)
                agrees = VERDICT[related[0]] is Label.ENTAILMENT
                options.append(((shared, agrees), area.quantity, related))
        if options:
            _, partner, (relation, working) = max(options, key=lambda option: option[0])
            yield _step(match, partner, quantity, relation, working)
        else:
            yield Figure(quantity)


def _same_preposition(area: Territory, claimed: Quantity) -> int:
    """ "From 5" and "to 8" differ in nothing else."""
    theirs, ours = (
        q.span.doc[q.span.start - 1 : q.span.start].text for q in (area.quantity, claimed)
    )
    return 2 * (theirs == ours and ours in ("from", "to", "by", "until"))


def _relate(stated: Quantity, claimed: Quantity, match: Match) -> tuple[Relation, str] | None:
    nouns = [stated.figure.unit, claimed.figure.unit]
    if stated.kind is Kind.COUNT and all(nouns) and nouns[0] != nouns[1]:
        first, second = match.meaning.embed(nouns)
        if first @ second >= _ALIKE_NOUNS or {"people", "person"} & set(nouns):
            stated = replace(stated, figure=replace(stated.figure, unit=nouns[1]))
    related = relate_quantities(stated, claimed)
    deadlines = [quantity.span[0].lower_ == "within" for quantity in (stated, claimed)]
    if related and related[0] is FWD and all(deadlines):
        # It follows, but a summary that loosens a deadline misleads.
        return IND, f"“{claimed.text}” is a later deadline than “{stated.text}”"
    names_limit = deadlines[0] or any(lemma(token) in _LIMITS for token in match.claim)
    if claimed.bound is None and stated.bound and names_limit:
        # "The limit is 10 MB" states the same limit as "at most 10 MB".
        return relate_quantities(replace(stated, bound=None), claimed)
    return related


def _step(
    match: Match, stated: Quantity, claimed: Quantity, relation: Relation, working: str
) -> Figure:
    span = claimed.span
    if stated.text.lower() == claimed.text.lower():
        return Figure(
            claimed, Exact(match.origin(stated.span), match.origin(span), EQ, Polarity.UP, EQ, "")
        )
    # A bound's own scope begins after it, so the first word has only the contexts above.
    mark = polarity(token_contexts(match.claim)[span.start])
    # Both state one fact, so figures that exclude each other conflict wherever it is asserted.
    if mark is Polarity.UP or relation is EQ:
        projected = relation
    else:
        flips = mark is Polarity.DOWN and relation in (FWD, REV)
        projected = CONVERSE[relation] if flips else IND
        if relation in (ALT, NEG) and not any(t.dep_ == "neg" for t in match.claim):
            projected = ALT
    verb = next(
        (token for token in span if token.pos_ in ("VERB", "AUX") and token.tag_ != "VBG"), None
    )
    copula = "" if verb is None else {"VB": "be ", "VBD": "was "}.get(verb.tag_, "is ")
    step = Exact(match.origin(stated.span), match.origin(span), relation, mark, projected, working)
    return Figure(claimed, step, Replacement(span.start_char, span.end_char, copula + stated.text))
