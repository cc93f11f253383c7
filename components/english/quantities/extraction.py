"""Finding the quantities in a parsed sentence."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from spacy.tokens import Span, Token

from ..syntax.content import subject_of
from . import quantity_words as words
from .quantity import Bound, Figure, Period, Quantity, QuantityKind
from .quantity_words import any_of

_OPENING_WORDS = frozenset(
    word.lower()
    for table in (
        *(words.SMALL_NUMBERS, words.TENS, words.FRACTIONS, words.TIMES, words.PERIODIC),
        *(words.MONTHS, words.WEEKDAYS, words.CURRENCY_SIGNS, ("noon", "midday")),
    )
    for word in table
)
# These open a figure only before a unit, a scale or a fraction.
_ARTICLES = frozenset({"a", "an", "another", "every", "each"})
_AFTER_ARTICLE = frozenset({*words.TIME_UNITS, *words.SCALES, *words.FRACTIONS, *words.TENS})
_AFTER_ARTICLE |= {*words.SMALL_NUMBERS, "business", "working", "calendar"}
_WORD = re.compile(r"(?<![\w.:/])[-−]\d+|[^\W\d_]+-?\d+|[^\W\d_]+|\d+(?:[.,]\d+)*|[$£€¥₹]")
_BOUND_BEFORE = re.compile(rf"(?<!\w)({any_of(words.BOUNDS_BEFORE)})\s*$", re.IGNORECASE)
_TIME_BOUND = re.compile(rf"(?<!\w)({any_of(words.TIME_BOUNDS)})\s+$", re.IGNORECASE)
_BOUND_AFTER = re.compile(rf"\s+({any_of(words.BOUNDS_AFTER)})\b(?!\s+than)", re.IGNORECASE)
_BETWEEN = re.compile(r"\bbetween\s+$", re.IGNORECASE)
_FROM = re.compile(r"\bfrom\s+$", re.IGNORECASE)
_TO = re.compile(r"\sto\s")
_LONGEST_BOUND = 32
# A pattern that ignores case takes these for ASCII letters, and `lower()` does not.
_CASE_TWINS = str.maketrans("İıſ", "Iis")
_MOMENTS = (QuantityKind.DATE, QuantityKind.CLOCK)


class _Found(NamedTuple):
    start: int
    end: int
    figure: Figure
    bound: Bound | None = None


def find_quantities(side: Span) -> list[Quantity]:
    """The side's quantities in order. Their spans do not overlap."""
    text, origin = side.text.translate(_CASE_TWINS), side.start_char
    quantities: list[Quantity] = []
    taken = 0
    for found in _with_ranges(text, list(_figures(text))):
        start, end, figure, bound = found if found.bound else _with_bound(text, found, taken)
        span = side.doc.char_span(origin + start, origin + end, alignment_mode="expand")
        if span is None or (quantities and span.start < quantities[-1].span.end):
            continue
        if quantity := _in_context(Quantity(span, figure, bound), side):
            quantities.append(quantity)
            taken = end
    return quantities


def _figures(text: str) -> Iterator[_Found]:
    found = list(_WORD.finditer(text))
    end = 0
    for word, following in zip(found, [*found[1:], None], strict=False):
        if word.start() < end or not _may_open(word[0].lower(), following and following[0].lower()):
            continue
        from .patterns import read_figure  # Compiling its patterns would slow every spacy.load.

        start = word.start()
        if read := read_figure(text, start):
            figure, end = read
            middle = _TO.search(text, start, end)
            if middle and figure.upper is not None and _before(_FROM, text, start):
                # "From 5 to 8 kg" is a change, not a range.
                yield _Found(start, middle.start(), replace(figure, upper=None))
                start, figure = middle.end(), replace(figure, value=figure.upper, upper=None)
            yield _Found(start, end, figure)


def _may_open(word: str, following: str | None) -> bool:
    if word in _ARTICLES:
        return following is not None and (following in _AFTER_ARTICLE or following[0].isdigit())
    return word in _OPENING_WORDS or word.lstrip("-−")[0].isdigit()


