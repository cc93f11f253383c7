"""What a quantity is, once it has been read."""

from dataclasses import dataclass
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


class Bound(Enum):
    EXACTLY = auto()
    AT_LEAST = auto()
    MORE_THAN = auto()
    AT_MOST = auto()
    LESS_THAN = auto()
    UP_TO = auto()  # at most, and every smaller value is on offer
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


@dataclass(frozen=True, slots=True)
class Quantity:
    """`span` has the bound, the number and the unit. `bound` is None for a bare figure."""

    span: Span
    figure: Figure
    bound: Bound | None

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
