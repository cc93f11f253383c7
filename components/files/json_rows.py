"""JSON Lines, and one JSON document that holds all the rows."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

from .. import InputError, TooLongError
from ..reading.input_file import InputFile, Unreadable
from .json_layouts import JsonRows, json_rows
from .rows import COLUMN_SEARCH_ROWS, ReadOptions, Table

# An array is parsed whole. JSON Lines streams, and has no such limit.
MAX_ARRAY_CHARACTERS = 100_000_000

Records = Iterator[Mapping[str, Any] | Unreadable]


def json_table(source: InputFile, options: ReadOptions) -> Table:
    records: Callable[[], Records]
    if is_one_document(source):
        items = document_rows(source, options).rows
        records = lambda: map(_as_record, items)  # noqa: E731
    else:
        records = partial(_line_records, source)
    columns: dict[str, None] = {}
    problem = None
    for record in islice(records(), COLUMN_SEARCH_ROWS):
        if isinstance(record, Unreadable):
            problem = problem or record.reason
        else:
            columns |= dict.fromkeys(record)
    if problem and not columns:
        raise InputError(f"{source.name} has no readable row: {problem}")
    return Table(list(columns), records)


def is_one_document(source: InputFile) -> bool:
    first_line = source.first_line()
    is_alone = not any(islice(source.filled_lines(), 1, 2))
    if isinstance(first_line, Unreadable):
        with source.text() as stream:
            is_array = stream.read(1000).lstrip("\ufeff \t\n").startswith("[")
        return is_array or (is_alone and source.suffix == ".json")
    if first_line.lstrip().startswith("[") or (first_line.strip() == "{" and not is_alone):
        return True
    row = _parse_line(first_line, 1)
    if isinstance(row, Unreadable):
        return source.suffix == ".json"
    # In a file that is named as JSON Lines, lists of texts are one row's passages and claims.
    has_texts = all(
        isinstance(x, list) and all(isinstance(y, str) for y in x) for x in row.values()
    )
    return is_alone and not (has_texts and source.suffix in (".jsonl", ".ndjson"))


def document_rows(source: InputFile, options: ReadOptions) -> JsonRows:
    with source.text() as stream:
        text = stream.read(MAX_ARRAY_CHARACTERS + 1)
    if len(text) > MAX_ARRAY_CHARACTERS:
        raise TooLongError(
            f"{source.name} is too large for a JSON array: the limit is "
            f"{MAX_ARRAY_CHARACTERS:,} characters. Save it as JSON Lines, one object a line."
        )
    try:
        value = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{source.name} is not a valid JSON array, nor one JSON object a line: {error}"
        ) from None
    return json_rows(value, source.name, options)


def _line_records(source: InputFile) -> Records:
    for number, line in source.filled_lines():
        yield line if isinstance(line, Unreadable) else _parse_line(line, number)


def _parse_line(line: str, number: int) -> Mapping[str, Any] | Unreadable:
    try:
        return _as_record(json.loads(line))
    except json.JSONDecodeError as error:
        return Unreadable(f"line {number} is not valid JSON: {error.msg} (column {error.pos + 1})")
    except (ValueError, RecursionError) as error:
        return Unreadable(f"line {number} is not valid JSON: {error}")


def _as_record(value: Any) -> Mapping[str, Any] | Unreadable:
    if isinstance(value, dict):
        return value
    return Unreadable(f"expected a JSON object with named fields, got {type(value).__name__}")
