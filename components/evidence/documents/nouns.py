"""Noun phrases: their extent, and whether they name a person."""

from spacy.tokens import Span, Token

from ...english.syntax.content import is_name, lemma
from .reference_words import PEOPLE


def noun_phrase(head: Token) -> Span:
    """The noun with the words before it, and with an "of" phrase that follows."""
    # A name goes on only in another, so not in "notify the Buyer of any defect".
    phrases = (c for c in head.rights if c.lower_ == "of")
    end = next(
        (c.right_edge.i for c in phrases if not is_name(head) or is_name(c.right_edge)), head.i
    )
    end = next((c.i for c in head.rights if c.dep_ == "nummod" and c.i == end + 1), end)
    for token in head.doc[end + 1 :] if is_name(head) else ():
        if not is_name(token) and token.text != "&":
            break
        end = token.i
    while head.doc[end + 1 : end + 2].text == "-" and not head.doc[end].whitespace_:
        end = min(end + 2, len(head.doc) - 1)  # "X-ray"
    return head.doc[head.left_edge.i : end + 1]


def named_phrase(head: Token) -> Span:
    """The name, in "the treasurer, Colm Feeney"."""
    return noun_phrase(next((t for t in head.rights if t.dep_ == "appos" and is_name(t)), head))


def first_subject(sentence: Span) -> Token | None:
    """The first main clause's subject. The parser takes "The archiver copies files" for a noun."""
    for token in sentence:
        above = {ancestor.dep_ for ancestor in token.ancestors}
        if token.dep_.startswith("nsubj") and not above & {"advcl", "relcl", "acl", "pcomp"}:
            return token
    first = next((token for token in sentence[:3] if token.pos_ in ("NOUN", "PROPN")), None)
    return first if sentence[-1].text == "." else None


def is_person(head: Token) -> bool:
    """By a noun or a title. A bare name may be anything."""
    return any(lemma(t) in PEOPLE for t in (head, *head.lefts) if t == head or t.dep_ == "compound")
