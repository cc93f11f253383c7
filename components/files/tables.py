"""A file of rows, whatever its format."""

import math
from collections.abc import Mapping
from datetime import date, time
from enum import Enum, auto
from typing import Any

from .. import InputError
from ..reading.input_file import InputFile, Unreadable
from .delimited import delimited_table
from .json_rows import json_table
from .rows import ReadOptions, Table

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_DELIMITED_SUFFIXES = (".csv", ".tsv")
_MAX_NESTING = 50


class FileFormat(Enum):
    DELIMITED = auto()
    JSON = auto()
    PARQUET = auto()
    WORKBOOK = auto()


def format_of(source: InputFile) -> FileFormat:
    with source.binary() as stream:
        magic = stream.read(4)
    if magic == b"PAR1":
        return FileFormat.PARQUET
    if magic == b"PK\x03\x04":
        return FileFormat.WORKBOOK
    if magic == b"\xd0\xcf\x11\xe0":
        raise InputError(
            f"{source.name} is an old .xls workbook, or has a password. Save it as .xlsx or CSV."
        )
    first = source.first_line()
    looks_like_json = isinstance(first, Unreadable) or first.lstrip().startswith(("{", "["))
    if source.suffix in _JSON_SUFFIXES or (
        looks_like_json and source.suffix not in _DELIMITED_SUFFIXES
    ):
        return FileFormat.JSON
    return FileFormat.DELIMITED


def open_table(source: InputFile, options: ReadOptions) -> Table:
    match format_of(source):
        case FileFormat.DELIMITED:
            return delimited_table(source, options)
        case FileFormat.JSON:
            return json_table(source, options)
        case FileFormat.PARQUET:
            from .parquet import parquet_table

            return parquet_table(source)
        case FileFormat.WORKBOOK:
            from .workbook import workbook_table

            return workbook_table(source, options)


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
