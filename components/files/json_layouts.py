"""The rows of one JSON document, in each of the ways that pandas and others lay them out."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .. import InputError
from .answer_cells import is_conversation
from .columns import has_sentences
from .rows import ReadOptions


class JsonRows(NamedTuple):
    """A document's rows. `path` gives the keys to a cell, from its row (from 0) and its column."""

    rows: list[Any]
    path: Callable[[int, str], tuple[str | int, ...]]


def json_rows(document: Any, name: str, options: ReadOptions) -> JsonRows:
    def is_row(value: Any) -> bool:
        return isinstance(value, dict) and has_sentences(_names(value), options)

    match document:
        case list():
            return JsonRows(document, lambda row, column: (row, column))
        case {"columns": list(names), "data": list(data)} if all(
            isinstance(cells, list) and len(cells) == len(names) for cells in data
        ):
            names = list(map(str, names))
            rows = [dict(zip(names, cells, strict=True)) for cells in data]
            return JsonRows(rows, lambda row, column: ("data", row, names.index(column)))
        case dict() if _holds_columns(document, options):
            return _by_column(document, name)
        case dict() if not has_sentences(list(document), options):
            if document and all(map(is_row, document.values())):
                keys = list(document)
                return JsonRows(list(document.values()), lambda row, column: (keys[row], column))
            lists = [k for k, v in document.items() if isinstance(v, list) and any(map(is_row, v))]
            if len(lists) == 1:
                return JsonRows(document[lists[0]], lambda row, column: (lists[0], row, column))
    return JsonRows([document], lambda _, column: (column,))


def _names(row: dict[str, Any]) -> list[str]:
    inner = (f"{k}.{name}" for k, v in row.items() if isinstance(v, dict) for name in v)
    return [*row, *inner]


def _holds_columns(document: dict[str, Any], options: ReadOptions) -> bool:
    """Whether the document maps column names to their cells, and is not a single row.

    A row's cells may be lists too, but then some other cell is not, and none holds lists.
    """
    values = list(document.values())
    if values and all(isinstance(each, dict) for each in values):
        return has_sentences(list(document), options)
    lists = {k: v for k, v in document.items() if isinstance(v, list) and not is_conversation(v)}
    has_lists = any(v and all(isinstance(x, list) for x in v) for v in lists.values())
    return has_sentences(list(lists), options) and (has_lists or len(lists) == len(values))


def _by_column(document: dict[str, Any], name: str) -> JsonRows:
    if all(isinstance(cells, dict) for cells in document.values()):
        keys = list({key: None for cells in document.values() for key in cells})
        rows = [{column: cells.get(key) for column, cells in document.items()} for key in keys]
        return JsonRows(rows, lambda row, column: (column, keys[row]))
    lengths = {column: len(cells) for column, cells in document.items() if isinstance(cells, list)}
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{length} in {column!r}" for column, length in lengths.items())
        raise InputError(
            f"{name} holds columns of different lengths: {found}. "
            "If it is a single row, put it in square brackets."
        )
    rows = [
        {column: cells[row] if column in lengths else cells for column, cells in document.items()}
        for row in range(max(lengths.values()))
    ]
    return JsonRows(rows, lambda row, column: (column, row))
