"""Phrase detection by the rules of the thesis's section 3.1."""

from enum import StrEnum

from spacy.tokens import Span, Token

OPEN_CLASSES = frozenset({"ADJ", "ADV", "INTJ", "NOUN", "PROPN", "VERB"})


class PhraseKind(StrEnum):
    NOUN = "NP"
    PREPOSITIONAL = "PP"
    VERB = "VP"
    WORD = "WORD"
    WHOLE = "SIDE"


def find_phrases(side: Span) -> list[Span]:
    """Phrases in order, without overlap, each labelled with its kind. There is always one."""
    words = [token for token in side if not token.is_space]
    position = {token.i: number for number, token in enumerate(words)}
    found: list[tuple[int, int, PhraseKind]] = []
    taken: set[int] = set()

    def take(first: int, last: int, kind: PhraseKind) -> None:
        found.append((first, last, kind))
        taken.update(range(first, last + 1))

    def is_free(number: int, tag: str) -> bool:
        return 0 <= number < len(words) and number not in taken and words[number].tag_ == tag

    for chunk in side.noun_chunks:
        inside = [position[token.i] for token in chunk if not token.is_space]
        if inside and is_free(inside[0] - 1, "IN"):
            take(inside[0] - 1, inside[-1], PhraseKind.PREPOSITIONAL)
        elif inside:
            take(inside[0], inside[-1], PhraseKind.NOUN)
    taken.update(number for number, word in enumerate(words) if _is_there_is(word))
    for number, word in enumerate(words):
        if word.pos_ == "VERB" and number not in taken:
            negated = _is_negation(words[max(number - 2, 0) : number]) and number - 1 not in taken
            first = number - 2 if negated else number
            take(first, number + is_free(number + 1, "RP"), PhraseKind.VERB)
    for number, word in enumerate(words):
        if word.pos_ in OPEN_CLASSES and number not in taken:
            take(number, number, PhraseKind.WORD)
    if not found:
        take(0, len(words) - 1, PhraseKind.WHOLE)
    return [
        Span(side.doc, words[first].i, words[last].i + 1, kind.value)
        for first, last, kind in sorted(found)
    ]


def _is_there_is(word: Token) -> bool:
    """Whether this is the "is" of "there is". It is tagged as a verb, but the thesis drops it."""
    return word.lemma_ == "be" and any(child.dep_ == "expl" for child in word.children)


def _is_negation(before_verb: list[Token]) -> bool:
    """Whether the two tokens before a verb are an auxiliary and "not", as in "could not help"."""
    return len(before_verb) == 2 and before_verb[0].pos_ == "AUX" and before_verb[1].norm_ == "not"
