"""What each sentence's pronouns stand for, so that none is read after the wrong sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc, Token

from ...english.syntax.content import is_name, lemma
from . import reference_words as words
from .nouns import first_subject, is_person, named_phrase
from .reference_words import Referent
from .rewriting import Replacement
from .sentences import BlockKind, Passage

_MAX_PEOPLE = 8
_PERSONAL = (None, Referent.MALE, Referent.FEMALE)


class Reference(NamedTuple):
    """`replacement` spells the reference out. With none, the antecedent's passage is read too."""

    antecedent: int
    replacement: Replacement | None = None


@dataclass(slots=True, eq=False)
class _Mention:
    text: str
    passage: int
    kind: Referent | None  # None for a person of unknown gender
    ambiguous: bool = False


class _Discourse:
    """Who and what a pronoun could mean at this point, the most prominent first."""

    def __init__(self) -> None:
        self.people: list[_Mention] = []
        self.things: list[_Mention] = []  # only those of the sentence before

    def resolve(self, kind: Referent) -> _Mention | None:
        pool = self.people if kind in _PERSONAL else self.things
        mention = next((mention for mention in pool if mention.kind in (kind, None)), None)
        if mention is not None:
            mention.kind = kind
        return mention

    def advance(self, doc: Doc, index: int, carried: list[_Mention]) -> None:
        """Whoever a pronoun has `carried` stays ahead: in "His father died. He ...", the son."""
        subject = first_subject(doc[:]) if len(doc) else None
        people = [m for m in carried if m.kind in _PERSONAL]
        if subject is not None and _may_be_person(subject):
            name = _name(subject)
            known = (mention for mention in self.people if mention.text.endswith(name))
            people.append(next(known, _Mention(name, index, _gender(subject))))
        self.people = list(dict.fromkeys([*people, *self.people]))[:_MAX_PEOPLE]
        kept = [m for m in carried if m.kind not in _PERSONAL]
        own = list(_things(doc, subject, index))
        is_pronoun = subject is not None and subject.lower_ in words.PRONOUNS
        self.things = [*kept, *own] if is_pronoun else [*own, *kept]


def find_references(passages: Sequence[Passage], docs: Sequence[Doc]) -> list[list[Reference]]:
    discourse, references = _Discourse(), []
    for index, (passage, doc) in enumerate(zip(passages, docs, strict=True)):
        found: list[Reference] = []
        carried: list[_Mention] = []
        for pronoun in _open_pronouns(doc):
            mention = discourse.resolve(words.PRONOUNS[pronoun.lower_])
            if mention is not None and (mention not in carried or pronoun.dep_.startswith("nsubj")):
                carried.append(mention)
                found.append(_spelled_out(pronoun, mention))
            elif mention is None and index and pronoun.dep_.startswith("nsubj"):
                found.append(Reference(index - 1))
        if index and passages[index - 1].layout is not BlockKind.HEADING:
            found += _descriptions(doc, docs[index - 1], index - 1)
        references.append(found)
        discourse.advance(doc, index, carried)
        if passage.layout is BlockKind.HEADING:
            discourse.things = [_Mention(doc.text, index, Referent.THING, ambiguous=True)]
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


def _may_be_person(subject: Token) -> bool:
    if is_person(subject):
        return subject.tag_ != "NNS"
    # "The Supplier" is no person, and one capitalised word before a passive may be a drug.
    bare = subject.tag_ == "NNP" and not any(token.lower_ == "the" for token in subject.lefts)
    return bare and is_name(subject) and (subject.dep_ == "nsubj" or subject.n_lefts > 0)


def _things(doc: Doc, subject: Token | None, index: int) -> Iterator[_Mention]:
    objects = [token for token in doc if token.dep_ == "dobj" and token.head.dep_ == "ROOT"]
    for kind in (Referent.THING, Referent.PLURAL):
        heads = [head for head in (subject, *objects) if head and _could_be(head, kind)]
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
