"""Patterns for figures: a number with its unit, a date, a time of day or a frequency."""

import re
from collections.abc import Callable
from dataclasses import replace
from math import isnan

from . import quantity_words as words
from .numbers import (
    AND_FRACTION,
    FRACTION,
    NUMBER,
    NUMERAL,
    SLASHED,
    number_value,
    rounding_step,
    scale_of,
)
from .quantity import UNREAD, Date, Figure, Period, QuantityKind
from .quantity_words import any_of
from .unit_words import CASE_DEPENDENT, SYMBOLS, TIME_UNITS, UNITS

_END = r"(?![^\W_]|(?<=0)['’]s)"
_TIME_UNIT = rf"(?i:{any_of(TIME_UNITS)}){_END}"
_UNIT = rf"(?:(?i:{any_of({*UNITS, *CASE_DEPENDENT})})|(?!(?<=\d0)s){any_of(SYMBOLS)}){_END}"
_MONTH = rf"(?P<month>{any_of(words.MONTHS)})\b(?:\.(?=\s\d))?"
_DAY = r"(?P<day>[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?(?!\w|[.,:]\d)"
_YEAR = r"(?P<year>1[5-9]\d\d|2[01]\d\d)(?!\w|[.,]\d|['’]s)"
_WEEKDAY = rf"(?P<weekday>{any_of(words.WEEKDAYS)})\b"
_SIGN = any_of(words.CURRENCY_SIGNS)
_PERIODIC = rf"(?P<periodic>(?i:{any_of(words.PERIODIC)}))\b"
_PERIOD = rf"(?:(?P<length>{NUMBER}|other)\s+)?(?P<period>{_TIME_UNIT})"
_PER = (
    rf"(?:(?:\s+(?:per|an?|(?:for\s)?(?:each|every))\s+|\s?/\s?|-a-){_PERIOD}|/(?P<short>[shd])\b)"
)
_MINUS = r"(?P<minus>[-−–]|(?i:minus|negative)\s+)?"
_AMOUNT = rf"{_MINUS}(?P<number>{NUMBER})"
_PLURAL = r"(?:(?!(?:was|has|his|its|this|does)\b)[a-z]+[^su\W]s|people|men|women|children|staff)"
_ZERO = r"\s+(?:(?P<below>below)|above)\s+(?P<zero>zero|freezing|0(?![.,]?\d))\b"
_AND_FRACTION = rf"(?P<more>(?i:{AND_FRACTION}))?"
_PART = rf"(?P<number>(?i:{FRACTION})|{SLASHED})"
# A rate of these is a unit of its own, as "mph" and "Mbps" are.
_SPEED = re.compile(r"(?:\w*meter|mile|\w*bit|\w*byte)/(?:second|hour)")


def _plain(text: str) -> str:
    return " ".join(text.lower().split())


def _period(match: re.Match[str]) -> Period | None:
    groups = match.groupdict()
    if groups.get("periodic"):
        return words.PERIODIC[groups["periodic"].lower()]
    if groups.get("short"):
        return Period(1, SYMBOLS.get(groups["short"], "day"))
    if not groups.get("period"):
        return None
    length = 2 if groups["length"] == "other" else number_value(groups["length"] or "1")
    return Period(length if length > 0 else 1, UNITS[_plain(groups["period"])])


def _amount(match: re.Match[str], kind: QuantityKind, unit: str = "") -> Figure:
    groups = match.groupdict()
    number = (groups.get("number") or "1") + (groups.get("suffix") or "")
    value = number_value(number) + number_value(groups.get("more") or "")
    value += number_value(groups.get("cents") or "") / 100
    if groups.get("zero") == "freezing" and unit != "degC":
        return UNREAD
    if any(map(groups.get, ("minus", "inner_minus", "below"))):
        value = -value
    step, scale = rounding_step(number), scale_of(number)
    is_rough = round(value, 6) != round(value, 9)  # a third, which no decimal gives
    return Figure(kind, value, unit, per=_period(match), step=step, scale=scale, is_rough=is_rough)


def _measure(match: re.Match[str]) -> Figure:
    unit = SYMBOLS.get(match["unit"]) or UNITS.get(_plain(match["unit"]))
    if unit is None:
        return UNREAD
    figure = _amount(match, QuantityKind.MEASURE, unit)
    if figure.per and figure.per.length == 1 and _SPEED.fullmatch(f"{unit}/{figure.per.unit}"):
        return replace(figure, unit=f"{unit}/{figure.per.unit}", per=None)
    return figure


def _share(match: re.Match[str]) -> Figure:
    return Figure(QuantityKind.PERCENT, 100 * number_value(match["number"]), is_rough=True)


def _count(match: re.Match[str]) -> Figure:
    return _amount(match, QuantityKind.COUNT, match.groupdict().get("noun", "").removesuffix("s"))


def _date(match: re.Match[str]) -> Figure:
    year, month, day, weekday = map(match.groupdict().get, Date._fields)
    date = Date(
        int(year) if year else None,
        (words.MONTHS.get(month) or int(month)) if month else None,
        int(day) if day else None,
        words.WEEKDAYS[weekday] if weekday else None,
    )
    return Figure(QuantityKind.DATE, date=date)


def _clock(match: re.Match[str]) -> Figure:
    hour, half = int(match["hour"]), match.groupdict().get("half")
    if half:
        hour = hour % 12 + (12 if half in "pP" else 0)
    return Figure(
        QuantityKind.CLOCK, hour * 60 + int(match["minute"] or 0), "12-hour" if half else ""
    )


