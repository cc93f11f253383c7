"""Who does what to whom: a verb's arguments."""

from spacy.tokens import Token

from .content import content_stems, subject_of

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


def same_agent(stated: Token, claimed: Token) -> bool:
    """Whether the claimed verb's agent is named in full by the stated verb's."""
    theirs, ours = (arguments(verb).get(AGENT) for verb in (stated, claimed))
    return theirs is not None and ours is not None and naming_stems(ours) <= naming_stems(theirs)
