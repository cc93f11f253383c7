"""Timestamps in words, and the date beside each "yesterday" whose day of speaking is stated."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..text.dates import (
    Day,
    has_relative_date,
    stated_day,
    with_dates_added,
    with_timestamps_said,
)
from .statements import Statement

_TODAY = re.compile(
    r"\b(?:today(?:['’]s date)?|current (?:date|day|time)(?: and time)?|now)(?: is\b|:)(.{5,50})",
    re.IGNORECASE,
)
# A line that dates a note or a message itself, and not an event that it tells of.
_DATELINE = re.compile(r"(?:date|dated|sent|created|posted|published|timestamp)\b.{0,50}", re.I)
_LABEL_CHARACTERS = 70


def dated(statements: Sequence[Statement]) -> tuple[list[Statement], Day | None]:
    """The statements with timestamps and relative dates spelled out, and the source's "today"."""
    statements = [replace(s, said=with_timestamps_said(s.said, weekday=True)) for s in statements]
    todays = (_TODAY.search(each.lead + each.text) for each in statements)
    days = {day for match in todays if match and (day := stated_day(match[1]))}
    # If several days are called today, as in a long log, each holds only for what follows it.
    today = next(iter(days)) if len(days) == 1 else None
    datelines: dict[tuple[int, str], Day] = {}
    for number, each in enumerate(statements):
        line = (each.field.removeprefix(f"{each.name}, ") + ": ") * bool(each.field) + each.text
        is_dateline = _TODAY.search(line) or _DATELINE.fullmatch(line)
        if is_dateline and (day := stated_day(line)):
            datelines[each.passage, each.name] = day
        if has_relative_date(each.text) and not _TODAY.search(line):
            day = _labelled(each, statements) or datelines.get((each.passage, each.name), today)
            statements[number] = (
                replace(each, said=with_dates_added(each.said, day)) if day else each
            )
    return statements, today


def _labelled(statement: Statement, statements: Sequence[Statement]) -> Day | None:
    """The date in its label, as in "Note of 20 August 2030: …", or in a heading above it."""
    opening, colon, _ = statement.text.partition(": ")
    above = (statements[number].text for number in reversed(statement.scope))
    labels = [opening * bool(colon), statement.field, *above]
    days = (stated_day(label) for label in labels if len(label) <= _LABEL_CHARACTERS)
    return next(filter(None, days), None)
