"""Unit conversion. pint is slow to start, so it is loaded only when two units differ."""

from functools import cache
from math import isclose
from typing import Any, NamedTuple

from ...english.quantities.unit_words import CUSTOMARY, OWN_UNITS


class Conversion(NamedTuple):
    factor: float
    offset: float = 0.0

    def __call__(self, value: float) -> float:
        return value * self.factor + self.offset

    @property
    def crosses_systems(self) -> bool:
        """Whether neither unit is a whole number of the other, as with miles and kilometres."""
        return not any(isclose(f, round(f)) for f in (self.factor, 1 / self.factor))


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()


@cache
def conversions(source: str, target: str) -> tuple[Conversion, ...]:
    """The ways to convert between two units, the customary one first. Empty if there is none."""
    if source == target:
        return (Conversion(1.0),)
    if source in OWN_UNITS or target in OWN_UNITS:
        return ()
    registry = _registry()
    # pint's "decade" is a ratio of ten.
    source, target = ("decayear" if unit == "decade" else unit for unit in (source, target))
    # Roots, not dimensions: to pint, bytes and mg/kg are both dimensionless.
    if registry.get_root_units(source)[1] != registry.get_root_units(target)[1]:
        return ()
    zero, one = (registry.Quantity(value, source).to(target).magnitude for value in (0.0, 1.0))
    standard = Conversion(float(f"{one - zero:.12g}") if zero else one, float(f"{zero:.12g}"))
    if (source, target) in CUSTOMARY:
        return Conversion(CUSTOMARY[source, target]), standard
    if (target, source) in CUSTOMARY:
        return Conversion(1 / CUSTOMARY[target, source]), standard
    return (standard,)
