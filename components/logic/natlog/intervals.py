"""Intervals of numbers, and the natural-logic relation between two of them."""

from dataclasses import dataclass
from math import ceil, floor, inf, isfinite
from typing import Self

from .relations import ALT, COV, EQ, FWD, IND, NEG, REV, Relation

# A value and a nudge: -1 is just below the value, 1 just above. Tuples then order the ends.
End = tuple[float, int]


def _tidy(value: float) -> float:
    """Drop the error of float arithmetic, so that 0.1 * 3 equals 0.3."""
    return float(f"{value:.14g}")


@dataclass(frozen=True, slots=True)
class Interval:
    low: float = -inf
    high: float = inf
    low_open: bool = False
    high_open: bool = False

    @classmethod
    def point(cls, value: float) -> Self:
        return cls(value, value)

    @property
    def is_point(self) -> bool:
        return self.low == self.high

    @property
    def first(self) -> End:
        return _tidy(self.low), int(self.low_open and isfinite(self.low))

    @property
    def last(self) -> End:
        return _tidy(self.high), -int(self.high_open and isfinite(self.high))

    def scaled(self, factor: float, offset: float = 0.0) -> Self:
        """The same quantity in another unit. `factor` is positive."""
        low, high = self.low * factor + offset, self.high * factor + offset
        return type(self)(low, high, self.low_open, self.high_open)

    def whole(self) -> Self:
        """Widen each integer n inside to [n, n + 1), so that "over 3" equals "at least 4"."""
        low, high = self.low, self.high
        if isfinite(low):
            low = floor(low) + 1 if self.low_open else ceil(low)
        if isfinite(high):
            high = ceil(high) if self.high_open else floor(high) + 1
        return type(self)(low, high, high_open=True)


def relate(x: Interval, y: Interval) -> Relation:
    """The relation of "the value is in x" to "the value is in y", over the real numbers."""
    inside = y.first <= x.first and x.last <= y.last
    around = x.first <= y.first and y.last <= x.last
    if inside or around:
        return EQ if inside and around else FWD if inside else REV
    lower, upper = (x, y) if x.first < y.first else (y, x)
    value, nudge = lower.last
    exhaustive = lower.low == -inf and upper.high == inf and upper.first <= (value, nudge + 1)
    if lower.last < upper.first:
        return NEG if exhaustive else ALT
    return COV if exhaustive else IND
