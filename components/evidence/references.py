"""What each sentence's pronouns stand for, so that none is read after the wrong sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from ..grammar.content import is_name, lemma
from . import reference_words as words
from .readings import Replacement
from .reference_words import Referent
from .sentences import Layout, Passage

_MAX_PEOPLE = 8


class Reference(NamedTuple):
    """`replacement` spells the reference out. With none, the antecedent's passage is read too."""

    antecedent: int
    replacement: Replacement | None = None


@dataclass(slots=True)
class _Mention:
    text: str
    passage: int
    kind: Referent | None  # None for a person of unknown gender
    ambiguous: bool = False


def noun_phrase(head: Token) -> Span:
    """The noun with the words before it, and with an "of" phrase that follows."""
    end = next((c.right_edge.i for c in head.rights if c.lower_ == "of"), head.i)
    end = next((c.i for c in head.rights if c.dep_ == "nummod" and c.i == end + 1), end)
    while is_name(head) and end + 1 < len(head.doc) and is_name(head.doc[end + 1]):
        end += 1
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
    return any(
        lemma(t) in words.PEOPLE for t in (head, *head.lefts) if t == head or t.dep_ == "compound"
    )


def find_references(passages: Sequence[Passage], docs: Sequence[Doc]) -> list[list[Reference]]:
    people: list[_Mention] = []  # the most prominent first
    things: list[_Mention] = []  # those of the sentence before
    references = []
    for index, (passage, doc) in enumerate(zip(passages, docs, strict=True)):
        found: list[Reference] = []
        carried: list[_Mention] = []
        for pronoun in _open_pronouns(doc):
            kind = words.PRONOUNS[pronoun.lower_]
            pool = people if kind in (Referent.MALE, Referent.FEMALE) else things
            mention = next(
                (m for m in pool if m.kind is kind or (m.kind is None and pool is people)), None
            )
            if mention is None:
                found += (
                    [Reference(index - 1)] if index and pronoun.dep_.startswith("nsubj") else []
                )
            elif not any(mention is other for other in carried):
                mention.kind = kind
                carried.append(mention)
                found.append(_spelled_out(pronoun, mention))
        if index and passages[index - 1].layout is not Layout.HEADING:
            found += _descriptions(doc, docs[index - 1], index - 1)
        references.append(found)
        subjects = (
            [head for head in [first_subject(doc[:])] if head is not None] if len(doc) else []
        )
        people = _prominent(carried, _people(subjects, index, people), people)
        kept = [m for m in carried if m.kind in (Referent.THING, Referent.PLURAL)]
        own = list(_things(doc, subjects, index))
        is_pronoun = any(head.lower_ in words.PRONOUNS for head in subjects)
        things = [*kept, *own] if is_pronoun else [*own, *kept]
        if passage.layout is Layout.HEADING:
            things = [_Mention(doc.text, index, Referent.THING, ambiguous=True)]
    return references


def _spelled_out(pronoun: Token, mention: _Mention) -> Reference:
    if mention.ambiguous:
        return Reference(mention.passage)
    text = mention.text + ("'s" if pronoun.tag_ == "PRP$" else "")
    return Reference(mention.passage, Replacement(pronoun.idx, pronoun.idx + len(pronoun), text))


def _open_pronouns(doc: Doc) -> Iterator[Token]:
    """The pronouns that nothing in their own sentence answers."""
    for token in doc:
        kind = words.PRONOUNS.get(token.lower_)
        if kind is None or token.pos_ != "PRON" or _is_empty_it(token):
            continue
        earlier = (t for t in doc[: token.i] if t.dep_ in ("nsubj", "nsubjpass", "dobj"))
        if token.dep_ in ("dobj", "dative", "pobj"):
            verb = token.head.head if token.dep_ == "pobj" else token.head
            earlier = (t for t in earlier if t.head != verb)
        if not any(_could_be(noun, kind) for noun in earlier):
            yield token


