"""The exact relation between two quantities, with the working."""

from dataclasses import replace
from math import isclose

from ...english.quantities.quantity import Bound, ChangeRole, Date, Figure, Quantity, QuantityKind
from ...logic.natlog.intervals import Interval, relate
from ...logic.natlog.relations import ALT, CONVERSE, COV, EQ, FWD, IND, NEG, REV, Relation, join
from .conversion import Conversion, conversions
from .standing_aside import NEARNESS, is_uncertain

# Only the order of dates matters, so every month counts as 31 days.
_MONTH = 31
_YEAR = 12 * _MONTH


def days(date: Date) -> Interval:
    start = (date.year or 0) * _YEAR + ((date.month or 1) - 1) * _MONTH + (date.day or 1) - 1
    return Interval(
        start, start + (1 if date.day else _MONTH if date.month else _YEAR), False, True
    )


def relate_dates(x: Date, x_bound: Bound, y: Date, y_bound: Bound) -> Relation | None:
    """The relation between two bounded dates. A date with no year takes the other's year."""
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


_WORDING = {
    EQ: "equals",
    FWD: "lies within",
    REV: "is wider than",
    NEG: "is the opposite of",
    ALT: "excludes",
    COV: "overlaps",
    IND: "neither implies nor excludes",
}
_OFFERING = frozenset({"may", "can", "allow", "permit", "entitle", "support", "hold", "accept"})
_ROUNDING = 0.01  # 5 km and 3.1 miles are one distance
_NAMES = (QuantityKind.DATE, QuantityKind.IDENTIFIER, QuantityKind.UNREAD)
_ROLES = {
    ChangeRole.START: "where a change starts",
    ChangeRole.END: "where a change ends",
    ChangeRole.SIZE: "the size of a change",
}


def relate_quantities(x: Quantity, y: Quantity) -> tuple[Relation, str] | None:
    """The relation of "the value is in x" to "the value is in y", with its working. None if unsure.

    A bare figure is exact. It is for the caller to know that both describe the same thing.
    """
    if x.kind is not y.kind:
        return None
    if x.role and y.role and x.role is not y.role:
        working = f"“{x.text}” is {_ROLES[x.role]}, and “{y.text}” is {_ROLES[y.role]}"
        return (IND, working) if mistakes_role(x, y) else None
    relation, conversion = None, ""
    is_difference = x.role is y.role is ChangeRole.SIZE
    if x.figure.date and y.figure.date:
        relation = relate_dates(x.figure.date, _bound(x), y.figure.date, _bound(y))
    elif x.kind is QuantityKind.IDENTIFIER:
        relation = _relate_identifiers(x.figure, y.figure)
    elif convert := conversion_between(x.figure, y.figure, is_difference=is_difference):
        relation = _relate_amounts(x, y, convert)
        if relation is None or is_uncertain(x, y, relation, convert):
            return None
        conversion = _converted(x.figure, y.figure, convert) if relation is not EQ else ""
    if relation is None or (relation is not EQ and not _holds_of_series(x, y)):
        return None
    return relation, f"“{x.text}”{conversion} {_WORDING[relation]} “{y.text}”"


def mistakes_role(x: Quantity, y: Quantity) -> bool:
    """Whether y would follow from x but for its role, as "fell by 4%" from "fell to 4%"."""
    if not (x.change and y.change) or x.role is y.role or x.change.verb != y.change.verb:
        return False
    related = relate_quantities(replace(x, change=None), replace(y, change=None))
    if related is None or x.change.start is None:
        return related is not None and related[0] in (EQ, FWD)
    # What falls from 8 to 4 does fall by 4.
    return related[0] is EQ and x.change.start not in (0, 2 * x.figure.value)


def _holds_of_series(x: Quantity, y: Quantity) -> bool:
    """If only one quantity is in a list, whether it is x and all of that list's figures imply y.

    It is not known which of them the lone figure stands for.
    """
    if bool(x.series) == bool(y.series):
        return True
    each = (relate_quantities(replace(x, figure=figure, series=()), y) for figure in x.series)
    return bool(x.series) and all(related and related[0] in (EQ, FWD) for related in each)


def _relate_identifiers(x: Figure, y: Figure) -> Relation | None:
    if x.name == y.name:
        return EQ
    if x.unit != y.unit or "/" in x.name + y.name:  # 1/2 is 2/4, and 3/4/31 may be 04/03/2031
        return None
    if f"{x.name}.".startswith(f"{y.name}."):
        return FWD
    return REV if f"{y.name}.".startswith(f"{x.name}.") else ALT


