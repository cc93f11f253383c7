"""A table with a rule in each row."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from .. import InputError
from ..reading.input_file import Unreadable, open_input, split_name
from .columns import find_column, matching_columns
from .grid import is_blank
from .rows import ReadOptions
from .tables import open_table

_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".parquet", ".json", ".jsonl", ".ndjson")


def is_table(path: Path) -> bool:
    return split_name(path.name)[1].lower().removesuffix(".gz") in _TABLES


def table_rules(path: Path, options: ReadOptions) -> Iterator[tuple[str | int, str]]:
    """Each rule with its id, or else with its row's number. Rows without a rule are passed over."""
    with open_input(path, options.encoding) as file:
        table = open_table(file, replace(options, holds_rules=True))
        column = find_column(table.columns, "text", options.text_column, file.name)
        has_ids = options.id_column or matching_columns(table.columns, "id", None)
        ids = has_ids and find_column(table.columns, "id", options.id_column, file.name)
        for number, row in enumerate(table.records(), 1):
            if isinstance(row, Unreadable):
                raise InputError(f"{file.name}, row {number}: {row.reason}")
            text, name = row.get(column), row.get(ids) if ids else None
            if isinstance(text, list | dict):
                raise InputError(f"{file.name}, row {number}: {column!r} is not a text")
            if not is_blank(text):
                yield number if is_blank(name) else str(name).strip(), str(text)
