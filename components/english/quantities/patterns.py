"""Patterns for figures: a number with its unit, a date, a time of day or a frequency."""

import re
from collections.abc import Callable

from . import quantity_words as words
from .numbers import NUMBER, number_value, rounding_step
from .quantity import Date, Figure, Period, QuantityKind
from .quantity_words import any_of

_END = r"(?![^\W_]|(?<=0)['’]s)"
_TIME_UNIT = rf"(?i:{any_of(words.TIME_UNITS)}){_END}"
_UNIT = rf"(?:(?i:{any_of(words.UNITS)})|(?!(?<=\d0)s){any_of(words.SYMBOLS)}){_END}"
_MONTH = rf"(?P<month>{any_of(words.MONTHS)})\b(?:\.(?=\s\d))?"
_DAY = r"(?P<day>[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?(?!\w|[.,:]\d)"
_YEAR = r"(?P<year>1[5-9]\d\d|2[01]\d\d)(?!\w|[.,]\d|['’]s)"
_WEEKDAY = rf"(?P<weekday>{any_of(words.WEEKDAYS)})\b"
_SIGN = any_of(words.CURRENCY_SIGNS)
_PERIODIC = rf"(?P<periodic>(?i:{any_of(words.PERIODIC)}))\b"
_PERIOD = rf"(?:(?P<length>{NUMBER})\s+)?(?P<period>{_TIME_UNIT})"
_PER = rf"(?:\s+(?:per|an?|each|every)\s+|\s?/\s?){_PERIOD}"
_AMOUNT = rf"(?P<minus>[-−](?=\d))?(?P<number>{NUMBER})"
_RANGE = rf"(?:(?:\s?[-–]\s?|\sto\s)(?P<upper>{NUMBER}))?"
_SHARE = rf"(?i:(?:(?P<parts>a|one|two|three|four)[\s-])?(?P<share>{any_of(words.FRACTIONS)})s?)\b"


def _plain(text: str) -> str:
    return " ".join(text.lower().split())


def _unit(text: str) -> str:
    return words.SYMBOLS.get(text) or words.UNITS[_plain(text)]


def _period(match: re.Match[str]) -> Period | None:
    groups = match.groupdict()
    if groups.get("periodic"):
        return words.PERIODIC[groups["periodic"].lower()]
    if not groups.get("period"):
        return None
    return Period(number_value(groups["length"] or "1") or 1, _unit(groups["period"]))


def _amount(match: re.Match[str], kind: QuantityKind, unit: str = "", scale: float = 1) -> Figure:
    groups = match.groupdict()
    value = number_value(groups["number"]) * scale * (-1 if groups.get("minus") else 1)
    upper = number_value(groups["upper"]) * scale if groups.get("upper") else None
    step = rounding_step(groups["number"], value)
    return Figure(kind, value, unit, upper, _period(match), step=step)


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


def _share(match: re.Match[str]) -> float:
    return (number_value(match["parts"] or "") or 1) / words.FRACTIONS[match["share"].lower()]


def _signed_money(match: re.Match[str]) -> Figure:
    scale = words.MONEY_SCALES[match["scale"].lower()] if match["scale"] else 1
    return _amount(match, QuantityKind.MONEY, words.CURRENCY_SIGNS[match["sign"]], scale)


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
    (r"\d+(?:/\d+|\.\d+\.\d+)[\d/.]*(?<=\d)", lambda m: Figure(QuantityKind.IDENTIFIER, name=m[0])),
    (
        rf"(?P<times>(?i:once|twice)|{NUMBER}(?=\stimes))(?:\stimes)?(?:{_PER}|\s+{_PERIODIC})",
        _frequency,
    ),
    # "Every day" stays a quantifier, as in "every day except Sunday".
    (rf"(?i:every|each)\s+(?!day\b|second\b){_PERIOD}", _frequency),
    (_PERIODIC, _frequency),
    (
        rf"(?P<sign>{_SIGN})\s?{_AMOUNT}(?P<scale>(?i:{any_of(words.MONEY_SCALES)}))?{_END}(?:{_PER})?",
        _signed_money,
    ),
    (
        rf"{_AMOUNT}\s?(?P<currency>(?i:{any_of(words.CURRENCY_WORDS)}))\b(?:{_PER})?",
        lambda m: _amount(m, QuantityKind.MONEY, words.CURRENCY_WORDS[_plain(m["currency"])]),
    ),
    (
        rf"{_AMOUNT}{_RANGE}\s?(?i:{any_of(words.PERCENT)}){_END}(?:{_PER})?",
        lambda m: _amount(m, QuantityKind.PERCENT),
    ),
    (
        rf"{_AMOUNT}{_RANGE}[\s-]?(?P<unit>{_UNIT})(?:{_PER}|[\s-]old\b)?",
        lambda m: _amount(m, QuantityKind.MEASURE, _unit(m["unit"])),
    ),
    (
        rf"{_SHARE}\s+(?:of\s+)?an?\s+(?P<unit>{_UNIT})",
        lambda m: Figure(QuantityKind.MEASURE, _share(m), _unit(m["unit"])),
    ),
    (
        rf"{_SHARE}(?=\s+(?:of|the|its|their|all)\b)",
        lambda m: Figure(QuantityKind.PERCENT, 100 * _share(m)),
    ),
    (
        rf"(?i:an?|another)\s+(?!second|day\s+[a-z])(?P<unit>{_TIME_UNIT})(?P<half>\sand\sa\shalf)?",
        lambda m: Figure(QuantityKind.MEASURE, 1.5 if m["half"] else 1, _unit(m["unit"])),
    ),
    (
        rf"{_AMOUNT}\s+(?P<noun>[a-z]+){_PER}",
        lambda m: _amount(m, QuantityKind.COUNT, m["noun"].removesuffix("s")),
    ),
    (rf"{_YEAR}(?!\s+[a-z]+[^su\W]s\b|\s+(?:people|men|women|children|staff)\b)", _date),
    (rf"{_AMOUNT}{_RANGE}{_END}", lambda m: _amount(m, QuantityKind.COUNT)),
]
_READERS = [(re.compile(pattern), read) for pattern, read in _PATTERNS]


def read_figure(text: str, start: int) -> tuple[Figure, int] | None:
    """The figure that begins at `start`, and where it ends."""
    for pattern, read in _READERS:
        if match := pattern.match(text, start):
            return read(match), match.end()
    return None
