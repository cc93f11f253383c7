"""What kinds of change a chain of edits makes, for the gate to weigh."""

from collections.abc import Iterator

from ..english.lexicon.operator_words import OperatorKind
from ..logic.natlog.plans import Trait
from .chains import Chain
from .differences import Nature

_NATURES = {
    Nature.OPERATOR: Trait.OPERATOR,
    Nature.QUANTITY: Trait.QUANTITY,
    Nature.MODIFIER: Trait.MODIFIER,
    Nature.WORDS: Trait.WORDS,
}
_JOINTS = {"or": Trait.OR, "nor": Trait.OR, "and": Trait.AND, "but": Trait.AND}
_OPERATORS = {
    OperatorKind.QUANTIFIER: Trait.QUANTIFIER,
    OperatorKind.ADVERB: Trait.ADVERB,
    OperatorKind.MODAL: Trait.MODAL,
    OperatorKind.CONDITION: Trait.CONDITION,
}


def traits_of(chain: Chain) -> Iterator[Trait]:
    if chain.is_conversational:
        yield Trait.TALK
    for edit in chain.changes:
        yield _NATURES[edit.nature]
        if chain.is_embedded(edit):
            yield Trait.EMBEDDED
        for unit in (unit for half in edit.halves for unit in half):
            if unit.text in _JOINTS:
                yield _JOINTS[unit.text]
            if unit.operator and unit.operator.sense.kind in _OPERATORS:
                yield _OPERATORS[unit.operator.sense.kind]
