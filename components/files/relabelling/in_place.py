"""Changes cells of the label column, in any format that the reader takes."""

import gzip
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ... import InputError
from ...reading.input_file import InputFile, open_input
from ..columns import find_column
from ..label_names import label_key
from ..pair_file import PairFile
from ..rows import ReadOptions, Row
from ..tables import FileFormat, format_of, open_table
from .text_cells import edit_delimited, edit_json


def relabelled(path: Path, options: ReadOptions, cells: Mapping[int, Any]) -> bytes:
    """The file's content, with `cells`, by row number, in its label column.

    The result is read back, and InputError is raised unless those cells alone have changed.
    """
    if not cells:
        return path.read_bytes()
    with open_input(path, options.encoding) as source, TemporaryDirectory(prefix="epr-") as folder:
        columns = open_table(source, options).columns
        column = find_column(columns, "label", options.label_column, source.name)
        content = _edited(source, options, column, columns.index(column), cells)
        copy = replace(source, path=Path(folder) / "relabelled")
        copy.path.write_bytes(content)
        wanted, found = _rows(source, options, column, cells), _rows(copy, options, column, {})
        for number, (expected, row) in enumerate(zip_longest(wanted, found), 1):
            if row != expected:
                raise InputError(
                    f"{source.name} cannot be relabelled in its own format: "
                    f"row {number} would be read wrongly"
                )
        return gzip.compress(content, mtime=0) if source.is_gzipped else content


def _edited(
    source: InputFile, options: ReadOptions, column: str, index: int, cells: Mapping[int, Any]
) -> bytes:
    match format_of(source):
        case FileFormat.DELIMITED:
            return edit_delimited(source, options, index, cells)
        case FileFormat.JSON:
            return edit_json(source, options, column, cells)
        case FileFormat.PARQUET:
            from ..parquet import edit_parquet

            return edit_parquet(source, index, cells)
        case FileFormat.WORKBOOK:
            from .workbook_cells import edit_workbook

            return edit_workbook(source, options, index, cells)


def _rows(
    source: InputFile, options: ReadOptions, column: str, cells: Mapping[int, Any]
) -> Iterator[Row]:
    for row in PairFile(source, options, labelled=False):
        label = label_key(cells.get(row.number, row.meta.get(column)))
        yield replace(row, meta=row.meta | {column: label})
