"""Cutting a pair's differences into edits, each of which has one local relation."""

from collections.abc import Iterator
from itertools import pairwise

from ..english.lexicon.operator_words import OperatorKind
from ..english.operators.finding import Operator
from ..english.syntax.clauses import VERBS
from ..logic.natlog.relations import EQ, IND, Polarity, polarity
from .differences import COORDINATORS, Difference, Nature, compare
from .modifiers import is_frame, modifier_difference
from .operator_edits import (
    are_paired,
    kind_of,
    leader,
    name_of,
    operator_difference,
    opposite_difference,
)
from .singling_out import exception_difference
from .units import Side, Unit, UnitKind, content, extent, pronoun_sort

Sides = tuple[Side, Side]


def find_differences(sides: Sides) -> list[Difference]:
    """Cut both sides into differences, in order. Parts that match word for word need no step."""
    premise, hypothesis = (side.units for side in sides)
    if exception := exception_difference(sides):
        (start, stop), (low, high) = (
            (units.index(half[0]), units.index(half[-1]) + 1)
            for units, half in zip((premise, hypothesis), exception.halves, strict=True)
        )
        before = _cut_all(sides, premise[:start], hypothesis[:low])
        parts = [*before, exception, *_cut_all(sides, premise[stop:], hypothesis[high:])]
    else:
        parts = _cut_all(sides, premise, hypothesis)
    _mark_moved_words(parts, sides)
    _mark_freed_verbs(parts)
    return parts


def _cut_all(sides: Sides, premise: list[Unit], hypothesis: list[Unit]) -> list[Difference]:
    parts: list[Difference] = []
    for part in compare(premise, hypothesis):
        if part.nature is Nature.SAME:
            parts.append(_matched(part, sides))
        else:
            parts += _cut(part.premise, part.hypothesis, sides)
    return parts


def _matched(part: Difference, sides: Sides) -> Difference:
    part.exact = EQ
    doc = sides[0].doc
    if part.premise[0].role is UnitKind.WORD:
        deps = [{c.dep_ for c in doc[half[0].tokens.start].children} for half in part.halves]
        if ("auxpass" in deps[0]) != ("auxpass" in deps[1]) and "agent" in deps[0] | deps[1]:
            part.nature, part.exact, part.accounted = Nature.WORDS, IND, False
            part.working = "one verb is active and the other passive"
    return part


def _cut(premise: list[Unit], hypothesis: list[Unit], sides: Sides) -> Iterator[Difference]:
    halves = premise, hypothesis
    words = [content(half) for half in halves]
    if not any(words):
        if premise or hypothesis:
            yield Difference(premise, hypothesis, Nature.SAME, EQ)
        return
    if all(len(half) == 1 for half in words) and are_paired(words[0][0], words[1][0]):
        yield operator_difference(premise, hypothesis)
        return
    if all(words) and (opposite := opposite_difference(premise, hypothesis, sides[0].doc)):
        yield opposite
        return
    loose = [_loose_operator(half, replaced=all(words)) for half in halves]
    if any(loose) and not (not all(words) and is_frame(words[0] or words[1])):
        yield from _cut_at_operator(halves, loose, sides)
        return
    cuts = [_predicate_start(half, side) for half, side in zip(halves, sides, strict=True)]
    crosses = any(0 < cut < len(half) for cut, half in zip(cuts, halves, strict=True))
    if crosses and (all(words) or _crosses_scopes(halves, sides)):
        yield from _cut(premise[: cuts[0]], hypothesis[: cuts[1]], sides)
        yield from _cut(premise[cuts[0] :], hypothesis[cuts[1] :], sides)
    elif all(words):
        yield Difference(premise, hypothesis, accounted=not _crosses_scopes(halves, sides))
    else:
        difference = modifier_difference(premise, hypothesis, sides)
        crosses = _crosses_scopes(halves, sides)
        difference.accounted &= not crosses
        if crosses and any(unit.text in COORDINATORS for unit in (*premise, *hypothesis)):
            difference.exact, difference.working = IND, "an operator governs only one conjunct"
        yield difference


def _loose_operator(units: list[Unit], *, replaced: bool) -> Unit | None:
    """The first operator that needs an edit of its own. Others go with the phrase they are in."""
    tokens = extent(units)
    for unit in units:
        if unit.role not in (UnitKind.OPERATOR, UnitKind.QUANTITY):
            continue
        leads = unit is leader(units)
        if unit.operator is None:
            if leads and (replaced or (len(content(units)) == 1 and _is_count(unit))):
                return unit
            continue
        operator = unit.operator
        own = operator.reach.restrictor or next(iter(operator.reach.scope), range(0))
        if pronoun_sort(unit.text) and not operator.reach.restrictor:
            own = unit.tokens
        beyond = [part for part in operator.reach.scope if part and part[0] not in tokens]
        scope = operator.sense.scope
        reverses = beyond and scope and polarity([scope]) is not Polarity.UP
        # A leading denial may govern far more than the words that go with it.
        last = own[-1:] if leads and kind_of(unit) is OperatorKind.ADVERB else own[:1]
        contained = bool(own) and last[0] in tokens and not reverses
        if not contained or (replaced and (leads or kind_of(unit) is not OperatorKind.QUANTIFIER)):
            return unit
    return None


