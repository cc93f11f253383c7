"""What a sentence's operators do to its words: each token's projection, and the words that deny."""

from spacy.tokens import Doc, Span

from ...logic.natlog.plans import Contexts
from ..lexicon.operator_words import NO, NOT, NOT_ALL_SCOPE, OperatorKind
from ..syntax.spacing import without_spaces
from .finding import find_operators


def token_contexts(doc: Doc) -> list[Contexts]:
    """For each token of a parsed Doc, its contexts, innermost first. Sides are read apart."""
    contexts: list[Contexts] = [()] * len(doc)
    compact, places = without_spaces(doc)
    parts: list[Span] = list(compact.spans["sides"]) if "sides" in doc.spans else [compact[:]]
    for operator in (found for part in parts if len(part) for found in find_operators(part)):
        for index in {*operator.reach.restrictor, *(i for p in operator.reach.scope for i in p)}:
            if context := operator.context_at(index):
                contexts[places[index]] = (context, *contexts[places[index]])
    return contexts


def denying_words(span: Span) -> set[int]:
    """The Doc indices of words that deny: "not", "no one", "without", "refuse" and the like."""
    return {
        index
        for operator in find_operators(span)
        if operator.sense.scope in (NOT, NO, NOT_ALL_SCOPE)
        or operator.sense.kind is OperatorKind.PREDICATE
        for index in operator.tokens
    }
