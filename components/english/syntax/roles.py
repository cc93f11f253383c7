"""The part that a phrase plays in its sentence, with passives undone."""

from enum import StrEnum

from spacy.tokens import Span, Token


class Role(StrEnum):
    SUBJECT = "subject"
    OBJECT = "object"
    PREDICATE = "predicate"
    OBLIQUE = "oblique"
    OTHER = "other"


_BY_DEPENDENCY = {
    "nsubj": Role.SUBJECT,
    "csubj": Role.SUBJECT,
    "agent": Role.SUBJECT,
    "nsubjpass": Role.OBJECT,
    "dobj": Role.OBJECT,
    "dative": Role.OBLIQUE,
    "prep": Role.OBLIQUE,
    "npadvmod": Role.OBLIQUE,
    "advmod": Role.OBLIQUE,
    "acomp": Role.PREDICATE,
    "oprd": Role.PREDICATE,
    "attr": Role.PREDICATE,
}


def role_of(phrase: Span) -> Role:
    head = phrase.root
    if head.pos_ in ("VERB", "AUX"):
        return Role.PREDICATE
    while head.dep_ in ("conj", "appos", "pobj") and head.head.pos_ not in ("VERB", "AUX"):
        head = head.head
    if head.dep_ == "ROOT" or _is_existential(head):
        # A caption has no main verb: "A dog in the park."
        return Role.OBLIQUE if head.pos_ == "ADP" else Role.SUBJECT
    return _BY_DEPENDENCY.get(head.dep_, Role.OTHER)


def _is_existential(noun: Token) -> bool:
    return noun.dep_ == "attr" and any(child.dep_ == "expl" for child in noun.head.children)


def predicate_of(phrase: Span) -> Token:
    """The verb that the phrase depends on, or is; in a caption, the main noun."""
    head = phrase.root
    return next((t for t in (head, *head.ancestors) if t.pos_ in ("VERB", "AUX")), head.sent.root)