def conversion_between(x: Figure, y: Figure, *, is_difference: bool = False) -> Conversion | None:
    """The conversion from x's unit and period to y's, preferring one that makes the two equal.

    A difference of temperature has no zero to move: 10 °C warmer is 18 °F warmer.
    """
    if x.kind is not y.kind or x.kind in _NAMES:
        return None
    if x.kind is QuantityKind.MEASURE:
        options = conversions(x.unit, y.unit)
        if is_difference:
            options = tuple(Conversion(option.factor) for option in options)
    else:
        comparable = x.unit == y.unit or not x.unit or not y.unit or x.value == y.value
        if x.kind is QuantityKind.MONEY:
            comparable = x.unit == y.unit
        options = (Conversion(1.0),) if comparable else ()
    if x.per and y.per:
        options = tuple(
            Conversion(option.factor * period.factor * y.per.length / x.per.length)
            for option in options
            for period in conversions(y.per.unit, x.per.unit)
        )
    for option in options:
        # Across systems of units nobody writes every digit.
        tolerance = _ROUNDING if option.crosses_systems else 1e-13
        if y.value and isclose(option(x.value), y.value, rel_tol=tolerance):
            return option._replace(offset=option.offset + y.value - option(x.value))
    return options[-1] if options else None


def _bound(quantity: Quantity) -> Bound:
    return quantity.bound or Bound.EXACTLY


def _values(quantity: Quantity, convert: Conversion) -> Interval:
    figure = quantity.figure
    low, high = sorted((figure.value, figure.value if figure.upper is None else figure.upper))
    return _bound(quantity).around(Interval(low, high)).scaled(*convert)


def _relate_amounts(x: Quantity, y: Quantity, convert: Conversion) -> Relation | None:
    first, second = _values(x, convert), _values(y, Conversion(1.0))
    if x.kind is QuantityKind.CLOCK and x.figure.unit != y.figure.unit:
        unmarked = y.figure if x.figure.unit else x.figure
        if abs(x.figure.value - y.figure.value) == 12 * 60 and unmarked.value < 13 * 60:
            return None  # "6:30" may be in the evening
    if (
        x.kind is QuantityKind.COUNT
        and not x.figure.per
        and _is_whole(x.figure)
        and _is_whole(y.figure)
    ):
        relation = relate(first.whole(), second.whole())
    else:
        relation = relate(first, second)
    if relation is ALT and first.is_point and second.is_point:
        gap = abs(first.low - second.low)
        if x.figure.step != y.figure.step and gap < max(x.figure.step, y.figure.step) / 2:
            if gap > abs(second.low) * NEARNESS:
                return None  # few would give 1.4 million as 1 million
            relation = FWD if y.figure.step > x.figure.step else REV
    if Bound.UP_TO in (x.bound, y.bound) and relation in (FWD, REV):
        # Permission to take up to 10 is permission to take 5. Elsewhere "up to" names the limit
        # itself.
        if any(token.lemma_.lower() in _OFFERING for token in x.span.sent):
            relation = CONVERSE[relation]
        elif first.low == second.low:
            relation = IND
    if bool(x.figure.per) != bool(y.figure.per):
        stated = FWD if x.figure.per else REV
        return stated if relation in (EQ, stated) else None
    return relation


def _is_whole(figure: Figure) -> bool:
    return bool(figure.unit) and float(figure.value).is_integer()


def _converted(x: Figure, y: Figure, convert: Conversion) -> str:
    """x in y's unit, as a bracketed note for the working. Empty if no conversion is needed."""
    if convert.factor == 1:
        return ""
    value = convert(x.value)
    unit = "time" if y.kind is QuantityKind.FREQUENCY else y.unit or "%"
    plural = "s" if value != 1 and unit.islower() and unit.isalpha() else ""
    length = f"{_show(y.per.length)} " if y.per and y.per.length != 1 else ""
    per = f" per {length}{y.per.unit}{'s' if length else ''}" if y.per else ""
    name = {"foots": "feet", "inchs": "inches", "centurys": "centuries"}.get(unit + plural)
    return f" ({_show(value)} {name or unit + plural}{per})"


def _show(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1e5 else f"{value:,.6g}"
