"""Two figures that make one: "4 to 6 kg", "between $4 and $6", "2 hours 30 minutes"."""

import re
from collections.abc import Iterable
from dataclasses import replace

from spacy.tokens import Span

from .comparison_words import MOVEMENTS
from .quantity import AMOUNTS, UNREAD, Bound, Figure, QuantityKind
from .scanning import Found, just_before, tokens_at
from .unit_words import SUBUNITS

_BETWEEN = re.compile(r"\bbetween\s+$", re.IGNORECASE)
_FROM = re.compile(r"\bfrom\s+(?:[a-z]+\s+(?:than\s+)?)?$", re.IGNORECASE)
_TO = re.compile(r"\bto\s+$", re.IGNORECASE)
_DATING = re.compile(r"\b(?:in|since|during|until|for|of)\s+$", re.IGNORECASE)
_RANGED = (*AMOUNTS, QuantityKind.FREQUENCY)


def join_figures(side: Span, text: str, figures: Iterable[Found]) -> list[Found]:
    joined: list[Found] = []
    for found in figures:
        if joined and (whole := _compound(text, joined[-1], found)):
            joined[-1] = whole
        elif joined and joined[-1].figure.upper is None:
            joined[-1:] = _as_range(side, text, joined[-1], found)
        else:
            joined.append(found)
    return joined


def sharing(first: Figure, last: Figure) -> Figure:
    """Give the first figure the scale and unit that only the last has: "2 to 3 million kg"."""
    if first.scale == 1 and abs(first.value) < abs(last.value) / last.scale:
        first = replace(first, value=first.value * last.scale, scale=last.scale)
    if _is_bare(first):
        return replace(first, kind=last.kind, unit=last.unit, per=last.per)
    return replace(first, per=first.per or last.per)


def _is_bare(figure: Figure) -> bool:
    return figure.kind is QuantityKind.COUNT and not figure.unit


def _compound(text: str, first: Found, second: Found) -> Found | None:
    large, small = first.figure, second.figure
    unit, parts = SUBUNITS.get(large.unit, ("", 0))
    gap = text[first.end : second.start].strip(" ,")
    is_joined = not gap or (gap == "and" and "respectively" not in text)
    if not (is_joined and small.unit == unit and 0 < small.value < parts) or large.upper:
        return None
    figure = replace(small, value=large.value * parts + small.value)
    return Found(first.start, second.end, figure)


def _as_range(side: Span, text: str, first: Found, second: Found) -> list[Found]:
    """Join two figures into a range if they form one. Dates and times always stay separate."""
    gap = text[first.end : second.start].strip()
    between = gap == "and" and just_before(_BETWEEN, text, first.start)
    if not between and gap not in ("-", "–", "to", "-to-"):
        return [first, second]
    low, high = _without_years(side, text, first, second)
    if low.kind not in _RANGED or high.kind not in _RANGED:
        # "3 to 5 May" and "May 3-5" have no count.
        low, high = (
            UNREAD if _is_bare(low) else low,
            UNREAD if gap != "to" and _is_bare(high) else high,
        )
        return [first._replace(figure=low), second._replace(figure=high)]
    unread = [Found(first.start, second.end, UNREAD)]
    if "below" in text[second.start : second.end] and _is_bare(low):
        return unread
    if low.kind is QuantityKind.MONEY and _is_bare(high) and gap != "to":
        high = replace(high, kind=low.kind, unit=low.unit)
    if gap == "to" and just_before(_FROM, text, first.start):
        # "From 5 to 8 kg" is a change. So "from 9 to 3 million" may start at 9 or at 9 million.
        low = sharing(low, high)
        is_open = low.scale == 1 < high.scale and 0 < low.value < 1000
        return [first._replace(figure=UNREAD if is_open else low), second._replace(figure=high)]
    if gap == "to" and not _is_bare(low) and _follows_a_change(side, text, first):
        return [first, second]  # "rose 2% to 4%"
    low = sharing(low, high)
    if low.kind is not high.kind:
        return [first, second]
    if low.unit != high.unit or low.value >= high.value:
        return unread  # "500 MB to 2 GB", or a score: "3-2"
    figure = replace(high, value=low.value, upper=high.value, step=0.0)
    if between:
        return [Found(between.start(), second.end, figure, Bound.BETWEEN)]
    return [Found(first.start, second.end, figure)]


def _without_years(side: Span, text: str, first: Found, second: Found) -> tuple[Figure, Figure]:
    """Both figures, with a year read as a count where it is one end of a range of amounts.

    "1500 to 2000 kg" and "900 to 1900" have no year, but "in 2019 to 3000 kg" has.
    """
    pair = first, second
    if all(found.figure.date for found in pair) or (
        first.figure.date and just_before(_DATING, text, first.start)
    ):
        return first.figure, second.figure
    end = tokens_at(side, second.start, second.end).end
    is_counting = any(token.tag_ == "NNS" for token in side.doc[end : side.end][:1])
    if first.figure.date and _is_bare(second.figure) and not is_counting:
        return first.figure, second.figure  # "from 1990 to 2000 varies"
    low, high = (
        Figure(QuantityKind.COUNT, int(written)) if written.isdecimal() else found.figure
        for found in pair
        for written in [text[found.start : found.end]]
    )
    return low, high


def _follows_a_change(side: Span, text: str, found: Found) -> bool:
    earlier = side.doc[side.start : tokens_at(side, found.start, found.end).start]
    is_changing = any(token.lemma_.lower() in MOVEMENTS for token in earlier)
    return is_changing and not just_before(_TO, text, found.start)
