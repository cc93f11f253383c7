"""The exact relation between two quantities, with the working."""

from math import isclose

from ...logic.natlog.intervals import Interval, relate
from ...logic.natlog.relations import ALT, CONVERSE, COV, EQ, FWD, IND, NEG, REV, Relation
from .conversion import Conversion, conversions
from .dates import relate_dates
from .numbers import show
from .quantity import Bound, Figure, Quantity, QuantityKind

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


def relate_quantities(x: Quantity, y: Quantity) -> tuple[Relation, str] | None:
    """How "the value is in x" lies to "the value is in y", or None if they cannot be compared.

    A bare figure is exact. It is for the caller to know that both describe the same thing.
    """
    if x.kind is not y.kind:
        return None
    relation, conversion = None, ""
    if x.figure.date and y.figure.date:
        relation = relate_dates(x.figure.date, _bound(x), y.figure.date, _bound(y))
    elif x.kind is QuantityKind.IDENTIFIER:
        if x.figure.unit == y.figure.unit and x.figure.name != y.figure.name:
            finer = f"{x.figure.name}.".startswith(f"{y.figure.name}.")
            coarser = f"{y.figure.name}.".startswith(f"{x.figure.name}.")
            relation = FWD if finer else REV if coarser else ALT
        elif x.figure.name == y.figure.name:
            relation = EQ
    elif convert := conversion_between(x.figure, y.figure):
        relation = _relate_amounts(x, y, convert)
        conversion = _converted(x.figure, y.figure, convert) if relation is not EQ else ""
    if relation is None:
        return None
    return relation, f"“{x.text}”{conversion} {_WORDING[relation]} “{y.text}”"


def conversion_between(x: Figure, y: Figure) -> Conversion | None:
    """From x's unit and period to y's. Where customs differ, the one that makes them equal."""
    if x.kind is not y.kind or x.kind in (QuantityKind.DATE, QuantityKind.IDENTIFIER):
        return None
    if x.kind is QuantityKind.MEASURE:
        options = conversions(x.unit, y.unit)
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
        whole = any(isclose(f, round(f)) for f in (option.factor, 1 / option.factor))
        if y.value and isclose(option(x.value), y.value, rel_tol=1e-13 if whole else _ROUNDING):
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
            relation = FWD if y.figure.step > x.figure.step else REV
    if Bound.UP_TO in (x.bound, y.bound) and relation in (FWD, REV):
        # Leave to take up to 10 is leave to take 5. Elsewhere "up to" names the limit itself.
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
    """x's number in y's terms, where they differ."""
    if convert.factor == 1:
        return ""
    value = convert(x.value)
    unit = "time" if y.kind is QuantityKind.FREQUENCY else y.unit or "%"
    plural = "s" if value != 1 and unit.islower() and unit.isalpha() else ""
    length = f"{show(y.per.length)} " if y.per and y.per.length != 1 else ""
    per = f" per {length}{y.per.unit}{'s' if length else ''}" if y.per else ""
    name = {"foots": "feet", "inchs": "inches", "centurys": "centuries"}.get(unit + plural)
    return f" ({show(value)} {name or unit + plural}{per})"
