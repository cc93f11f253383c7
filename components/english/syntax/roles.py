"""The part that a phrase plays in its sentence, with passives undone."""

from enum import StrEnum

from spacy.tokens import Span, Token

from ..lexicon.embedding_words import CONDITIONALS, VERIDICAL_VERBS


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


def is_asserted(phrase: Span) -> bool:
    """False inside an "if" clause, and in what someone said, hoped or believed."""
    for token in (phrase.root, *phrase.root.ancestors):
        if token.dep_ == "ccomp" and token.head.lemma_.lower() not in VERIDICAL_VERBS:
            return False
        if token.dep_ != "ROOT" and _is_condition(token):
            return False
    return True


def depends_on_condition(phrase: Span) -> bool:
    """True in the main clause of a conditional: "If it rains, the match ends"."""
    return any(_is_condition(child) for child in predicate_of(phrase).children)


def _is_condition(clause: Token) -> bool:
    return any(child.lower_ in CONDITIONALS for child in clause.lefts)
