"""A file of rows, whatever its format."""

import math
from collections.abc import Mapping
from datetime import date, time
from typing import Any

from ..errors import InputError
from .delimited import delimited_table
from .input_file import InputFile
from .json_rows import json_table
from .rows import ReadOptions, Table, Unreadable

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_DELIMITED_SUFFIXES = (".csv", ".tsv")
_MAX_NESTING = 50


def open_table(source: InputFile, options: ReadOptions) -> Table:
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


def json_value(value: Any, depth: int = 0) -> Any:
    """The value in a form that strict JSON can hold."""
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if depth > _MAX_NESTING:
        raise InputError(f"the row is nested more than {_MAX_NESTING} levels deep")
    if isinstance(value, Mapping):
        return {str(key): json_value(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [json_value(item, depth + 1) for item in value]
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    return value.isoformat() if isinstance(value, date | time) else str(value)
