"""The one reader of files of pairs."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, time
from pathlib import Path
from typing import Any

from ..errors import InputError
from .columns import find_column
from .delimited import delimited_table
from .input_file import InputFile, open_input
from .json_rows import json_table
from .label_names import UnnamedLabelError, label_names, parse_label
from .rows import ReadOptions, Row, Table, Unreadable

__all__ = ["PairFile", "ReadOptions", "Row", "open_pairs", "read_pairs"]

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_DELIMITED_SUFFIXES = (".csv", ".tsv")
_MAX_NESTING = 50


class PairFile:
    """A file whose columns have been found. Each iteration reads its rows from the start."""

    def __init__(self, source: InputFile, options: ReadOptions, *, labelled: bool) -> None:
        self.name = source.name
        self._table = _open_table(source, options)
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
        meta = _json_value(record)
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
    """With `labelled` false, no label is looked for and a label column is like any other."""
    options = options or ReadOptions()
    with open_input(path, options.encoding) as source:
        yield PairFile(source, options, labelled=labelled)


def read_pairs(
    path: Path | str, options: ReadOptions | None = None, *, labelled: bool = True
) -> Iterator[Row]:
    """Stream a file's rows. A bad row has its `error` set; a bad file raises InputError."""
    with open_pairs(path, options, labelled=labelled) as pairs:
        yield from pairs


def _open_table(source: InputFile, options: ReadOptions) -> Table:
    with source.binary() as stream:
        magic = stream.read(4)
    if magic == b"PAR1":
        from .parquet import parquet_table

        return parquet_table(source)
    if magic == b"PK\x03\x04":
        from .workbook import workbook_table

        return workbook_table(source, options)
    if magic == b"\xd0\xcf\x11\xe0":
        raise InputError(
            f"{source.name} is an old .xls workbook, or has a password. Save it as .xlsx or CSV."
        )
    first = next((x for x in source.lines() if isinstance(x, Unreadable) or x.strip()), None)
    if first is None:
        raise InputError(f"{source.name} is empty")
    looks_like_json = isinstance(first, Unreadable) or first.lstrip().startswith(("{", "["))
    if source.suffix in _JSON_SUFFIXES or (
        looks_like_json and source.suffix not in _DELIMITED_SUFFIXES
    ):
        return json_table(source, first)
    return delimited_table(source, options)


def _json_value(value: Any, depth: int = 0) -> Any:
    """The value in a form that strict JSON can hold."""
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if depth > _MAX_NESTING:
        raise InputError(f"the row is nested more than {_MAX_NESTING} levels deep")
    if isinstance(value, Mapping):
        return {str(key): _json_value(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_value(item, depth + 1) for item in value]
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    return value.isoformat() if isinstance(value, date | time) else str(value)
