"""The filters of a page of results. They need no script, and combine."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

ALL = "all"


class Facet(NamedTuple):
    """Rows carry one of `names`' keys in the attribute data-`key`."""

    key: str
    title: str
    names: Mapping[str, str]


class Filters:
    def __init__(self, facets: Sequence[Facet], rows: Counter[tuple[str | None, ...]]) -> None:
        """`rows` counts each combination of values. None is a facet that a row lacks."""
        self.facets = facets
        self.total = rows.total()
        # How many rows each combination of choices shows.
        self.shown: Counter[tuple[str, ...]] = Counter()
        for values, count in rows.items():
            for choices in product(*((ALL,) if x is None else (ALL, x) for x in values)):
                self.shown[choices] += count

    def choices(self, facet: Facet) -> Iterator[tuple[str, str, int]]:
        """Each value that some row has, with its name and its count."""
        for value, name in facet.names.items():
            if count := self.shown[tuple(value if x is facet else ALL for x in self.facets)]:
                yield value, name, count
