"""Where a sentence's figures are, by their spelling."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Span

from . import quantity_words as words
from .quantity import Bound, Figure
from .unit_words import KNOWN_BY_LENGTH, UNITS

_OPENING_WORDS = frozenset(
    word.lower()
    for table in (
        *(words.SMALL_NUMBERS, words.TENS, words.TIMES, words.PERIODIC, words.MONTHS),
        *(words.WEEKDAYS, words.CURRENCY_SIGNS, words.FRACTION_SIGNS),
        ("half", "quarter", "noon", "midday", "minus", "negative"),
    )
    for word in table
)
# These open a figure only before a unit, a scale or a fraction.
_ARTICLES = frozenset({"a", "an", "another", "every", "each"})
_AFTER_ARTICLE = frozenset({*UNITS, *words.SCALES, *words.FRACTIONS, *words.TENS})
_AFTER_ARTICLE |= {*words.SMALL_NUMBERS, "business", "working", "calendar", "other"}
_WORD = re.compile(
    r"(?<![\w.:/%°)–-])(?:[-−–](?:[$£€¥₹]|\.?\d+)|\.\d+)"
    r"|US\$|[^\W\d_]+-?\d+|[^\W\d_]+|\d+(?:[.,]\d+)*|[$£€¥₹]"
)
_SMALL_M = re.compile(r"(?<=\d)m(?= [a-z])")
_DIMENSIONS = frozenset({"long", "wide", "high", "tall", "deep", "thick"})
# A pattern that ignores case takes these for ASCII letters, and `lower()` does not.
_CASE_TWINS = str.maketrans("İıſ", "Iis")
_LONGEST_LEAD = 40


class Found(NamedTuple):
    """A figure with its character offsets in the side's text."""

    start: int
    end: int
    figure: Figure
    bound: Bound | None = None


def readable_text(side: Span) -> str:
    """The side's text, with "5m users" as "5M users". No offset changes."""

    def suffix(match: re.Match[str]) -> str:
        return "M" if _counts_millions(side, match.start()) else "m"

    return _SMALL_M.sub(suffix, side.text.translate(_CASE_TWINS))


def scan_figures(text: str) -> Iterator[Found]:
    found = list(_WORD.finditer(text))
    end = 0
    for word, following in zip(found, [*found[1:], None], strict=False):
        if word.start() < end or not _may_open(word[0].lower(), following and following[0].lower()):
            continue
        from .patterns import read_figure

        if read := read_figure(text, word.start()):
            figure, end = read
            yield Found(word.start(), end, figure)


def just_before(
    pattern: re.Pattern[str], text: str, start: int, limit: int = 0
) -> re.Match[str] | None:
    """Match a pattern, which must end with `$`, against the text just before `start`."""
    return pattern.search(text, max(limit, start - _LONGEST_LEAD), start)


def tokens_at(side: Span, start: int, end: int) -> Span:
    origin = side.start_char
    span = side.doc.char_span(origin + start, origin + end, alignment_mode="expand")
    assert span is not None
    return span


def _may_open(word: str, following: str | None) -> bool:
    if word in _ARTICLES:
        return following is not None and (following in _AFTER_ARTICLE or following[0].isdigit())
    return word in _OPENING_WORDS or not word[0].isalpha()


def _counts_millions(side: Span, offset: int) -> bool:
    """Whether the "m" at `offset` means million.

    It does not in "two 5m poles", "the 100m finals" or "5m long cables".
    """
    figure = tokens_at(side, offset - 1, offset + 1)
    before = side.doc[max(side.start, figure.start - 1) : figure.start]
    if any(token.pos_ in ("DET", "NUM") for token in before):
        return False
    for token in side.doc[figure.end : side.end]:
        if token.tag_ == "NNS" or token.lower_ in words.CURRENCY_WORDS:
            return token.lemma_ not in KNOWN_BY_LENGTH
        if token.pos_ not in ("ADJ", "NOUN") or token.lower_ in _DIMENSIONS:
            break
    return False
