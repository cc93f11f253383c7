"""A parsed sentence as a rule: its force, its conditions, and what narrower words do to it."""

import re
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from spacy.tokens import Doc

from ...doc.records.findings import ChangeKind
from ...english.lexicon.operator_words import SENSES
from ...english.operators.finding import Operator, find_operators
from ...english.quantities.extraction import find_quantities
from ...logic.natlog.scales import Amount

STRICTER, LOOSER = ChangeKind.STRICTER, ChangeKind.LOOSER
OPPOSITE = {STRICTER: LOOSER, LOOSER: STRICTER}


class Force(Enum):
    DUTY = auto()
    BAN = auto()
    LEAVE = auto()


class Limit(Enum):
    """Words that keep a rule from holding in every case."""

    CONDITION = auto()
    EXCEPTION = auto()
    EFFORT = auto()


class Proviso(NamedTuple):
    limit: Limit
    tokens: range


_MODALS = {
    **dict.fromkeys(("must", "should"), Force.DUTY),
    **dict.fromkeys(("must not", "should not"), Force.BAN),
    **dict.fromkeys(("may", "need not"), Force.LEAVE),
}
# Rules without a modal, such as "Badges are required".
_PREDICATES = {
    **dict.fromkeys("required requires require mandatory due responsible will".split(), Force.DUTY),
    **dict.fromkeys("prohibited forbidden banned".split(), Force.BAN),
    **dict.fromkeys("allowed permitted entitled eligible".split(), Force.LEAVE),
}
_LIMITS = {
    **dict.fromkeys(("if", "only if"), Limit.CONDITION),
    **dict.fromkeys(("unless", "except"), Limit.EXCEPTION),
}
_EFFORT = re.compile(
    r"\b(?:(?:us(?:e|es|ing)|mak(?:e|es)) (?:\w+ ){1,3}(?:efforts?|endeavou?rs) to"
    r"|(?:try|attempt|endeavou?r|strive|aim) to"
    r"|(?:where(?:ver)?|when(?:ever)?|if|to the extent|as far as) (?:\w+ly )?"
    r"(?:possible|practica(?:ble|l)|feasible))\b",
    re.IGNORECASE,
)


class Rule:
    def __init__(self, doc: Doc) -> None:
        self.doc, self.quantities = doc, find_quantities(doc[:])
        self.operators = find_operators(doc[:])
        self._counted = {index for quantity in self.quantities for index in quantity.tokens}

    @cached_property
    def provisos(self) -> list[Proviso]:
        """The conditions, exceptions and words of effort, leaving out those inside another."""
        spans = (self.doc.char_span(*each.span()) for each in _EFFORT.finditer(self.doc.text))
        found = [Proviso(Limit.EFFORT, range(span.start, span.end)) for span in spans if span]
        for operator in self.operators:
            limit, start = _LIMITS.get(operator.sense.name), operator.tokens.start
            # "Must not leave without consent" has an exception.
            if operator.sense.name == "without" and self._is_banning(start):
                limit = Limit.EXCEPTION
            if limit and not any(start in each.tokens for each in found):
                stop = max(part.stop for part in (operator.tokens, *operator.reach.scope))
                found.append(Proviso(limit, range(start, stop)))
        return sorted(found, key=lambda each: each.tokens.start)

    @cached_property
    def modals(self) -> list[tuple[range, Amount]]:
        """The modals outside provisos, each with its helping verb: "is required to"."""
        found = []
        for operator in self.operators:
            words, amount = operator.tokens, operator.sense.amount
            if operator.sense.name in _MODALS and amount and not self.limit_at(words.start):
                has_helper = words.start and self.doc[words.start - 1].lemma_ in ("be", "do")
                # In "must not exceed 10", the "not" is the figure's.
                if words[-1] in self._counted:
                    words, amount = words[:1], SENSES["must"].amount or amount
                found.append((range(words.start - has_helper, words.stop), amount))
        return found

    def limit_at(self, index: int) -> Limit | None:
        return next((each.limit for each in self.provisos if index in each.tokens), None)

    def force_at(self, index: int) -> tuple[Force | None, int]:
        """The force that governs a token, and where the rule's content starts."""
        verbs = [each for each in self._forces if not self.limit_at(each[1])]
        before = [each for each in verbs if each[1] <= index]
        return (before[-1:] or verbs or [(None, 0)])[0]

    def narrowing(self, index: int) -> ChangeKind | None:
        """What it does to the rule when the words at a token cover fewer cases.

        A duty for fewer people is looser, and a duty to do a narrower thing is stricter. A ban
        and a permission only cover cases, and run in opposite directions.
        """
        (force, content), limit = self.force_at(index), self.limit_at(index)
        if force is None:
            return None
        if force is Force.DUTY and limit is None and index >= content:
            return STRICTER
        fewer = self.fewer_cases(index)
        return OPPOSITE[fewer] if limit is Limit.EXCEPTION else fewer

    def fewer_cases(self, index: int) -> ChangeKind:
        return STRICTER if self.force_at(index)[0] is Force.LEAVE else LOOSER

    @cached_property
    def _forces(self) -> list[tuple[Force | None, int]]:
        modals = [each for each in self.operators if each.sense.name in _MODALS]
        found = [(self._force_of(each), each.tokens.start) for each in modals]
        for token in () if found else self.doc:
            is_order = token.dep_ == "ROOT" and token.tag_ == "VB"
            is_order &= not any(child.dep_.startswith("nsubj") for child in token.children)
            if force := _PREDICATES.get(token.lower_, Force.DUTY if is_order else None):
                is_denied = any(t.dep_ == "neg" for t in (*token.children, *token.head.children))
                denied = Force.BAN if is_order or token.lower_ == "will" else _DENIED[force]
                found.append((denied if is_denied else force, token.i))
        return list(found)

    def _force_of(self, modal: Operator) -> Force:
        if modal.tokens[-1] in self._counted:
            return Force.DUTY
        start = modal.tokens.start
        is_denied = any(op.sense.name == "no" and op.context_at(start) for op in self.operators)
        force = _MODALS[modal.sense.name]
        return _DENIED[force] if is_denied else force

    def _is_banning(self, index: int) -> bool:
        before = [force for force, start in self._forces if start < index]
        return before[-1:] == [Force.BAN]


_DENIED = {Force.DUTY: Force.LEAVE, Force.LEAVE: Force.BAN, Force.BAN: Force.LEAVE}
