"""A figure's role in a change: "fell from 6%", "to 4%", "by 2 points"."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

from spacy.tokens import Span, Token

from ..syntax.content import lemma
from .comparison_words import CHANGE_NOUNS, COMPARATIVES, MOVEMENTS, MULTIPLES, SPEEDS
from .quantity import AMOUNTS, ChangeRole, Quantity, QuantityKind, RoleInChange

_PREPOSITIONS = frozenset(role.value for role in ChangeRole)
_CHANGING = MOVEMENTS | MULTIPLES.keys()
_LEVELS = ("above", "below", "under")
_MOST_ANCESTORS = 5


def with_changes(side: Span, quantities: Sequence[Quantity]) -> list[Quantity]:
    found: list[Quantity] = []
    for quantity in quantities:
        first_free = found[-1].span.end if found else side.start
        if quantity.kind in AMOUNTS and (change := _change(side, quantity, first_free)):
            span = side.doc[quantity.span.start - change.is_marked : quantity.span.end]
            quantity = replace(quantity, span=span, change=change)
        found.append(quantity)
    start = next((each.figure.value for each in found if each.role is ChangeRole.START), None)
    return [
        replace(each, change=each.change._replace(start=start)) if each.change else each
        for each in found
    ]


def _change(side: Span, quantity: Quantity, first_free: int) -> RoleInChange | None:
    span = quantity.span
    before = span[0].nbor(-1) if span.start > first_free else None
    after = side.doc[span.end] if span.end < side.end else None
    if before is not None and before.lower_ in _PREPOSITIONS:
        is_partitive = after is not None and after.lower_ == "of"
        counts_things = quantity.kind is QuantityKind.COUNT and bool(quantity.figure.unit)
        verb = _verb(before, is_amount=not counts_things and not is_partitive)
        if verb is not None:
            return RoleInChange(ChangeRole(before.lower_), verb, is_marked=True)
    # "5 kg heavier", "a 5% rise"
    if after is not None and (
        after.lower_ in COMPARATIVES | SPEEDS
        or (after.tag_ == "NN" and lemma(after) in CHANGE_NOUNS)
    ):
        return RoleInChange(ChangeRole.SIZE)
    # "A rise of 5%" and "rose 5%", but not "rose above 5%" or "cut 5 cakes".
    if before is None or quantity.kind is QuantityKind.COUNT or span[0].lower_ in _LEVELS:
        return None
    if before.lower_ == "of" and before.i > side.start:
        is_size = lemma(before.nbor(-1)) in CHANGE_NOUNS
    else:
        is_size = _is_changing(before)
    return RoleInChange(ChangeRole.SIZE) if is_size else None


def _is_changing(word: Token) -> bool:
    """Whether the word expresses a change. The "up" of "makes up half" does not."""
    if word.dep_ == "prt":
        return lemma(word) in _CHANGING and lemma(word.head) in {"be", "go", "come", *_CHANGING}
    return lemma(word) in _CHANGING


def _verb(preposition: Token, *, is_amount: bool) -> str | None:
    """The lemma of the verb that governs a preposition: "" for a word of change, None for none.

    Other verbs count only before an amount, so not in "sent to 5 men".
    """
    beside = [preposition.nbor(-1)] if preposition.i else []
    for word in chain(beside, islice(preposition.ancestors, _MOST_ANCESTORS)):
        if lemma(word) == "compare":
            return None
        is_passive = preposition.dep_ == "agent" and not is_amount  # "cut by two workers"
        if _is_changing(word) and not is_passive:
            return ""
        if word.pos_ == "VERB":
            return ("" if lemma(word) in ("go", "move") else lemma(word)) if is_amount else None
    return None
