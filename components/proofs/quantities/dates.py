"""Dates as intervals, including those that leave out the year or the day."""

from ...english.quantities.quantity import Bound, Date
from ...logic.natlog.intervals import Interval, relate
from ...logic.natlog.relations import ALT, EQ, FWD, IND, REV, Relation, join

# Only order matters, so every month gets the same room.
_MONTH = 31
_YEAR = 12 * _MONTH


def days(date: Date) -> Interval:
    start = (date.year or 0) * _YEAR + ((date.month or 1) - 1) * _MONTH + (date.day or 1) - 1
    return Interval(
        start, start + (1 if date.day else _MONTH if date.month else _YEAR), False, True
    )


def relate_dates(x: Date, x_bound: Bound, y: Date, y_bound: Bound) -> Relation | None:
    """A date with no year is taken to lie in the other's year."""
    plain = x_bound is y_bound is Bound.EXACTLY
    if x.weekday is not None and y.weekday is not None and not (x.month and y.month):
        if x.weekday != y.weekday:
            return ALT if plain else None
        return (FWD if x.month else REV if y.month else EQ) if x_bound is y_bound else None
    if not (x.year and y.year) and not (x.month and y.month):
        return None
    year = x.year or y.year
    relation = relate(
        x_bound.around(days(x._replace(year=x.year or year))),
        y_bound.around(days(y._replace(year=y.year or year))),
    )
    if relation not in (EQ, FWD, REV) or bool(x.year) == bool(y.year):
        return relation
    return join(relation, FWD if x.year else REV) if plain or x.year else IND
