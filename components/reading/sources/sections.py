"""A source's sections, and which of them a text names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from ..terms import content_terms
from .statements import Statement

_TITLE_WORDS = 4


class Sections:
    """An index of a source's titles, and of the statements under each.

    A title is a statement in the scope of others. Siblings are titles that have the same scope.
    """

    def __init__(self, statements: Sequence[Statement]) -> None:
        self._statements = statements
        self._under: dict[int, list[int]] = defaultdict(list)
        for number, statement in enumerate(statements):
            for title in statement.scope:
                self._under[title].append(number)
        self._terms = {title: content_terms(statements[title].text) for title in self._under}
        self._families: dict[tuple[int, ...], list[int]] = defaultdict(list)
        for title in self._under:
            self._families[statements[title].scope].append(title)
        # Headings are read with the statements under them, and never alone.
        self.headings = [title for title in self._under if statements[title].is_heading]
        short = {title for title in self._under if _is_short(statements[title])}
        names = {statement.name for statement in statements}
        self.title_terms = set[str]().union(
            *map(self._terms.__getitem__, short), *map(content_terms, names)
        )
        # Each statement's section: a passage, what stands under one title, a record or a cell.
        numbers: dict[object, int] = {}
        keys = ((s.passage, s.name, *filter(short.__contains__, s.scope)) for s in statements)
        self.numbers = [numbers.setdefault(key, len(numbers)) for key in keys]

    def subjects(self, context: str, claim: str) -> list[str]:
        """The titles that the context names and the claim does not, if neither names a sibling."""
        around, own = content_terms(context), content_terms(claim)
        titles = (
            self._statements[title].text.rstrip(":")
            for title, terms in self._terms.items()
            if terms and terms <= around and not terms <= own
            for others in [[other - terms for _, other in self._siblings(title) if other != terms]]
            if others and all(map((around | own).isdisjoint, others))
        )
        return list(dict.fromkeys(titles))

    def of_rivals(self, claim: str) -> list[int]:
        """The statements under the siblings of a title that the claim names.

        For a claim about the "Standard plan", those are the ones under "Enterprise plan".
        """
        own = content_terms(claim)
        rivals = {
            sibling
            for title, terms in self._terms.items()
            if len(terms & own) > 1
            for sibling, other in self._siblings(title)
            if terms & other & own and own >= terms - other != set() and other - terms
            if own.isdisjoint(other - terms)
        }
        return [number for rival in rivals for number in (rival, *self._under[rival])]

    def of_other_rows(self, claim: str) -> list[int]:
        """The cells that have a claim's value in its column, but in a row that it does not name.

        For "Team has 50 seats", where the table gives Team 15, that is the 50 of "Business".
        """
        own, found = content_terms(claim), []
        for (_, column), cells in self._columns.items():
            if column and column <= own:
                named = [value for _, row, value in cells if row and row <= own]
                if named and not any(value <= own for value in named):
                    found += [n for n, row, value in cells if value <= own and not row <= own]
        return found

    @cached_property
    def _columns(self) -> dict[tuple[int, frozenset[str]], list[tuple[int, set[str], set[str]]]]:
        """By passage and column name: each cell with a figure, with its row's terms and its own."""
        columns = defaultdict(list)
        for number, each in enumerate(self._statements):
            row, _, column = each.name.rpartition(", ")
            if row and each.name == each.field and each.text[:2].strip("$€£")[:1].isdigit():
                cell = number, content_terms(row), content_terms(each.text)
                columns[each.passage, frozenset(content_terms(column))].append(cell)
        return columns

    def _siblings(self, title: int) -> Iterator[tuple[int, set[str]]]:
        family = self._families[self._statements[title].scope]
        return ((other, self._terms[other]) for other in family if other != title)


def _is_short(title: Statement) -> bool:
    return title.is_heading or (title.text.count(" ") < _TITLE_WORDS and title.text[-1] != "?")
