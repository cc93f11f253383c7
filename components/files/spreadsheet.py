"""Results as CSV or TSV, one line a row of the input."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TextIO

Record = Mapping[str, Any]

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"-|[+-]?\d+(\.\d+)?([eE][+-]?\d+)?")


def as_text(cell: str) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe in front."""
    return f"'{cell}" if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def write_spreadsheet(
    records: Callable[[], Iterable[Record]],
    file: TextIO,
    *,
    separator: str,
    columns: Sequence[str],
    cells: Callable[[Record], Record],
) -> None:
    """Write records as CSV or TSV. They are read twice, since any row may bring a new column."""
    meta_columns: dict[str, None] = {}
    is_ascii, own_columns = True, list(columns)
    for record in records():
        meta_columns |= dict.fromkeys(record["meta"])
        is_ascii = is_ascii and json.dumps(record, ensure_ascii=False).isascii()
    if not is_ascii:
        file.write("\ufeff")  # Without it, Excel takes UTF-8 for a local code page.
    writer = csv.writer(file, delimiter=separator)
    writer.writerow(map(as_text, own_columns + _renamed(list(meta_columns), own_columns)))
    for record in records():
        flat = record if "error" in record else cells(record)
        own = [flat.get(column) for column in own_columns]
        writer.writerow(
            map(spreadsheet_cell, own + [record["meta"].get(column) for column in meta_columns])
        )


def _renamed(columns: list[str], own_columns: list[str]) -> list[str]:
    """Rename the user's columns that clash with ours: `label` becomes `input_label`."""
    taken = {column.casefold() for column in columns + own_columns}
    names = []
    for name in columns:
        if name.casefold() in own_columns:
            while name.casefold() in taken:
                name = f"input_{name}"
            taken.add(name.casefold())
        names.append(name)
    return names


def spreadsheet_cell(value: Any) -> str:
    if value is None:
        return ""
    return as_text(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
