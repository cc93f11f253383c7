"""A text's words, and the terms by which they are compared. It needs no parser, so it is quick."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.lang.en.stop_words import STOP_WORDS

from ..english.quantities.quantity_words import SMALL_NUMBERS, TENS
from ..english.syntax.content import stem_of

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:['’][^\W\d_]+)*|[$€£¥%]")
_NUMBERS = SMALL_NUMBERS | TENS
_AFTERNOON = re.compile(r"\b(1[3-9]|2[0-3]):\d")


class Word(NamedTuple):
    start: int
    end: int
    text: str
    term: str

    @property
    def is_number(self) -> bool:
        return self.term[0].isdigit()

    @property
    def is_content(self) -> bool:
        return self.is_number or self.text.lower() not in STOP_WORDS


def find_words(text: str) -> list[Word]:
    return [Word(*match.span(), match[0], _term(match[0])) for match in _WORD.finditer(text)]


def content_terms(text: str) -> set[str]:
    return {word.term for word in find_words(text) if word.is_content}


def stated_terms(text: str, words: Sequence[Word]) -> set[str]:
    """The terms that a claim may take from a text. "17:00" also states the 5 of "5 pm"."""
    hours = {str(int(hour) - 12) for hour in _AFTERNOON.findall(text)}
    return {word.term for word in words} | hours


def equal_terms(first: Sequence[Word], second: Sequence[Word]) -> NDArray[np.float32]:
    """(first, second): 1 where two words have one term."""
    table = [[one.term == other.term for other in second] for one in first]
    return np.array(table, dtype=np.float32).reshape(len(first), len(second))


def _term(word: str) -> str:
    """A stem, or a number in one spelling: "1,000", "1000.0"; "two", "02"."""
    word = word.lower().replace("’", "'")
    if word[0].isdecimal():
        digits = word.replace(",", "")
        digits = digits.rstrip("0").rstrip(".") if digits.count(".") == 1 else digits
        return re.sub(r"^0+(?=\d)", "", digits) or "0"
    return str(_NUMBERS[word]) if word in _NUMBERS else stem_of(word) or word
