"""The file that an audit was made of, as far as a review knows it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from .. import InputError
from ..files.audit_reading import AuditReading
from ..files.columns import excerpt, find_column
from ..files.label_names import label_key, label_names, label_spellings
from ..files.pair_file import Row, read_pairs
from ..files.relabelling.in_place import relabelled
from ..logic.labels import Gold


class AuditedFile:
    """`audited` are the audit's rows. They stand in for the file's own where `reading` has none."""

    def __init__(self, audited: Sequence[Row], reading: AuditReading) -> None:
        self.path = reading.file
        self.audited = {row.number: row for row in audited}
        columns = list({column: None for row in audited for column in row.meta})
        self.label_column = find_column(columns, "label", reading.options.label_column, "the audit")
        self._options = replace(reading.options, label_column=self.label_column)
        self._check_label_column()
        cells = ((row.label, self.given_cell(row.number)) for row in audited if row.label)
        self.spellings = label_spellings(cells, self._options.labels)
        self.rows = self.read()
        self.locate(self.rows)

    def given_cell(self, row: int) -> Any:
        return self.audited[row].meta.get(self.label_column)

    def relabelled(self, cells: Mapping[int, Any]) -> bytes:
        """The file as it is now, with these cells by the numbers that its rows have now."""
        assert self.path
        return relabelled(self.path, self._options, cells)

    def read(self) -> list[Row]:
        """The rows as they are now, so that what their owner has edited meanwhile is kept."""
        if not self.path:
            return sorted(self.audited.values(), key=lambda row: row.number)
        return list(read_pairs(self.path, self._options, labelled=False))

    def locate(self, rows: Sequence[Row]) -> dict[int, Row]:
        """For each audited row's number, the row with its sentences, in its place or elsewhere."""
        found = {
            row.number: row
            for row in rows
            if row.number in self.audited and _words(row) == _words(self.audited[row.number])
        }
        moved: dict[tuple[str, ...], list[Row]] = defaultdict(list)
        for row in reversed(rows):
            moved[_words(row)] += [row] * (row.number not in found)
        for number, row in sorted(self.audited.items()):
            if number not in found and moved[_words(row)]:
                found[number] = moved[_words(row)].pop()
        if 2 * len(found) < len(self.audited):
            raise InputError(f"{self.path} is not the file that was audited: most rows differ")
        return found

    def _check_label_column(self) -> None:
        """Relabels must go to the column that the audit took its labels from."""
        meanings: dict[str, Gold | None] = dict(label_names(self._options.labels, ()))
        for number, row in self.audited.items():
            cell = self.given_cell(number)
            meaning = meanings.setdefault(label_key(cell), row.label)
            if meaning is None or row.label not in (meaning, meaning.two_way):
                raise InputError(
                    f"the audit took row {number} as {row.label}, but its column "
                    f"{self.label_column!r} has {excerpt(str(cell))}. "
                    "Give the --label-column and --labels that the audit was given."
                )


def _words(row: Row) -> tuple[str, ...]:
    """A pipeline turns U+2029 into a space, so white space is not compared."""
    return tuple(" ".join(text.split()) for text in row.inputs)
