"""Changes cells of CSV, TSV and JSON. Every other byte stays as it is."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from ...reading.input_file import InputFile
from ..delimited import Dialect, find_dialect
from ..grid import data_places
from ..json_rows import document_rows, is_one_document
from ..rows import ReadOptions
from .splicing import ExactText, Splice

_JSON_DECODER = json.JSONDecoder()
# The reader has found the JSON valid, so what stands between two values needs no checking.
_NEXT_JSON_VALUE = re.compile(r"[^\s,:\ufeff]")


def edit_delimited(
    source: InputFile, options: ReadOptions, index: int, cells: Mapping[int, Any]
) -> bytes:
    dialect, header = find_dialect(source, options)
    lines = data_places(dialect.placed_rows(source), header)
    file = ExactText(source)
    starts = file.line_starts()
    return file.spliced(
        _cell_splice(file.text, starts[lines[row]], index, str(value), dialect)
        for row, value in cells.items()
    )


def _cell_splice(text: str, row_start: int, index: int, value: str, dialect: Dialect) -> Splice:
    """The splice that puts `value` in a row's cell, keeping its quote marks and outer spaces."""
    bare = rf"(?P<bare>[^{dialect.separator}\r\n]*)"
    quoted = rf'{" *" * dialect.padded}"(?P<quoted>(?:[^"]|"")*+)"'
    cell = f"(?>{quoted}|{bare})" if dialect.quoted else bare
    # A group that is repeated holds its last match.
    pattern = re.compile(rf"(?:{cell}(?:{dialect.separator}|(?=[\r\n])|\Z)){{{index + 1}}}")
    found = pattern.match(text, row_start)
    assert found and found.lastgroup  # The reader has read this row in this dialect.
    start, end = found.span(found.lastgroup)
    escaped = value.replace('"', '""')
    if found.lastgroup == "quoted":
        value = escaped
    elif dialect.quoted and re.search(rf'["\n{dialect.separator}]', value):
        return Splice(start, end, f'"{escaped}"')
    old = text[start:end]
    start += len(old) - len(old.lstrip())
    return Splice(start, start + len(old.strip()), value)


def edit_json(
    source: InputFile, options: ReadOptions, column: str, cells: Mapping[int, Any]
) -> bytes:
    file = ExactText(source)
    text = file.text
    if is_one_document(source):
        path = document_rows(source, options).path
        routes = {row: (0, path(row - 1, column)) for row in cells}
    else:
        starts = file.line_starts()
        lines = [starts[number] for number, _ in source.filled_lines()]
        routes = {row: (lines[row - 1], (column,)) for row in cells}

    @cache
    def spans(opening: int) -> dict[str | int, tuple[int, int]]:
        """The offsets of each member of an array or object. Of duplicate keys, the last counts."""
        members = list(_members(text, opening)) if text[opening] in "[{" else []
        if text[opening] == "[":
            return {number: item[1:] for number, item in enumerate(members)}
        return {key[0]: field[1:] for key, field in zip(members[::2], members[1::2], strict=True)}

    escapes = text.lstrip("\ufeff").isascii()
    splices = []
    for row, (start, steps) in routes.items():
        span: tuple[int, int] | None = _next_value(text, start), len(text)
        for step in steps:
            span = span and spans(span[0]).get(step)
        if span:
            splices.append(Splice(*span, json.dumps(cells[row], ensure_ascii=escapes)))
    return file.spliced(splices)


def _members(text: str, opening: int) -> Iterator[tuple[Any, int, int]]:
    """An array's items, or an object's keys and values in turn, each with its start and end."""
    start = _next_value(text, opening + 1)
    while text[start] not in "]}":
        value, end = _JSON_DECODER.raw_decode(text, start)
        yield value, start, end
        start = _next_value(text, end)


def _next_value(text: str, offset: int) -> int:
    return next(_NEXT_JSON_VALUE.finditer(text, offset)).start()