def _frequency(match: re.Match[str]) -> Figure:
    times = match.groupdict().get("times") or "once"
    value = words.TIMES.get(times.lower()) or number_value(times)
    return Figure(QuantityKind.FREQUENCY, value, per=_period(match))


# The first pattern that matches wins.
_PATTERNS: list[tuple[str, Callable[[re.Match[str]], Figure]]] = [
    (r"(?P<year>\d{4})-(?P<month>0[1-9]|1[0-2])-(?P<day>[0-3]\d)\b", _date),
    (rf"(?:{_WEEKDAY},?\s+)?{_DAY}\s+(?:of\s+)?{_MONTH}(?:,?\s+{_YEAR})?", _date),
    (rf"(?:{_WEEKDAY},?\s+)?{_MONTH}\s+{_DAY}(?:,?\s+{_YEAR})?", _date),
    (rf"{_MONTH}(?:,?\s+{_YEAR})?", _date),
    (_WEEKDAY, _date),
    (
        r"(?P<hour>1[0-2]|0?\d)(?:[:.](?P<minute>[0-5]\d))?\s?(?P<half>[apAP])(?:[mM]\b|\.[mM]\.?)",
        _clock,
    ),
    (r"(?P<hour>2[0-4]|[01]?\d):(?P<minute>[0-5]\d)(?!:?\d)", _clock),
    (r"(?i:noon|midday)\b", lambda _: Figure(QuantityKind.CLOCK, 12 * 60, "12-hour")),
    (rf"{_MINUS}{_PART}(?:\s+of)?(?:\s+an?)?[\s-](?P<unit>{_UNIT})(?:{_PER})?", _measure),
    (rf"{_PART}(?=\s+of\s+an?\s(?!{any_of(words.SCALES)}))", lambda _: UNREAD),
    (rf"{_PART}(?=\s+(?:of(?!\s+a\s)|the|its|their|all)\b)", _share),
    (rf"{_PART}(?=\s(?:times|cups?|(?:tea|table)spoons?|tb?sp)\b)", _count),
    # Not "a third man" or "three quarters in a row".
    (rf"(?=[A-Za-z]+-|[Tt]wo\sthirds){_PART}(?!-|\s(?:of\sa\s)?{any_of(words.SCALES)})", _share),
    (rf"(?<=by\s){_PART}(?=\s*(?:[,.;]|$))", _share),
    (r"\d{4}[-–/]\d\d(?![\d/-])", lambda _: UNREAD),  # a season, a month or a range
    (r"\d+(?:/\d+|\.\d+\.\d+)[\d/.]*(?<=\d)", lambda m: Figure(QuantityKind.IDENTIFIER, name=m[0])),
    (
        rf"(?P<times>(?i:once|twice)|{NUMBER}(?=\stimes))(?:\stimes)?(?:{_PER}|\s+{_PERIODIC})",
        _frequency,
    ),
    # "Every day" is a frequency, except in "every day except Sunday", where it is a quantifier.
    (
        rf"(?i:every|each)\s+(?!second\s+[a-z]){_PERIOD}(?!,?\s+(?:except|but|including)\b)",
        _frequency,
    ),
    (_PERIODIC, _frequency),
    (
        rf"{_MINUS}(?P<sign>{_SIGN})\s?(?P<inner_minus>[-−])?(?P<number>{NUMBER})"
        rf"(?P<suffix>(?<=\d)\s?(?i:{any_of(words.SUFFIXES)}))?{_END}(?:{_PER})?",
        lambda m: _amount(m, QuantityKind.MONEY, words.CURRENCY_SIGNS[m["sign"]]),
    ),
    (
        rf"{_AMOUNT}[\s-]?(?P<currency>(?i:{any_of(words.CURRENCY_WORDS)}))(?!\w)"
        rf"(?:(?:\sand)?\s(?P<cents>{NUMBER})\scents?\b)?(?:{_PER})?",
        lambda m: _amount(m, QuantityKind.MONEY, words.CURRENCY_WORDS[_plain(m["currency"])]),
    ),
    (
        rf"{_AMOUNT}\s?(?i:{any_of(words.PERCENT)}){_END}(?:{_PER})?",
        lambda m: _amount(m, QuantityKind.PERCENT),
    ),
    (
        rf"{_AMOUNT}[\s-]?(?P<unit>{_UNIT}){_AND_FRACTION}(?:{_PER}|[\s-]old\b|{_ZERO})?",
        _measure,
    ),
    (rf"(?i:an?)\s+(?P<unit>{_UNIT})(?P<more>{AND_FRACTION})", _measure),
    (rf"(?i:an?|another)\s+(?!second|day\s+[a-z])(?P<unit>{_TIME_UNIT})", _measure),
    (rf"{_AMOUNT}\s+(?P<noun>[a-z]+){_PER}", _count),
    (rf"{_YEAR}(?!\s+{_PLURAL}\b)", _date),
    (rf"{_AMOUNT}{_END}(?:{_ZERO})?", _count),
    # A decimal comma, or digits in groups of another size.
    (
        rf"{_MINUS}(?:{_SIGN}\s?)?(?!{NUMERAL})\d+(?:[.,]\d+)+|\d+(?:\.\d+)?[eE][-+]?\d+",
        lambda _: UNREAD,
    ),
]
_READERS = [(re.compile(pattern), read) for pattern, read in _PATTERNS]


def read_figure(text: str, start: int) -> tuple[Figure, int] | None:
    """The figure that begins at `start`, and where it ends."""
    for pattern, read in _READERS:
        if (match := pattern.match(text, start)) and match.end() > start:
            figure = read(match)
            return UNREAD if isnan(figure.value) else figure, match.end()
    return None
