"""How each link of a pair would be repaired, in words that fit the hypothesis."""

from spacy.tokens import Doc, Span

from ..links import candidate_links, collapse
from ..logic.epr.repair import FaultyPair, Swap
from ..logic.labels import Label
from ..pair import side_texts, to_phrase
from .syntax.phrases import PhraseKind
from .syntax.roles import Role

_DISPENSABLE = (Role.OBLIQUE, Role.OTHER)


def fault_of(doc: Doc, label: Label) -> FaultyPair:
    """A phrase gives way to its partner. What a neutral pair only adds is left out."""
    phrases, swaps = doc.spans["phrases"], []
    roles = phrases.attrs["roles"]
    # The least similar partners are the likeliest cause.
    for number, link in sorted(enumerate(candidate_links(doc)), key=lambda x: x[1].similarity):
        p, h = link.premise, link.hypothesis
        if h is None or (p is None and label is not Label.NEUTRAL):
            continue
        added = not link.sure and (roles[h] in _DISPENSABLE or roles[h] != roles[p or 0])
        own = to_phrase(phrases[h])
        if p is None or (added and label is Label.NEUTRAL):
            swaps.append(Swap(number, own.start, own.end, ""))
        elif (text := _in_place_of(phrases[h], phrases[p])).lower() != collapse(own.text).lower():
            swaps.append(Swap(number, own.start, own.end, text))
    return FaultyPair(*side_texts(doc), label, swaps)


def _in_place_of(own: Span, partner: Span) -> str:
    """The partner's words, with a preposition only where one stood."""
    kinds = own.label_, partner.label_
    if kinds == (PhraseKind.NOUN, PhraseKind.PREPOSITIONAL):
        partner = partner[1:]
    text, first = collapse(partner.text), partner[0]
    if first.is_sent_start and first.is_title and first.pos_ != "PROPN" and first.text != "I":
        text = text[0].lower() + text[1:]
    return f"{own[0]} {text}" if kinds == (PhraseKind.PREPOSITIONAL, PhraseKind.NOUN) else text
