"""An edit as short texts that an NLI model can compare, with the operators left out."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from ..doc.pair import sides
from ..english.operators.finding import find_operators
from ..logic.natlog.plans import Edit

_WORDS_BEFORE, _WORDS_AFTER = 6, 3
_STOPS = frozenset({".", ",", ";", ":", "!", "?"})


class Readings(NamedTuple):
    """An edit's text alone and in context, each as (premise's wording, hypothesis's wording)."""

    alone: tuple[str, str]
    in_context: tuple[str, str]


def read_edits(doc: Doc, edits: Sequence[Edit]) -> list[Readings]:
    """Write each edit's two wordings in the same surroundings, so that only the edit differs."""
    both = sides(doc)
    operators = {i for side in both for found in find_operators(side) for i in found.tokens}
    readings = []
    for edit in edits:
        side, own = (both[0], edit.premise) if edit.premise else (both[1], edit.hypothesis)
        before = _neighbours(side, range(own.start - 1, side.start - 1, -1), operators)
        after = _neighbours(side, range(own.stop, side.end), operators)
        phrases = [[doc[i] for i in half] for half in (edit.premise, edit.hypothesis)]
        # A phrase with no partner is read with the word on each side of it.
        near = 0 if all(phrases) else 1
        alone = [_text([*before[:near], *words, *after[:near]]) for words in phrases]
        frame = before[:_WORDS_BEFORE][::-1], after[:_WORDS_AFTER]
        in_context = [_text([*frame[0], *words, *frame[1]]) for words in phrases]
        readings.append(Readings((alone[0], alone[1]), (in_context[0], in_context[1])))
    return readings


def _neighbours(side: Span, indices: range, operators: set[int]) -> list[Token]:
    words = []
    for index in indices[: _WORDS_BEFORE * 2]:
        token = side.doc[index]
        if token.text in _STOPS:
            break
        if index not in operators and not token.is_space:
            words.append(token)
    return words


def _text(tokens: Sequence[Token]) -> str:
    """Join tokens in lower case with even spacing, so that how they were typed cannot matter."""
    words = [token.lower_ for token in tokens if not token.is_space]
    for index, word in enumerate(words[:-1]):
        if word in ("a", "an"):
            words[index] = "an" if words[index + 1][0] in "aeiou" else "a"
    return " ".join(words).replace(" - ", "-").replace(" 's", "'s") or "it"
