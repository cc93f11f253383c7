"""The operators and junctions that stand over each edit, before and after they change."""

from collections.abc import Iterator
from typing import NamedTuple

from ..english.lexicon.operator_words import CLAUSE_BREAKS, OperatorKind
from ..english.operators.finding import Operator
from ..logic.natlog.relations import Context
from .differences import COORDINATORS, Difference, Nature
from .edits import Sides
from .operator_edits import kind_of, leader
from .placement import is_supplement, junctions_in, junctions_over
from .units import Unit, content, extent


class Above(NamedTuple):
    """An operator or a junction over an edit.

    If `owner` changes it, its context depends on that edit being made.
    """

    rank: float
    owner: Difference | None
    before: Context | None
    after: Context | None
    is_junction: bool = False


class Surroundings:
    def __init__(self, parts: list[Difference], edits: list[Difference], sides: Sides) -> None:
        self._parts, self._sides, self._doc = parts, sides, sides[0].doc
        self.anchors = {edit: self._find_anchors(edit) for edit in edits}

    def _find_anchors(self, edit: Difference) -> tuple[int, int]:
        """For each side, the index of a token that stands where the edit does."""
        own = [(content(half) or half)[:1] for half in edit.halves]
        tokens = extent(edit.premise or edit.hypothesis)
        attaches_left = any(self._doc[index].head.i < tokens.start for index in tokens)
        attaches_left = attaches_left and edit.nature is not Nature.OPERATOR
        place = self._parts.index(edit)
        anchors = []
        for half, units in enumerate(own):
            earlier = [u for p in self._parts[:place] for u in p.halves[half] if u.tokens][-1:]
            later = [u for p in self._parts[place:] for u in p.halves[half] if u.tokens][:1]
            if units or not (earlier and (attaches_left or not later)):
                nearest = units or later
                anchors.append(nearest[0].tokens.start if nearest else self._sides[half].span.start)
            else:
                anchors.append(earlier[0].tokens[-1])
        return anchors[0], anchors[1]

    def above(self, edit: Difference) -> list[Above]:
        """The operators and junctions over an edit, innermost first, which is right to left."""
        tokens = extent(edit.premise or edit.hypothesis)
        if edit.nature is Nature.MODIFIER and is_supplement(self._doc[tokens.start : tokens.stop]):
            return []
        shared: tuple[list[Above], list[Above]] = ([], [])
        changing = []
        for half, side in enumerate(self._sides):
            for operator in side.operators:
                rank, home = self._home(operator, half)
                context = self._context_over(edit, half, operator)
                if context is None or home is edit:
                    continue
                if edit.nature is Nature.OPERATOR and rank > self._parts.index(edit):
                    continue
                if home is None or home.nature is Nature.SAME:
                    shared[half].append(Above(rank, None, context, context))
                    continue
                # Against a real quantifier, "a" or no determiner is "some".
                bare = (
                    not content(home.halves[1 - half])
                    and operator.sense.kind is OperatorKind.QUANTIFIER
                )
                other = Context.SOME if bare else None
                changing.append(
                    Above(rank, home, *((other, context) if half else (context, other)))
                )
        # The sides' parses can disagree. Trust the one that holds the words, or that finds more.
        trusted = max((0, 1), key=lambda i: (bool(content(edit.halves[i])), len(shared[i])))
        found = [*shared[trusted], *changing, *self._junctions_above(edit)]
        return sorted(found, key=lambda above: (-above.rank, not above.is_junction))

    def _junctions_above(self, edit: Difference) -> Iterator[Above]:
        """The junctions over an edit, each ranked just inside the last operator that governs it."""
        if edit.nature is Nature.SAME:
            return
        own = [unit.operator for half in edit.halves for unit in half if unit.operator]
        below = [
            self._part_of(junction.unit)
            for side in self._sides
            for junction in junctions_in(side)
            if any(operator in own for operator in junction.under)
        ]
        for half, side in enumerate(self._sides):
            for unit, context, under in junctions_over(side, self.anchors[edit][half]):
                home = self._part_of(unit)
                if home is edit or home in below:
                    continue
                rank = max((self._home(operator, half)[0] for operator in under), default=-1)
                if home.nature is Nature.SAME:
                    yield Above(rank, None, context, context, is_junction=True)
                else:
                    before, after = (None, context) if half else (context, None)
                    yield Above(rank, home, before, after, is_junction=True)

    def _part_of(self, unit: Unit) -> Difference:
        return next(part for part in self._parts if any(unit in half for half in part.halves))

    def _context_over(self, edit: Difference, half: int, operator: Operator) -> Context | None:
        anchor = self.anchors[edit][half]
        other = leader(edit.halves[1 - half])
        if not edit.halves[half] and other and _starts_a_clause(other):
            return None
        if not edit.halves[half] and other and other.text in COORDINATORS:
            # A conjunct lies under this operator if it lies under the one that takes its place.
            home = self._home(operator, half)[1]
            successor = leader(home.halves[1 - half]) if home else None
            if successor and successor.operator and home and home.nature is not Nature.SAME:
                if other.tokens.start in successor.operator.reach.restrictor:
                    return operator.sense.restrictor
                return successor.operator.context_at(other.tokens.start) and operator.sense.scope
        if not edit.halves[half] and anchor in operator.tokens:
            # "Nobody [in town]", "every [tall] man": the gap is where its first argument starts.
            follows = self._home(operator, half)[0] < self._parts.index(edit)
            return (operator.sense.restrictor or operator.sense.scope) if follows else None
        return operator.context_at(anchor)

    def _home(self, operator: Operator, half: int) -> tuple[float, Difference | None]:
        """The operator's position among the parts, and the part that holds it."""
        for rank, part in enumerate(self._parts):
            for number, unit in enumerate(part.halves[half]):
                spoken = operator.tokens and operator.tokens.start in unit.tokens
                if unit.operator is operator or spoken:
                    return rank + number / len(part.halves[half]), part
        return 0, None


def _starts_a_clause(unit: Unit) -> bool:
    return kind_of(unit) is OperatorKind.CONDITION or unit.text in CLAUSE_BREAKS
