"""Excel workbooks (.xlsx)."""

import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, time
from functools import partial
from typing import Any

import openpyxl

from .. import InputError, TooLongError
from ..reading.input_file import InputFile
from .columns import listed
from .grid import Cells, Header, find_header, grid_table
from .rows import ReadOptions, Table

MAX_UNPACKED_BYTES = 500_000_000

# What openpyxl lets through from a broken workbook. XML parsers raise SyntaxError.
_DAMAGE = (zipfile.BadZipFile, zlib.error, LookupError, SyntaxError, TypeError, ValueError)


def workbook_table(source: InputFile, options: ReadOptions) -> Table:
    title, header = find_sheet(source, options)
    return grid_table(partial(sheet_rows, source, title), header)


def find_sheet(source: InputFile, options: ReadOptions) -> tuple[str, Header]:
    with _open(source) as workbook:
        titles = [sheet.title for sheet in workbook.worksheets]
    if options.sheet is not None:
        chosen = [title for title in titles if title.casefold() == options.sheet.casefold()]
        if not chosen:
            raise InputError(
                f"{source.name} has no sheet {options.sheet!r}. Its sheets are {listed(titles)}."
            )
        titles = chosen
    headers = {title: find_header(partial(sheet_rows, source, title), options) for title in titles}
    with_pairs = [title for title in titles if headers[title].found]
    if len(with_pairs) > 1:
        raise InputError(
            f"{source.name} has pairs on several sheets: {listed(with_pairs)}. "
            "Choose one with --sheet."
        )
    if not titles:
        raise InputError(f"{source.name} has no worksheet")
    title = max(titles, key=lambda title: (headers[title].found, len(headers[title].cells)))
    return title, headers[title]


def sheet_member(source: InputFile, title: str) -> str:
    """The name of a sheet's XML in the archive."""
    with _open(source) as workbook:
        return str(workbook[title]._worksheet_path)


@contextmanager
def _open(source: InputFile) -> Iterator[Any]:
    with source.binary() as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise TooLongError(
                        f"{source.name} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes, "
                        "the limit for a workbook. Save it as CSV."
                    )
            # It warns about styles, which we do not read.
            with warnings.catch_warnings(action="ignore"):
                workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            with closing(workbook):
                yield workbook
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(
                f"{source.name} is a zip archive but not a readable .xlsx workbook ({error}). "
                "Unpack it, or save it as .xlsx or CSV."
            ) from None


def sheet_rows(source: InputFile, title: str) -> Iterator[Cells]:
    """A sheet's rows as text, from cell A1 on, with blank rows and cells in their places."""
    with _open(source) as workbook:
        sheet = workbook[title]
        sheet.reset_dimensions()  # Some programs record too small a range, which would drop rows.
        for row in sheet.iter_rows():
            yield [_as_typed(cell) for cell in row]


def _as_typed(cell: Any) -> str:
    """The cell as text, so that a workbook reads like the CSV file saved from it."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if type(value) is int and re.fullmatch("0+", cell.number_format or ""):
        return f"{value:0{len(cell.number_format)}}"
    return re.sub("_x000D_\n?|\r\n?", "\n", str(value))  # Excel escapes a carriage return.
