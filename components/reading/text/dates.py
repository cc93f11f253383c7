"""Dates in words: ISO timestamps, and "yesterday" where the day of speaking is stated."""

import re
from datetime import date, datetime
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from ...english.quantities.quantity_words import MONTHS, SMALL_NUMBERS, WEEKDAYS
from ...english.quantities.scanning import scan_figures
from .traced import Traced

# The `calendar` module's names are not used, because they follow the locale.
_MONTHS, _WEEKDAYS = list(MONTHS), list(WEEKDAYS)
_ISO = re.compile(
    r"(?<![\w/.=-])\d{4}-\d\d-\d\d(?P<time>[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?"
    r"(?![\w/-]|[.:]\w)"
)
_DAYS = {
    **{"the day before yesterday": -2, "yesterday": -1, "last night": -1},
    **{"today": 0, "tonight": 0, "tomorrow": 1, "the day after tomorrow": 2},
}
_STEPS = {"last": -1, "this": 0, "next": 1}
_RELATIVE = re.compile(
    rf"\b(?:(?P<day>{'|'.join(_DAYS)})|(?<!the )(?P<step>{'|'.join(_STEPS)}) (?P<span>month|year)"
    rf"|(?<![\w.,-])(?P<count>\d{{1,3}}|an?|{'|'.join(SMALL_NUMBERS)})"
    r" (?P<unit>day|week|month|year)s? ago)\b(?!['’]s)",
    re.IGNORECASE,
)
_A_MONDAY = date(2024, 1, 1)


class Day(NamedTuple):
    """A day. If `is_dated` is false, only the weekday of `on` is known."""

    on: date
    is_dated: bool = True


def with_timestamps_said(text: Traced, weekday: bool) -> Traced:
    """Spell out ISO timestamps: "2031-03-14T15:30:00Z" as "14 March 2031 at 3:30 pm (UTC)"."""

    def said(match: re.Match[str]) -> Traced | str:
        try:
            moment = datetime.fromisoformat(match[0])
        except ValueError:
            return text[match.start() : match.end()]
        words = _day_words(moment, weekday)
        if match["time"]:
            words += f" at {clock_words(moment.hour, moment.minute)}"
            words += f" and {moment.second} seconds" * bool(moment.second)
        return f"{words} ({re.sub(r':00$', '', zone)})" if (zone := moment.tzname()) else words

    return text.sub(_ISO, said)


def clock_words(hour: int, minute: int) -> str:
    return f"{(hour - 1) % 12 + 1}{f':{minute:02}' * bool(minute)} {'am' if hour < 12 else 'pm'}"


def stated_day(text: str) -> Day | None:
    """The one whole date, or the one weekday, that the text names."""
    found = [each.figure.date for each in scan_figures(text) if each.figure.date]
    if len(found) != 1:
        return None
    ((year, month, day, weekday),) = found
    if year and month and day:
        try:
            return Day(date(year, month, day))
        except ValueError:
            return None
    if weekday is None or month:
        return None
    return Day(_A_MONDAY + relativedelta(weekday=weekday), is_dated=False)


def has_relative_date(text: str) -> bool:
    return bool(_RELATIVE.search(text))


def with_dates_added(text: Traced, today: Day) -> Traced:
    """Add the date after each relative one: "yesterday" becomes "yesterday (11 May 2030)"."""
    found = ((match.span(), _resolved(match, today)) for match in _RELATIVE.finditer(text.text))
    return text.replaced(
        (end, end, Traced.added(f" ({words})", text.extent(start, end)))
        for (start, end), words in found
        if words
    )


def with_dates_instead(text: Traced, today: Day) -> Traced:
    """Replace each relative date: "yesterday" becomes "on 11 May 2030"."""
    found = ((match, _resolved(match, today)) for match in _RELATIVE.finditer(text.text))
    return text.replaced(
        (*match.span(), f"{'on' if _shift(match)[0] in ('day', 'week') else 'in'} {words}")
        for match, words in found
        if words
    )


def _shift(match: re.Match[str]) -> tuple[str, int]:
    if match["day"]:
        return "day", _DAYS[match["day"].lower()]
    if match["step"]:
        return match["span"].lower(), _STEPS[match["step"].lower()]
    count = match["count"].lower()
    return match["unit"].lower(), -(
        int(count) if count.isdecimal() else SMALL_NUMBERS.get(count, 1)
    )


def _resolved(match: re.Match[str], today: Day) -> str | None:
    unit, count = _shift(match)
    try:
        then = today.on + relativedelta(**{f"{unit}s": count})
    except (OverflowError, ValueError):
        return None
    if not today.is_dated:
        return _WEEKDAYS[then.weekday()] if unit == "day" else None
    if unit in ("day", "week"):
        return _day_words(then, weekday=False)
    return f"{_MONTHS[then.month - 1]} {then.year}" if unit == "month" else str(then.year)


def _day_words(day: date, weekday: bool) -> str:
    return (
        f"{f'{_WEEKDAYS[day.weekday()]} ' * weekday}{day.day} {_MONTHS[day.month - 1]} {day.year}"
    )