def _is_count(unit: Unit) -> bool:
    return unit.quantity is not None and unit.quantity.span.root.dep_ == "nummod"


def _cut_at_operator(
    halves: tuple[list[Unit], list[Unit]], loose: list[Unit | None], sides: Sides
) -> Iterator[Difference]:
    first, second = loose
    if first and second and kind_of(first) is not kind_of(second):
        # Cut at the operator that comes first in its sentence. The recursion handles the other.
        takes_first = _earliness(first, halves[0]) <= _earliness(second, halves[1])
        loose = [first, None] if takes_first else [None, second]
    chosen = loose[0] or loose[1]
    assert chosen is not None
    own = sides[0] if loose[0] else sides[1]
    opens_subject = name_of(chosen) == "neither" and own.in_subject(chosen.tokens.start)
    cuts = [
        _around(half, unit) if unit else (0, 0) if opens_subject else _opposite(half, chosen, side)
        for half, unit, side in zip(halves, loose, sides, strict=True)
    ]
    (start, stop), (low, high) = cuts
    premise, hypothesis = halves
    yield from _cut(premise[:start], hypothesis[:low], sides)
    yield operator_difference(premise[start:stop], hypothesis[low:high])
    yield from _cut(premise[stop:], hypothesis[high:], sides)


def _earliness(unit: Unit, units: list[Unit]) -> tuple[int, bool]:
    return content(units).index(unit), kind_of(unit) is not OperatorKind.QUANTIFIER


def _around(units: list[Unit], unit: Unit) -> tuple[int, int]:
    return _with_fillers(units, units.index(unit)), units.index(unit) + 1


def _with_fillers(units: list[Unit], start: int) -> int:
    while start and units[start - 1].role is UnitKind.FILLER:
        start -= 1
    return start


def _opposite(units: list[Unit], operator: Unit, side: Side) -> tuple[int, int]:
    """The place of an operator on the side that lacks it, with any article that stands there."""
    if kind_of(operator) is OperatorKind.PREPOSITION:
        word = leader(units)
        if word is not None and are_paired(operator, word):
            return 0, units.index(word) + 1
    if kind_of(operator) in (OperatorKind.ADVERB, OperatorKind.MODAL):
        cut = _predicate_start(units, side)
        return cut, cut
    stop = 0
    while stop < len(units) and side.doc[units[stop].tokens.start].pos_ in (*VERBS, "ADP"):
        stop += 1
    return stop, stop + (stop < len(units) and units[stop].role is UnitKind.FILLER)


def _predicate_start(units: list[Unit], side: Side) -> int:
    return next((i for i, u in enumerate(units) if not side.in_subject(u.tokens.start)), len(units))


def _crosses_scopes(halves: tuple[list[Unit], list[Unit]], sides: Sides) -> bool:
    """Whether one run of words is partly upward and partly downward."""
    for half, side in zip(halves, sides, strict=True):
        outside = [
            op for op in side.operators if op.tokens.start not in extent(half) or not op.tokens
        ]
        marks = {_polarity(unit.tokens.start, outside) for unit in content(half) if unit.tokens}
        if len(marks) > 1:
            return True
    return False


def _mark_moved_words(parts: list[Difference], sides: Sides) -> None:
    """Mark edits as not accounted for where a word moves between them, and so changes its role."""
    doc = sides[0].doc
    changed = [part for part in parts if part.nature is not Nature.SAME]
    places = [
        {
            unit.key: (part, doc[unit.tokens.start])
            for part in changed
            for unit in part.halves[half]
            if unit.role is UnitKind.WORD
            and doc[unit.tokens.start].pos_ not in ("ADP", "PART", "CCONJ", "AUX")
        }
        for half in (0, 1)
    ]
    for key in places[0].keys() & places[1].keys():
        (source, before), (target, after) = places[0][key], places[1][key]
        if source is target:
            continue
        source.accounted = target.accounted = False
        roles = {before.dep_, after.dep_}
        if roles == {"nsubj", "dobj"} and before.head.lemma == after.head.lemma:
            source.exact, source.working = IND, "subject and object have changed places"
        elif _polarity(before.i, sides[0].operators) is not _polarity(after.i, sides[1].operators):
            source.exact, source.working = IND, f"“{before.text}” has moved across an operator"


def _mark_freed_verbs(parts: list[Difference]) -> None:
    """Mark a conjunct as changed if its words are the same but it left or entered a scope.

    The second verb is denied in "did not sing or dance", and not in "... or danced".
    """
    same = [part for part in parts if part.nature is Nature.SAME and all(part.halves)]
    operators = [(part.premise[0].operator, part.hypothesis[0].operator) for part in same]
    for before, part in pairwise(same):
        first, second = part.premise[0], part.hypothesis[0]
        if before.premise[0].text not in COORDINATORS:
            continue
        if any(
            _polarity(first.tokens.start, [one]) is not _polarity(second.tokens.start, [other])
            for one, other in operators
            if one and other
        ):
            part.nature, part.exact, part.accounted = Nature.WORDS, IND, False
            part.working = f"“{first.text}” has moved across an operator"


def _polarity(index: int, operators: list[Operator]) -> Polarity:
    return polarity(filter(None, (operator.context_at(index) for operator in operators)))
