"""The data types that describe a quantity."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from spacy.tokens import Span

from ...logic.natlog.intervals import Interval

APPROXIMATION = 0.1  # how far "about" and "nearly" reach, as a share of the value


class QuantityKind(Enum):
    COUNT = auto()  # the unit is the counted noun, or empty
    MEASURE = auto()  # the unit is pint's name for it
    PERCENT = auto()
    MONEY = auto()  # the unit is the currency
    FREQUENCY = auto()  # times per period
    CLOCK = auto()  # minutes after midnight
    DATE = auto()
    IDENTIFIER = auto()  # "port 443", "version 3.10": the unit is the word before
    UNREAD = auto()  # a figure whose value is not certain, so it relates to no other


AMOUNTS = (QuantityKind.COUNT, QuantityKind.MEASURE, QuantityKind.PERCENT, QuantityKind.MONEY)
MOMENTS = (QuantityKind.DATE, QuantityKind.CLOCK)


class ChangeRole(Enum):
    """What a figure says of a change. The value is the preposition that marks it."""

    START = "from"
    END = "to"
    SIZE = "by"  # also "rose 5%" and "5 kg heavier"


class Bound(Enum):
    EXACTLY = auto()
    AT_LEAST = auto()
    MORE_THAN = auto()
    AT_MOST = auto()
    LESS_THAN = auto()
    UP_TO = auto()  # at most, and every smaller value is allowed too
    ABOUT = auto()
    NEARLY = auto()
    BETWEEN = auto()

    def around(self, core: Interval) -> Interval:
        """The values that this bound allows, given those that its figure names."""
        slack = abs(core.low) * APPROXIMATION
        match self:
            case Bound.AT_LEAST:
                return Interval(core.low, inf)
            case Bound.MORE_THAN:
                return Interval(core.high, inf, low_open=not core.high_open)
            case Bound.AT_MOST | Bound.UP_TO:
                return Interval(-inf, core.high, high_open=core.high_open)
            case Bound.LESS_THAN:
                return Interval(-inf, core.low, high_open=True)
            case Bound.ABOUT:
                return Interval(core.low - slack, core.high + slack)
            case Bound.NEARLY:
                return Interval(core.low - slack, core.high)
        return core


class Date(NamedTuple):
    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None


class Period(NamedTuple):
    length: float
    unit: str


@dataclass(frozen=True, slots=True)
class Figure:
    """A quantity without its bound. `upper` ends a range."""

    kind: QuantityKind
    value: float = 0.0
    unit: str = ""
    upper: float | None = None
    per: Period | None = None
    date: Date | None = None
    name: str = ""  # an identifier as written, since version 3.10 is not 3.1
    step: float = 0.0  # the place of the last digit of a rounded figure such as "2.4 million"
    scale: float = 1.0  # the scale of its last word or suffix, which "2" shares in "2 to 3 million"
    is_rough: bool = False  # a fraction that may be approximate, as "a third" for 33%
    basis: str = ""  # what else it is relative to: "per person", "out of 5", "GMT"


UNREAD = Figure(QuantityKind.UNREAD)


class RoleInChange(NamedTuple):
    """A figure's role in a change, with the verb that governs it.

    `verb` is empty for any known word of change. `start` is the side's figure after "from".
    """

    role: ChangeRole
    verb: str = ""
    is_marked: bool = False  # the preposition is the span's first token
    start: float | None = None


@dataclass(frozen=True, slots=True)
class Quantity:
    """A figure in a sentence. `span` has its bound, number and unit; `bound` is None if it is bare.

    `series` has all the figures of the list that it stands in, as in "61, 63 and 66 seconds".
    """

    span: Span
    figure: Figure
    bound: Bound | None
    change: RoleInChange | None = None
    series: tuple[Figure, ...] = ()

    @property
    def role(self) -> ChangeRole | None:
        return self.change.role if self.change else None

    @property
    def unmarked(self) -> "Quantity":
        """The quantity without the "from", "to" or "by" that gives its role."""
        if not (self.change and self.change.is_marked):
            return self
        return replace(self, span=self.span[1:], change=self.change._replace(is_marked=False))

    @property
    def unit_of_measure(self) -> str:
        """A measure's unit, or "". It tells "5 mWh" from "5 MWh", which differ only in case."""
        return self.figure.unit if self.kind is QuantityKind.MEASURE else ""

    @property
    def tokens(self) -> range:
        return range(self.span.start, self.span.end)

    @property
    def kind(self) -> QuantityKind:
        return self.figure.kind

    @property
    def text(self) -> str:
        text = " ".join(self.span.text.split())
        # The tokenizer takes the full stop after "5 g" for an abbreviation's.
        return text if text.endswith(".m.") else text.removesuffix(".")
