"""A proof as a chain of edits, each projected in the sentence as it stands at that step."""

from collections.abc import Iterator
from itertools import permutations

from ..english.lexicon.operator_words import OperatorKind
from ..english.syntax.clauses import NOMINALS
from ..logic.natlog.plans import Contexts, Move, Route
from ..logic.natlog.relations import ALT, EQ, FWD, NEG, REV, Context, project
from ..logic.natlog.scales import relate_amounts
from .differences import Difference, Nature
from .edits import Sides
from .operator_edits import amount_of, describe, kind_of, leader, name_of
from .placement import in_rule_subject, in_subordinate_clause
from .surroundings import Above, Surroundings
from .units import content, extent

_MAX_PERMUTED = 4
_OPEN_CLASSES = frozenset({"NOUN", "VERB", "ADJ", "ADV"})


class Chain:
    def __init__(self, parts: list[Difference], sides: Sides) -> None:
        self._sides, self._doc = sides, sides[0].doc
        self.edits = [part for part in parts if not _is_verbatim(part)]
        self.changes = [edit for edit in self.edits if edit.nature is not Nature.SAME]
        surroundings = Surroundings(parts, self.edits, sides)
        self._anchors = surroundings.anchors
        self._above = {edit: surroundings.above(edit) for edit in self.edits}
        self._absorb_negations()
        self._absorb_permission()
        self._guards = {edit: self._find_guards(edit) for edit in self.edits}

    def operators_above(self, edit: Difference) -> set[Context]:
        """The contexts of the operators that govern the edit, in either sentence."""
        operators = (above for above in self._above[edit] if not above.is_junction)
        return {c for above in operators for c in (above.before, above.after) if c}

    @property
    def is_conversational(self) -> bool:
        """Whether the pair has a question or a word such as "oh". Such talk is seldom literal."""
        return any(token.pos_ == "INTJ" or token.text == "?" for token in self._doc)

    def is_embedded(self, edit: Difference) -> bool:
        """Whether the edit lies in a clause that the sentence does not assert by itself."""
        joins = any(unit.text in ("or", "nor") for half in edit.halves for unit in half)
        junctions = (above for above in self._above[edit] if above.is_junction)
        if not joins and any(Context.SOME in (above.before, above.after) for above in junctions):
            return True
        return self._is_subordinate(edit)

    def _is_subordinate(self, edit: Difference) -> bool:
        halves = [at for at, half in zip(self._anchors[edit], edit.halves, strict=True) if half]
        return any(in_subordinate_clause(self._doc[index]) for index in halves)

    def part_of_speech(self, edit: Difference) -> str | None:
        """The part of speech that both halves of a substitution share, or None."""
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
        """The orders to try the edits in: left to right, and others where an operator changes."""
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

    def _absorb_negations(self) -> None:
        """Merge a changed "not" with the changed operator above it into one step.

        "Some ... not" is "not all", and no order of two separate edits shows that.
        """
        for inner in self.changes:
            if inner.exact is not NEG or inner.nature is Nature.QUANTITY or not self._above[inner]:
                continue
            nearest = self._above[inner][0]
            outer = None if nearest.is_junction else nearest.owner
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
        """Where "must" and "may" swap and the figures conflict, compare them under "must" alone.

        What must be 12 may not be 8.
        """
        modal, figure = self.changes if len(self.changes) == 2 else (None, None)
        if not (modal and figure and figure.nature is Nature.QUANTITY and figure.exact is ALT):
            return
        if {name_of(leader(half)) for half in modal.halves} == {"must", "may"}:
            modal.exact, modal.working = (
                EQ,
                "what is required rules out permission for the opposite",
            )
            self._above[figure] = [
                Above(a.rank, None, Context.ALL_SCOPE, Context.ALL_SCOPE) if a.owner is modal else a
                for a in self._above[figure]
                if a.owner is not modal or a.before
            ]

    def _is_directly_under(self, inner: Difference, outer: Difference) -> bool:
        """Whether `inner` is in the scope (not restrictor) of `outer`, and in the same clause."""
        for half, anchor in enumerate(self._anchors[inner]):
            unit = leader(outer.halves[half])
            if unit and unit.operator and anchor in unit.operator.reach.restrictor:
                return False
            if unit and kind_of(unit) is OperatorKind.CONDITION:
                return True
        return self._is_subordinate(inner) == self._is_subordinate(outer)

    def _find_guards(self, edit: Difference) -> Contexts:
        """Contexts that no operator word gives, but that keep exclusion from spreading too far."""
        if edit.nature is Nature.SAME:
            return ()
        words = [self._doc[index] for index in self._anchors[edit]]
        if edit.nature is Nature.QUANTITY and not self._above[edit] and in_rule_subject(words[0]):
            return (Context.NO,)
        if self._is_subordinate(edit) or self._may_not_apply():
            return (Context.UPWARD,)
        others = [other for other in self.changes if other is not edit]
        if edit.nature is Nature.WORDS and edit.exact is not NEG:
            # To own a cat is not to own no dog, and a red hat leaves room for a blue one.
            tokens = [self._doc[index] for index in extent(edit.premise)]
            nominal = any(t.pos_ in NOMINALS or t.dep_ == "amod" for t in tokens)
            is_predicate = any(word.dep_ == "attr" for word in words)
            unsafe = nominal and not is_predicate and any(map(self._may_be_exhaustive, others))
            return (Context.UPWARD,) if unsafe else ()
        # Two denials cancel only if one governs the other: not across "because" or a full stop.
        apart = any(other.exact is NEG and not self._are_nested(edit, other) for other in others)
        return (Context.ALL_SCOPE,) if edit.exact is NEG and apart else ()

    def _may_be_exhaustive(self, edit: Difference) -> bool:
        """Whether the edit can project as negation or cover, turning exclusion into entailment."""
        denied = edit.nature is Nature.WORDS and Context.NOT in self.operators_above(edit)
        return denied or edit.nature is Nature.OPERATOR or edit.exact is NEG

    def _may_not_apply(self) -> bool:
        """Whether only one side has a condition, and no modal makes the sentence a rule.

        "If it rained, we left" allows "we did not leave", whereas a rule holds for every case.
        """
        before, after = (
            any(kind_of(u) is OperatorKind.CONDITION for e in self.changes for u in e.halves[half])
            for half in (0, 1)
        )
        kinds = {op.sense.kind for side in self._sides for op in side.operators}
        return before != after and OperatorKind.MODAL not in kinds

    def _are_nested(self, first: Difference, second: Difference) -> bool:
        if any(name_of(leader(h)) == "unless" for each in (first, second) for h in each.halves):
            return True
        pairs = ((first, second), (second, first))
        return any(above.owner is outer for inner, outer in pairs for above in self._above[inner])


def _is_verbatim(part: Difference) -> bool:
    texts = [[unit.text for unit in half if unit.text] for half in part.halves]
    return texts[0] == texts[1] and (part.nature is Nature.SAME or not texts[0])
