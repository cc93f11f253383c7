"""A proof as a chain of edits, each projected in the sentence as it stands at that step."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from ..english.lexicon.operator_words import CLAUSE_BREAKS, OperatorKind
from ..english.operators.finding import Operator
from ..logic.natlog.plans import Contexts, Move, Route
from ..logic.natlog.relations import ALT, EQ, FWD, NEG, REV, Context, project
from ..logic.natlog.scales import relate_amounts
from .differences import Difference, Nature
from .edits import Sides
from .operator_edits import amount_of, describe, kind_of, leader, name_of
from .placement import in_rule_subject, in_subordinate_clause, is_an_alternative
from .units import Unit, content, extent

_MAX_PERMUTED = 4
_OPEN_CLASSES = frozenset({"NOUN", "VERB", "ADJ", "ADV"})


class _Above(NamedTuple):
    """An operator over an edit. If `owner` changes it, its context depends on that being made."""

    rank: float
    owner: Difference | None
    before: Context | None
    after: Context | None


class Chain:
    def __init__(self, parts: list[Difference], sides: Sides) -> None:
        self._parts, self._sides, self._doc = parts, sides, sides[0].doc
        self.edits = [part for part in parts if not _is_verbatim(part)]
        self.changes = [edit for edit in self.edits if edit.nature is not Nature.SAME]
        self._anchors = {edit: self._find_anchors(edit) for edit in self.edits}
        self._above = {edit: self._find_above(edit) for edit in self.edits}
        self._absorb_negations()
        self._absorb_permission()
        self._guards = {edit: self._find_guards(edit) for edit in self.edits}

    def operators_above(self, edit: Difference) -> set[Context]:
        """On either side."""
        return {c for above in self._above[edit] for c in (above.before, above.after) if c}

    @property
    def is_conversational(self) -> bool:
        """Questions and talk with "oh" and "well" in it are seldom meant word for word."""
        return any(token.pos_ == "INTJ" or token.text == "?" for token in self._doc)

    def is_embedded(self, edit: Difference) -> bool:
        """Whether the edit lies in a clause that the sentence does not assert by itself."""
        halves = [at for at, half in zip(self._anchors[edit], edit.halves, strict=True) if half]
        joins = any(unit.text in ("or", "nor") for half in edit.halves for unit in half)
        tokens = [self._doc[index] for index in halves]
        return any(in_subordinate_clause(t) or (not joins and is_an_alternative(t)) for t in tokens)

    def part_of_speech(self, edit: Difference) -> str | None:
        """The class of word that a substitution stays within, if it does."""
        halves = [extent(content(half)) for half in edit.halves]
        if not all(halves):
            return None
        found = {
            self._doc[half.start : half.stop].root.pos_.replace("PROPN", "NOUN") for half in halves
        }
        # The tagger often takes a lone verb or adjective for a noun.
        if found <= _OPEN_CLASSES and (len(found) == 1 or max(map(len, halves)) == 1):
            return "NOUN" if "NOUN" in found else min(found)
        return None

    def routes(self, numbered: list[Difference]) -> tuple[Route, ...]:
        """Left to right, and where an operator changes, the other orders too."""
        return tuple(dict.fromkeys(self._route(order, numbered) for order in self._orders()))

    def _orders(self) -> Iterator[list[Difference]]:
        reworded = not all(edit.accounted for edit in self.edits)
        if reworded:
            # A rewording has no natural order, and the first step to change the state is the one
            # that a reader is pointed to. So it starts where the hypothesis says most that is new.
            known = {unit.key for unit in self._sides[0].units}
            yield sorted(
                self.edits, key=lambda e: -sum(u.key not in known for u in content(e.hypothesis))
            )
        yield self.edits
        if not reworded and all(e.nature in (Nature.WORDS, Nature.MODIFIER) for e in self.changes):
            return  # with the operators fixed, another order could only stretch an exclusion
        idle = [edit for edit in self.edits if edit not in self.changes]
        if len(self.changes) <= _MAX_PERMUTED:
            yield from ([*order, *idle] for order in permutations(self.changes))
            return
        for operators in (0, 2, 4):

            def place(edit: Difference, operators: int = operators) -> int:
                if edit.nature is Nature.OPERATOR:
                    return operators
                expected = project(edit.expected or NEG, self._contexts(edit, set()))
                return {FWD: 1, REV: 3}.get(expected, 2)

            yield sorted(self.edits, key=place)

    def _route(self, order: list[Difference], numbered: list[Difference]) -> Route:
        return tuple(
            Move(numbered.index(edit), self._contexts(edit, set(order[:step])))
            for step, edit in enumerate(order)
        )

    def _contexts(self, edit: Difference, made: set[Difference]) -> Contexts:
        standing = (a.after if a.owner in made else a.before for a in self._above[edit])
        return (*filter(None, standing), *self._guards[edit])

    def _find_anchors(self, edit: Difference) -> tuple[int, int]:
        """A token of each side that stands where the edit does."""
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

    def _find_above(self, edit: Difference) -> list[_Above]:
        """Innermost first, which is right to left."""
        shared: tuple[list[_Above], list[_Above]] = ([], [])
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
                    shared[half].append(_Above(rank, None, context, context))
                    continue
                # Against a real quantifier, "a" or no determiner is "some".
                bare = (
                    not content(home.halves[1 - half])
                    and operator.sense.kind is OperatorKind.QUANTIFIER
                )
                other = Context.SOME if bare else None
                changing.append(
                    _Above(rank, home, *((other, context) if half else (context, other)))
                )
        # The sides' parses can disagree. Trust the one that holds the words, or that finds more.
        trusted = max((0, 1), key=lambda i: (bool(content(edit.halves[i])), len(shared[i])))
        return sorted([*shared[trusted], *changing], key=lambda above: -above.rank)

    def _context_over(self, edit: Difference, half: int, operator: Operator) -> Context | None:
        anchor = self._anchors[edit][half]
        other = leader(edit.halves[1 - half])
        if not edit.halves[half] and other and _starts_a_clause(other):
            return None
        if not edit.halves[half] and anchor in operator.tokens:
            # "Nobody [in town]", "every [tall] man": the gap is where its first argument starts.
            follows = self._home(operator, half)[0] < self._parts.index(edit)
            return (operator.sense.restrictor or operator.sense.scope) if follows else None
        return operator.context_at(anchor)

    def _home(self, operator: Operator, half: int) -> tuple[float, Difference | None]:
        """The part that holds an operator, and the operator's place among the parts."""
        for rank, part in enumerate(self._parts):
            for number, unit in enumerate(part.halves[half]):
                spoken = operator.tokens and operator.tokens.start in unit.tokens
                if unit.operator is operator or spoken:
                    return rank + number / len(part.halves[half]), part
        return 0, None

    def _absorb_negations(self) -> None:
        """ "Some ... not" is "not all". Where both words change, no order of two edits shows it."""
        for inner in self.changes:
            if inner.exact is not NEG or inner.nature is not Nature.OPERATOR:
                continue
            outer = self._above[inner][0].owner if self._above[inner] else None
            if outer is None or outer.exact is None or not self._is_directly_under(inner, outer):
                continue
            first, second = (leader(half) for half in outer.halves)
            before, after = amount_of(first), amount_of(second)
            if {name_of(first), name_of(second)} == {"unless", "if"}:
                outer.exact = EQ
            elif {name_of(first), name_of(second)} & {"not", "neither"}:
                if outer.exact is NEG:  # "not ... any" is "no"
                    inner.working = outer.working = "the two denials cancel"
                    inner.exact = outer.exact = EQ
                    self._make_together(inner, outer)
                continue
            elif before and after and before.slack is EQ and after.slack is EQ:
                outer.exact = relate_amounts(before.of_the_opposite(), after)
            else:
                continue
            names = name_of(first) or "some", name_of(second) or "some"
            outer.working = describe(f"{names[0]} … not", outer.exact, names[1])
            inner.exact, inner.working = EQ, f"counted with “{names[0]}” and “{names[1]}”"
            self._make_together(inner, outer)

    def _make_together(self, inner: Difference, outer: Difference) -> None:
        for edit, above in self._above.items():
            self._above[edit] = [a._replace(owner=outer) if a.owner is inner else a for a in above]

    def _absorb_permission(self) -> None:
        """What must be 12 may not be 8: the figures are compared under "must" alone."""
        modal, figure = self.changes if len(self.changes) == 2 else (None, None)
        if not (modal and figure and figure.nature is Nature.QUANTITY and figure.exact is ALT):
            return
        if {name_of(leader(half)) for half in modal.halves} == {"must", "may"}:
            modal.exact, modal.working = (
                EQ,
                "what is required rules out permission for the opposite",
            )
            self._above[figure] = [
                _Above(a.rank, None, Context.ALL_SCOPE, Context.ALL_SCOPE)
                if a.owner is modal
                else a
                for a in self._above[figure]
                if a.owner is not modal or a.before
            ]

    def _is_directly_under(self, inner: Difference, outer: Difference) -> bool:
        """In its scope, not its restrictor, and in its own clause."""
        for half, anchor in enumerate(self._anchors[inner]):
            unit = leader(outer.halves[half])
            if unit and unit.operator and anchor in unit.operator.reach.restrictor:
                return False
            if unit and kind_of(unit) is OperatorKind.CONDITION:
                return True
        same_depth = self.is_embedded(inner) == self.is_embedded(outer)
        return same_depth and not self._are_conjoined(inner, outer)

    def _are_conjoined(self, first: Difference, second: Difference) -> bool:
        """Whether an "and" or a "but" of the predicate stands between two edits."""
        places = zip(self._sides, self._anchors[first], self._anchors[second], strict=True)
        return any(
            self._doc[index].lower_ in ("and", "but") and not side.in_subject(index)
            for side, one, other in places
            for index in range(min(one, other), max(one, other))
        )

    def _find_guards(self, edit: Difference) -> Contexts:
        """Contexts that no operator word gives, but that keep exclusion from spreading too far."""
        if edit.nature is Nature.SAME:
            return ()
        words = [self._doc[index] for index in self._anchors[edit]]
        if edit.nature is Nature.QUANTITY and not self._above[edit] and in_rule_subject(words[0]):
            return (Context.NO,)
        if self.is_embedded(edit):
            return (Context.UPWARD,)
        denials = [other for other in self.changes if other.exact is NEG and other is not edit]
        if edit.nature is not Nature.OPERATOR:
            # To own a cat is not to own no dog.
            operators = any(other.nature is Nature.OPERATOR for other in self.changes)
            nominal = any(
                self._doc[i].pos_ in ("NOUN", "PROPN", "PRON") for i in extent(edit.premise)
            )
            is_predicate = any(word.dep_ == "attr" for word in words)
            unsafe = operators and nominal and not is_predicate and edit.nature is Nature.WORDS
            return (Context.UPWARD,) if unsafe else ()
        # Two denials cancel only if one governs the other: not in "sings and does not dance".
        apart = [other for other in denials if not self._are_nested(edit, other)]
        return (Context.ALL_SCOPE,) if edit.exact is NEG and apart else ()

    def _are_nested(self, first: Difference, second: Difference) -> bool:
        if any(name_of(leader(h)) == "unless" for each in (first, second) for h in each.halves):
            return True
        if self._are_conjoined(first, second):
            return False
        pairs = ((first, second), (second, first))
        return any(above.owner is outer for inner, outer in pairs for above in self._above[inner])


def _starts_a_clause(unit: Unit) -> bool:
    return kind_of(unit) is OperatorKind.CONDITION or unit.text in CLAUSE_BREAKS


def _is_verbatim(part: Difference) -> bool:
    texts = [[unit.text for unit in half if unit.text] for half in part.halves]
    return texts[0] == texts[1] and (part.nature is Nature.SAME or not texts[0])