def _is_empty_it(token: Token) -> bool:
    """As in "It is likely that ..."."""
    siblings = {child.dep_ for child in token.head.children}
    copular = lemma(token.head) in ("be", "seem", "appear") or token.dep_ == "nsubjpass"
    return (
        token.lower_ == "it" and copular and ("ccomp" in siblings or {"acomp", "xcomp"} <= siblings)
    )


def _gender(head: Token) -> Referent | None:
    known = (words.GENDERS.get(lemma(t)) for t in (head, *head.lefts) if t.dep_ != "poss")
    return next(filter(None, known), None)


def _could_be(noun: Token, kind: Referent) -> bool:
    if noun.pos_ not in ("NOUN", "PROPN"):
        return False
    plural = noun.tag_ in ("NNS", "NNPS") or bool(noun.conjuncts)
    if kind is Referent.PLURAL:
        return plural
    if kind is Referent.THING:
        return not is_person(noun) and (not plural or noun.pos_ == "PROPN")
    return (
        not plural and (is_person(noun) or noun.pos_ == "PROPN") and _gender(noun) in (None, kind)
    )


def _name(head: Token) -> str:
    phrase = named_phrase(head)
    if head.conjuncts:
        phrase = head.doc[phrase.start : max(t.i for t in (head, *head.conjuncts)) + 1]
    first, rest = phrase[0], phrase.text[len(phrase[0]) :]
    if first.lower_ in ("a", "an", "the"):
        return f"the{rest}"
    return phrase.text


def _people(subjects: list[Token], index: int, known: list[_Mention]) -> list[_Mention]:
    found = []
    for head in subjects:
        # A relative is seldom who the next "she" means, and a lone passive name may be a drug.
        named = is_name(head) and (head.dep_ == "nsubj" or head.n_lefts > 0)
        named = named and not any(t.lower_ == "the" for t in head.lefts) and head.tag_ != "NNPS"
        if lemma(head) in words.RELATIVES or not (
            named or (is_person(head) and head.tag_ != "NNS")
        ):
            continue
        same = next((m for m in known if m.text.endswith(_name(head))), None)
        found.append(same or _Mention(_name(head), index, _gender(head)))
    return found


def _prominent(*groups: list[_Mention]) -> list[_Mention]:
    people = (
        m for group in groups for m in group if m.kind not in (Referent.THING, Referent.PLURAL)
    )
    return list({id(mention): mention for mention in people}.values())[:_MAX_PEOPLE]


def _things(doc: Doc, subjects: list[Token], index: int) -> Iterator[_Mention]:
    objects = [token for token in doc if token.dep_ == "dobj" and token.head.dep_ == "ROOT"]
    for kind in (Referent.THING, Referent.PLURAL):
        heads = [head for head in (*subjects, *objects) if _could_be(head, kind)]
        if heads:
            # In "The firm launched a phone. It ...", either may be meant.
            rival = any(t.lower_ in ("a", "an") for head in heads[1:] for t in head.lefts)
            yield _Mention(_name(heads[0]), index, kind, ambiguous=rival)


def _descriptions(doc: Doc, previous: Doc, index: int) -> Iterator[Reference]:
    """Phrases like "that cap" and "the company" lean on the sentence before."""
    for head in doc:
        determiner = head.left_edge
        if not head.dep_.startswith("nsubj") or head.head.dep_ != "ROOT":
            continue
        if determiner.lower_ in words.DEMONSTRATIVES and head.pos_ != "PROPN":
            yield Reference(index)
        elif determiner.lower_ == "the" and head.lower_ in words.ORGANISATIONS:
            names = [
                t
                for t in previous
                if t.pos_ == "PROPN" and t.dep_ in ("nsubj", "nsubjpass", "dobj", "pobj")
                if t.head.lower_ not in words.PLACE_PREPOSITIONS and not is_person(t)
            ]
            if len(names) == 1 and determiner.i == head.i - 1:
                end = head.idx + len(head)
                yield Reference(index, Replacement(determiner.idx, end, _name(names[0])))
