"""Fields under `inputs` and `outputs`, as columns of their own: "inputs.question"."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from .. import InputError
from ..reading.input_file import Unreadable
from .columns import GROUPS, plain_name
from .printed_values import printed_value
from .rows import COLUMN_SEARCH_ROWS, Table


def unnested(table: Table) -> Table:
    groups = [column for column in table.columns if plain_name(column) in GROUPS]
    if not groups:
        return table
    found: dict[str, dict[str, None]] = {group: {} for group in groups}
    for record in islice(table.records(), COLUMN_SEARCH_ROWS):
        cells = {} if isinstance(record, Unreadable) else record
        for group in groups:
            if cells.get(group) not in (None, ""):
                found[group] |= dict.fromkeys(_fields(group, cells[group]))

    def records() -> Iterator[Mapping[str, Any] | Unreadable]:
        for record in table.records():
            if not isinstance(record, Unreadable):
                cells = (_fields(k, v) if k in found else {k: v} for k, v in record.items())
                record = {name: value for fields in cells for name, value in fields.items()}
            yield record

    columns = [name for column in table.columns for name in found.get(column) or [column]]
    return replace(table, columns=columns, records=records)


def _fields(group: str, cell: Any) -> dict[str, Any]:
    with suppress(InputError):  # The cell's own reader reports what is wrong with it.
        if isinstance(value := printed_value(cell), dict) and value:
            return {f"{group}.{name}": field for name, field in value.items()}
    return {group: cell}
