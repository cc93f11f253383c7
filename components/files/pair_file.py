"""The one reader of files of pairs."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from .. import InputError
from ..reading.input_file import InputFile, Unreadable, open_input
from .columns import find_column
from .label_names import UnnamedLabelError, label_names, parse_label
from .rows import ReadOptions, Row
from .tables import json_value, open_table

__all__ = ["PairFile", "ReadOptions", "Row", "open_pairs", "read_pairs"]


class PairFile:
    """A file whose columns have been found. Each iteration reads its rows from the start."""

    def __init__(self, source: InputFile, options: ReadOptions, *, labelled: bool) -> None:
        self.name = source.name
        self._table = open_table(source, options)
        columns = self._table.columns
        if not columns:
            raise InputError(f"{self.name} is empty")
        self._premise = find_column(columns, "premise", options.premise_column, self.name)
        self._hypothesis = find_column(columns, "hypothesis", options.hypothesis_column, self.name)
        if self._premise == self._hypothesis:
            raise InputError(f"premise and hypothesis are the same column, {self._premise!r}")
        self.other_columns = [x for x in columns if x not in (self._premise, self._hypothesis)]
        self.label_column = None
        if labelled:
            if options.label_column is None and {"reasoner", "links"} <= set(columns):
                raise InputError(
                    f"{self.name} is a result file, so its labels are the pipeline's own verdicts. "
                    "Give the original file, or name a column with --label-column."
                )
            self.label_column = find_column(columns, "label", options.label_column, self.name)
        self.label_names = label_names(
            options.labels, self._table.class_names.get(self.label_column or "", ())
        )

    def __iter__(self) -> Iterator[Row]:
        for number, record in enumerate(self._table.records(), 1):
            if isinstance(record, Unreadable):
                yield Row(number, error=record.reason)
                continue
            row = Row(number)
            try:
                row = self._with_sentences(row, record)
                if self.label_column is not None:
                    label = parse_label(row.meta.get(self.label_column), self.label_names)
                    row = replace(row, label=label)
            except UnnamedLabelError as error:
                raise InputError(f"{self.name}, row {number}: {error}") from None
            except InputError as error:
                row = replace(row, error=str(error))
            yield row

    def _with_sentences(self, row: Row, record: Mapping[str, Any]) -> Row:
        meta = json_value(record)
        sides, error = [], None
        for side, column in (("premise", self._premise), ("hypothesis", self._hypothesis)):
            text = meta.pop(column, None)
            if column not in record:
                error = error or f"{side} is missing: the row has no {column!r}"
            elif not isinstance(text, str | None):
                error = error or f"{side} is not a string: got {type(text).__name__}"
            sides.append("" if text is None else str(text))
        return Row(row.number, sides[0], sides[1], meta=meta, error=error)


@contextmanager
def open_pairs(
    path: Path | str, options: ReadOptions | None = None, *, labelled: bool = True
) -> Iterator[PairFile]:
    """Open a file of pairs. Unless `labelled`, a label column is treated like any other."""
    options = options or ReadOptions()
    with open_input(path, options.encoding) as source:
        yield PairFile(source, options, labelled=labelled)


def read_pairs(
    path: Path | str, options: ReadOptions | None = None, *, labelled: bool = True
) -> Iterator[Row]:
    """Stream a file's rows. A bad row has its `error` set; a bad file raises InputError."""
    with open_pairs(path, options, labelled=labelled) as pairs:
        yield from pairs