def _before(
    pattern: re.Pattern[str], text: str, start: int, limit: int = 0
) -> re.Match[str] | None:
    return pattern.search(text, max(limit, start - _LONGEST_BOUND), start)


def _with_ranges(text: str, figures: list[_Found]) -> Iterator[_Found]:
    """Join "between 4 and 6 kg". Two dates or times stay apart: they begin and end something."""
    pending = figures[::-1]
    while pending:
        first = pending.pop()
        between = _before(_BETWEEN, text, first.start)
        if between and pending and text[first.end : pending[-1].start].strip() == "and":
            low, high = first.figure, pending[-1].figure
            same_unit = low.kind is QuantityKind.COUNT or (low.kind, low.unit) == (
                high.kind,
                high.unit,
            )
            if same_unit and high.kind not in _MOMENTS and low.value < high.value:
                figure = replace(high, value=low.value, upper=high.value)
                first = _Found(between.start(), pending.pop().end, figure, Bound.BETWEEN)
        yield first


def _with_bound(text: str, found: _Found, taken: int) -> _Found:
    moment = found.figure.kind in _MOMENTS
    pattern, table = (
        (_TIME_BOUND, words.TIME_BOUNDS) if moment else (_BOUND_BEFORE, words.BOUNDS_BEFORE)
    )
    if before := _before(pattern, text, found.start, taken):
        found = found._replace(start=before.start(), bound=table[_plain(before[1])])
    if after := _BOUND_AFTER.match(text, found.end):
        found = found._replace(end=after.end(), bound=words.BOUNDS_AFTER[_plain(after[1])])
    return found


def _plain(phrase: str) -> str:
    return " ".join(phrase.casefold().split())


def _in_context(quantity: Quantity, side: Span) -> Quantity | None:
    """Settle what the words around decide: "one" as a pronoun, "May" as a name, what is counted."""
    span, figure = quantity.span, quantity.figure
    before = span.doc[span.start - 1] if span.start > side.start else None
    after = span.doc[span.end] if span.end < side.end else None
    if figure.date and span.text in words.MONTHS:
        return quantity if before is not None and before.pos_ == "ADP" else None
    if figure.kind is QuantityKind.MONEY and not figure.per:
        return replace(quantity, figure=replace(figure, per=_period_of(span.root)))
    if figure.kind is not QuantityKind.COUNT or figure.unit:
        return quantity
    if quantity.bound is None and before is not None and _names(before, span):
        return replace(
            quantity, figure=Figure(QuantityKind.IDENTIFIER, unit=before.lower_, name=span.text)
        )
    noun = _counted_noun(span[-1])
    if span.text.lower() == "one" and (
        not noun
        or (before is not None and before.lower_ in words.NOT_BEFORE_ONE)
        or (after is not None and after.lower_ in words.NOT_AFTER_ONE)
    ):
        return None
    return replace(quantity, figure=replace(figure, unit=noun))


def _period_of(sum_: Token) -> Period | None:
    """The period in "a monthly fee of £5" and "the annual fee is £60"."""
    noun = sum_.head.head if sum_.head.lower_ == "of" else subject_of(sum_.head)
    periods = (words.PERIODIC.get(token.lower_) for token in (noun.lefts if noun else ()))
    return next(filter(None, periods), None)


def _names(before: Token, number: Span) -> bool:
    """Whether the number is part of a name, as in "port 443" and "Tern 3.2"."""
    head = number[-1].head
    if before.lower_ in words.NUMBERED_PERIODS:
        return not _counted_noun(number[-1])
    if not number.text[0].isdigit() or (head.i >= number.end and head.tag_ == "NNS"):
        return False
    return before.lower_ in words.LABELS or (before.pos_ == "PROPN" and head == before)


def _counted_noun(number: Token) -> str:
    noun = number.head
    while noun.like_num and noun.head.i > noun.i:
        noun = noun.head
    return noun.lemma_.lower() if noun.i > number.i and noun.pos_ in ("NOUN", "PROPN") else ""
