"""A claim's figures against those of its evidence.

The model reads the claim with the source's figure in it. If it finds that supported, both figures
describe the same thing, and arithmetic does the rest.
"""

from dataclasses import replace
from typing import NamedTuple

from ...english.operators.polarity import token_contexts
from ...english.quantities import Quantity, QuantityKind, find_quantities, relate_quantities
from ...english.quantities.quantity import Bound
from ...english.quantities.territories import Territory, described_by, territories
from ...english.syntax.arguments import is_denied
from ...english.syntax.content import is_negation, lemma
from ...logic.labels import Label
from ...logic.natlog.relations import (
    ALT,
    CONVERSE,
    FWD,
    IND,
    NEG,
    REV,
    VERDICT,
    Context,
    Polarity,
    Relation,
    polarity,
    project,
)
from ..documents.rewriting import Replacement
from .claim_words import LIMITS
from .findings import Exact, Repair
from .matching import Match

_ALIKE_NOUNS = 0.45


class Figures(NamedTuple):
    """The claim's tokens in figures with and without a partner, and what must be repaired."""

    placed: set[int]
    unplaced: set[int]
    repairs: list[Repair]


def match_figures(match: Match) -> Figures:
    figures = Figures(set(), set(), [])
    stated = find_quantities(match.premise[:]) if match.figures else []
    claimed = [_as_age(quantity, stated) for quantity in match.figures]
    for quantity in claimed:
        own = territories(match.claim[:], [q for q in claimed if q.kind is quantity.kind])
        words = next(area for area in own if area.quantity is quantity).stems
        # One wrong figure is enough: the rest then say which fact is meant.
        is_wrong = any(VERDICT[r.step.projected] is not Label.ENTAILMENT for r in figures.repairs)
        found = _partner(match, quantity, words, stated, must_agree=is_wrong)
        if found is None:
            figures.unplaced.update(quantity.tokens)
            continue
        partner, relation, working = found
        if _is_negated(partner) != _is_negated(quantity):
            # Neither can stand in for the other, so the model reads the claim as it is.
            same = partner.figure == quantity.figure
            (figures.placed if same else figures.unplaced).update(quantity.tokens)
            continue
        figures.placed.update(quantity.tokens)
        if partner.text.lower() != quantity.text.lower():
            figures.repairs.append(_repair(match, partner, quantity, relation, working))
    return figures


def _as_age(claimed: Quantity, stated: list[Quantity]) -> Quantity:
    """Beside "67 years old", the number in "she is over 65" counts years."""
    age = next((quantity for quantity in stated if quantity.text.endswith("old")), None)
    governor = lemma(claimed.span.root.head)
    if (
        age
        and claimed.kind is QuantityKind.COUNT
        and not claimed.figure.unit
        and governor in ("be", "age", "aged")
    ):
        return replace(claimed, figure=replace(claimed.figure, kind=age.kind, unit=age.figure.unit))
    return claimed


def _partner(
    match: Match, claimed: Quantity, words: set[str], stated: list[Quantity], *, must_agree: bool
) -> tuple[Quantity, Relation, str] | None:
    """The stated figure that goes with most of the claim's words, and of equals the kindest."""
    areas = territories(match.premise[:], [q for q in stated if q.kind is claimed.kind])
    options = []
    for area, described in zip(areas, described_by(areas), strict=True):
        if related := _relate(area.quantity, claimed, match):
            shared = len(words & described) + _same_preposition(area, claimed)
            agrees = VERDICT[related[0]] is Label.ENTAILMENT
            rank = (must_agree and agrees, shared, agrees, area.quantity.figure == claimed.figure)
            options.append((rank, (area.quantity, *related)))
    return max(options, key=lambda option: option[0])[1] if options else None


def _is_negated(quantity: Quantity) -> bool:
    """By a word outside it: "not exceed 5 MB" has its negation in its bound."""
    root = quantity.span.root
    noun = root.head if root.dep_ == "nummod" else root
    return is_denied(noun) and not any(map(is_negation, quantity.span))


def _same_preposition(area: Territory, claimed: Quantity) -> int:
    """Nothing else tells "from 5" and "to 8" apart."""
    theirs, ours = (
        q.span.doc[q.span.start - 1 : q.span.start].text for q in (area.quantity, claimed)
    )
    return 2 * (theirs == ours and ours in ("from", "to", "by", "until"))


def _relate(stated: Quantity, claimed: Quantity, match: Match) -> tuple[Relation, str] | None:
    nouns = [stated.figure.unit, claimed.figure.unit]
    if stated.kind is QuantityKind.COUNT and all(nouns) and nouns[0] != nouns[1]:
        first, second = match.meaning.embed(nouns)
        if first @ second >= _ALIKE_NOUNS or {"people", "person"} & set(nouns):
            stated = replace(stated, figure=replace(stated.figure, unit=nouns[1]))
    same_limit = _sets_limit(claimed) and (_sets_limit(stated) or stated.bound is Bound.AT_MOST)
    if same_limit or (stated.bound and not claimed.bound and _names_limit(stated, match)):
        # A looser deadline follows from a tighter one, but it misstates the source all the same.
        stated, claimed = replace(stated, bound=None), replace(claimed, bound=None)
    return relate_quantities(stated, claimed)


def _sets_limit(quantity: Quantity) -> bool:
    return quantity.bound is Bound.UP_TO or quantity.span[0].lower_ == "within"


def _names_limit(stated: Quantity, match: Match) -> bool:
    return stated.span[0].lower_ == "within" or any(lemma(t) in LIMITS for t in match.claim)


def _repair(
    match: Match, stated: Quantity, claimed: Quantity, relation: Relation, working: str
) -> Repair:
    span = claimed.span
    # A bound's own scope begins after it, so the first word has only the contexts above.
    mark = polarity(token_contexts(match.claim)[span.start])
    projected = relation
    if relation in (FWD, REV) and mark is not Polarity.UP:
        projected = CONVERSE[relation] if mark is Polarity.DOWN else IND
    elif relation in (ALT, NEG) and _is_negated(claimed):
        # Elsewhere both sentences state one fact, so figures that exclude each other conflict.
        projected = project(relation, [Context.NOT])
    step = Exact(match.origin(stated.span), match.origin(span), relation, mark, projected, working)
    # "Must not exceed 5 MB" becomes "must be at most 4 MB".
    verb = next((t for t in span if t.pos_ in ("VERB", "AUX") and t.tag_ != "VBG"), None)
    copula = "" if verb is None else {"VB": "be ", "VBD": "was "}.get(verb.tag_, "is ")
    return Repair(step, [Replacement(span.start_char, span.end_char, copula + stated.text)])
