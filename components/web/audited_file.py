"""The file that an audit was made of, as far as a review knows it."""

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
        self._audited = {row.number: row for row in audited}
        columns = list({column: None for row in audited for column in row.meta})
        self.label_column = find_column(columns, "label", reading.options.label_column, "the audit")
        self._options = replace(reading.options, label_column=self.label_column)
        self._check_label_column()
        cells = ((row.label, self.given_cell(row.number)) for row in audited if row.label)
        self.spellings = label_spellings(cells, self._options.labels)
        self.rows = self._read() if self.path else sorted(audited, key=lambda row: row.number)

    def given_cell(self, row: int) -> Any:
        return self._audited[row].meta.get(self.label_column)

    def relabelled(self, cells: Mapping[int, Any]) -> bytes:
        """The file as it is now, so that what its owner has edited meanwhile is kept."""
        assert self.path
        now = {row.number: label_key(row.meta.get(self.label_column)) for row in self._read()}
        changed = {row: cell for row, cell in cells.items() if label_key(cell) != now[row]}
        return relabelled(self.path, self._options, changed)

    def _read(self) -> list[Row]:
        assert self.path
        rows = list(read_pairs(self.path, self._options, labelled=False))
        # A pipeline turns U+2029 into a space, so white space is not compared.
        words = {row.number: (row.premise.split(), row.hypothesis.split()) for row in rows}
        for row in self._audited.values():
            if words.get(row.number) != (row.premise.split(), row.hypothesis.split()):
                raise InputError(
                    f"{self.path} is not the file that was audited: row {row.number} differs"
                )
        return rows

    def _check_label_column(self) -> None:
        """Relabels must go to the column that the audit took its labels from."""
        meanings: dict[str, Gold | None] = dict(label_names(self._options.labels, ()))
        for number, row in self._audited.items():
            cell = self.given_cell(number)
            meaning = meanings.setdefault(label_key(cell), row.label)
            if meaning is None or row.label not in (meaning, meaning.two_way):
                raise InputError(
                    f"the audit took row {number} as {row.label}, but its column "
                    f"{self.label_column!r} has {excerpt(str(cell))}. "
                    "Give the --label-column and --labels that the audit was given."
                )
