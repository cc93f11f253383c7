"""The words that deny something, by the operator table."""

from spacy.tokens import Span

from ..lexicon.operator_words import NO, NOT, NOT_ALL_SCOPE, OperatorKind
from .finding import find_operators


def denying_words(span: Span) -> set[int]:
    """Indices in the Doc: "not", "no one", "without", "refuse", "prohibited from" and the like."""
    return {
        index
        for operator in find_operators(span)
        if operator.sense.scope in (NOT, NO, NOT_ALL_SCOPE)
        or operator.sense.kind is OperatorKind.PREDICATE
        for index in operator.tokens
    }
