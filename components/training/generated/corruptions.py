"""Claims made from a real source's own sentences: shortened, and shortened with one thing wrong.

People's labels alone teach a head to trust copied words, since language models seldom miscopy.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ...english.syntax.content import content_stems, is_name
from ...logic.labels import Gold
from ...reading.sources.text_statements import text_statements
from ..corpora.claim_corpora import Fault, LabelledText

_SUBJECTS = ("nsubj", "nsubjpass")
_ASIDES = ("appos", "relcl", "acl", "npadvmod", "advcl", "prep", "amod")
_KEPT_OPENERS = ("if", "unless", "of", "to", "as", "than", "whether", "without", "except")
_PRONOUNS = {"he": "she", "she": "he", "his": "her", "they": "he", "their": "his"}


class _Change(NamedTuple):
    old: Span
    new: str
    gold: Gold = Gold.NOT_ENTAILMENT


_Corruption = Callable[[Doc, Sequence[Doc], random.Random], _Change | None]


def corrupted_claims(
    parser: Language, source: str, group: str, count: int, rng: random.Random
) -> Iterator[LabelledText]:
    """Up to `count` supported claims, each followed by a corruption of it."""
    texts = [each.text for each in text_statements(source, 0, 0, lambda _: True)[:40]]
    plain = [text for text in texts if 9 <= len(text.split()) <= 45 and '"' not in text]
    sentences = [doc for doc in parser.pipe(plain) if _subject(doc) and doc[-1].text == "."]
    for number in rng.sample(range(len(sentences)), min(count, len(sentences))):
        claim = parser(_shortened(sentences[number], rng))
        yield LabelledText("corruptions", group, source, [claim.text], Gold.ENTAILMENT)
        # Summarisers confuse what stands close together.
        nearby = sentences[max(number - 3, 0) : number + 4]
        for corrupt in rng.sample(_CORRUPTIONS, len(_CORRUPTIONS)):
            if change := corrupt(claim, nearby, rng):
                start, end = change.old.start_char, change.old.end_char
                new = change.new[0].upper() + change.new[1:] if start == 0 else change.new
                text = claim.text[:start] + new + claim.text[end:]
                faults = (Fault(start, start + len(new), change.gold),)
                yield LabelledText("corruptions", group, source, [text], change.gold, faults)
                break


def _shortened(sentence: Doc, rng: random.Random) -> str:
    """The sentence without up to three of its asides."""
    asides = [_whole(token) for token in sentence if _is_aside(token)]
    dropped: set[int] = set()
    for aside in rng.sample(asides, min(len(asides), rng.randint(1, 3))):
        commas = [i for i in (aside.start - 1, aside.end) if sentence[i : i + 1].text == ","]
        if len(dropped) + len(aside) < 0.6 * len(sentence):
            dropped |= {*range(aside.start, aside.end), *commas}
    words = [token for token in sentence[:-1] if token.i not in dropped]
    text = "".join(
        (" " if t.i and (t.nbor(-1).whitespace_ or t.i - 1 in dropped) else "") + t.text
        for t in words
    ).strip(" ,-")
    return f"{text[:1].upper()}{text[1:]}."


def _is_aside(token: Token) -> bool:
    if token.dep_ not in _ASIDES or token.left_edge.lower_ in _KEPT_OPENERS:
        return False
    # Right after its verb, a preposition is usually needed: "focus on", "is in".
    return not (token.head.pos_ in ("AUX", "VERB") and token.left_edge.i == token.head.i + 1)


def _whole(token: Token) -> Span:
    return token.doc[token.left_edge.i : token.right_edge.i + 1]


def _subject(sentence: Doc) -> Span | None:
    root = next(token for token in sentence if token.dep_ == "ROOT")
    return next((_whole(child) for child in root.children if child.dep_ in _SUBJECTS), None)


def _exchange(parts: Callable[[Doc], list[Span]]) -> _Corruption:
    """A corruption that swaps one part of a claim for an unrelated nearby one of the same form."""

    def corrupt(claim: Doc, nearby: Sequence[Doc], rng: random.Random) -> _Change | None:
        stated = content_stems(claim)
        options = [
            _Change(
                old,
                new.text if new.start or is_name(new[0]) else new.text[0].lower() + new.text[1:],
            )
            for old in parts(claim)
            for sentence in nearby
            for new in parts(sentence)
            if old.root.tag_ == new.root.tag_
            and content_stems(old)
            and content_stems(new) - stated
            and not content_stems(old) & content_stems(new)
        ]
        return rng.choice(options) if options else None

    return corrupt


def _subjects(sentence: Doc) -> list[Span]:
    return [_whole(token) for token in sentence if token.dep_ in _SUBJECTS and is_name(token)]


def _predicates(sentence: Doc) -> list[Span]:
    subject = _subject(sentence)
    if subject is None or not is_name(subject.root) or subject.end >= len(sentence) - 2:
        return []
    return [sentence[subject.end : -1]]


def _endings(sentence: Doc) -> list[Span]:
    return [
        _whole(token)
        for token in sentence
        if token.dep_ in ("prep", "dobj", "ccomp") and 2 <= len(_whole(token)) <= 12
    ]


def _names(sentence: Doc) -> list[Span]:
    return [chunk for chunk in sentence.noun_chunks if all(map(is_name, chunk))]


def _words(*tags: str) -> Callable[[Doc], list[Span]]:
    return lambda sentence: [sentence[t.i : t.i + 1] for t in sentence if t.tag_ in tags]


def _other_number(claim: Doc, nearby: Sequence[Doc], rng: random.Random) -> _Change | None:
    numbers = [token for token in claim if token.text.isascii() and token.text.isdigit()]
    if not numbers:
        return None
    token = rng.choice(numbers)
    value = int(token.text)
    changed = value + rng.randint(1, 9) if value > 1500 else value * rng.randint(2, 3) + 1
    return _Change(claim[token.i : token.i + 1], str(changed), Gold.CONTRADICTION)


def _negated(claim: Doc, nearby: Sequence[Doc], rng: random.Random) -> _Change | None:
    verb = next(token for token in claim if token.dep_ == "ROOT")
    if any(child.dep_ == "neg" for child in verb.children):
        return None
    helper = next((t for t in (*verb.lefts, verb) if t.pos_ == "AUX" and t.is_alpha), None)
    if helper is not None:
        return _Change(claim[helper.i : helper.i + 1], f"{helper.text} not", Gold.CONTRADICTION)
    if verb.tag_ != "VBD" or verb.lemma_ == "say":
        return None
    return _Change(claim[verb.i : verb.i + 1], f"did not {verb.lemma_}", Gold.CONTRADICTION)


def _other_pronoun(claim: Doc, nearby: Sequence[Doc], rng: random.Random) -> _Change | None:
    token = next((token for token in claim if token.lower_ in _PRONOUNS), None)
    return None if token is None else _Change(claim[token.i : token.i + 1], _PRONOUNS[token.lower_])


_CORRUPTIONS: list[_Corruption] = [
    *map(_exchange, (_subjects, _predicates, _endings, _endings, _names, _words("CD"))),
    _exchange(_words("VBD", "VBN", "NN", "NNS")),
    _other_number,
    _negated,
    _other_pronoun,
]
