"""The part that a phrase plays in its sentence, with passives undone."""

from enum import StrEnum

from spacy.tokens import Span, Token

from .content import content_stems, subject_of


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


AGENT, PATIENT = "agent", "patient"
_PART_OF_NOUN = ("compound", "amod", "nmod")


def clause_subject(verb: Token) -> Token | None:
    """The subject, with "who" and "which" followed back to their noun."""
    subject = subject_of(verb)
    relative = subject is None or subject.tag_ in ("WP", "WDT")
    return verb.head if verb.dep_ in ("relcl", "acl") and relative else subject


def arguments(verb: Token) -> dict[str, Token]:
    """Each role's head word, with passives undone. A preposition names its own role."""
    roles = {}
    for child in verb.children:
        target = next((t for t in child.rights if t.dep_ == "pobj"), None)
        if child.dep_ == "dobj":
            roles[PATIENT] = child
        elif child.dep_ == "dative":
            roles["to"] = target or child
        elif target is not None and child.dep_ in ("agent", "prep"):
            roles[AGENT if child.dep_ == "agent" else child.lower_] = target
    if PATIENT in roles:
        # The parser often hangs "to the hub" on the object of "sends an alert to the hub".
        for child in roles[PATIENT].rights:
            if child.lower_ in ("to", "from", "with") and child.n_rights:
                roles.setdefault(child.lower_, next(child.rights))
    if (subject := clause_subject(verb)) is not None:
        passive = AGENT in roles or any(child.dep_ == "auxpass" for child in verb.children)
        roles[PATIENT if passive else AGENT] = subject
    return roles


def naming_stems(head: Token) -> set[str]:
    """The words that say who or what a noun phrase is."""
    heads = [head, *(child for child in head.rights if child.dep_ == "appos")]
    owners = (t for h in heads for t in h.lefts if t.dep_ in _PART_OF_NOUN)
    return content_stems([*heads, *(word for owner in owners for word in owner.subtree)])
