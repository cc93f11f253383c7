"""The "and" and "or" above a word. They leave its polarity alone, but weaken an exclusion.

"Mary or John left" and "Mary or John did not leave" can both be true.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..english.operators.finding import Operator
from ..logic.natlog.relations import Context
from .units import Side, Unit, UnitKind

_CONTEXTS = {
    **dict.fromkeys(("and", "but"), Context.ALL_SCOPE),
    **dict.fromkeys(("or", "nor"), Context.SOME),
}
_DETAILS = frozenset({"pobj", "amod", "compound", "nummod", "nmod", "appos"})


class Junction(NamedTuple):
    """`under` has the operators that govern the whole of it."""

    unit: Unit
    context: Context
    under: list[Operator]


def junctions_over(side: Side, index: int) -> Iterator[Junction]:
    """The parser seldom gets a conjunct's ends right, so a junction counts in all of its clause."""
    for junction in junctions_in(side):
        at = junction.unit.tokens.start
        clause = side.sentence_at(at).clause_at(at)
        together = all(_argument(op, at) == _argument(op, index) for op in junction.under)
        if together and clause.start <= index < clause.stop and not _is_aside(side, at, index):
            yield junction


def junctions_in(side: Side) -> Iterator[Junction]:
    for unit in side.units:
        if unit.role is UnitKind.WORD and unit.text in _CONTEXTS:
            under = [op for op in side.operators if op.context_at(unit.tokens.start)]
            yield Junction(unit, _CONTEXTS[unit.text], under)


def _argument(operator: Operator, index: int) -> tuple[bool, bool]:
    return index in operator.reach.restrictor, any(index in part for part in operator.reach.scope)


def _is_aside(side: Side, coordinator: int, index: int) -> bool:
    """Like "a chair", "on a chair or a stool" points into one scene."""
    first = side.doc[coordinator].head
    while first.dep_ == "conj":
        first = first.head
    if first.dep_ not in _DETAILS or side.doc[coordinator].nbor(-1).pos_ == "VERB":
        return False
    phrase = first.head if first.dep_ == "pobj" else first
    return not phrase.left_edge.i <= index <= phrase.right_edge.i
