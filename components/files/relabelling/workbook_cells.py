"""Changes cells of a workbook in its sheet's XML.

Saving through openpyxl would drop shapes, and the saved value of every formula.
"""

import io
import re
from collections.abc import Mapping
from copy import copy
from typing import Any
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZipFile

from openpyxl.utils import coordinate_to_tuple, get_column_letter

from ... import InputError
from ...reading.input_file import InputFile
from ..grid import data_places
from ..rows import ReadOptions
from ..workbook import find_sheet, sheet_member, sheet_rows
from .splicing import Splice, spliced


def edit_workbook(
    source: InputFile, options: ReadOptions, index: int, cells: Mapping[int, Any]
) -> bytes:
    title, header = find_sheet(source, options)
    places = data_places(enumerate(sheet_rows(source, title), 1), header)
    values = {(places[row], index + 1): str(value) for row, value in cells.items()}
    sheet, out = sheet_member(source, title), io.BytesIO()
    with source.binary() as stream, ZipFile(stream) as archive, ZipFile(out, "w") as edited:
        for member in archive.infolist():
            content = archive.read(member)
            if member.filename == sheet:
                content = spliced(content, _cell_splices(content, values), "utf-8")
            edited.writestr(copy(member), content)
    return out.getvalue()


def _cell_splices(xml: bytes, values: Mapping[tuple[int, int], str]) -> list[Splice]:
    """The splices that put `values`, keyed by row and column from 1, into a sheet's XML.

    A row or cell with no reference of its own follows the one before.
    """
    parser, splices = expat.ParserCreate(), []
    row = column = 0
    opened: tuple[int, dict[str, str]] | None = None

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, opened
        match tag.rpartition(":")[2]:
            case "row":
                row, column = int(float(attributes.get("r", row + 1))), 0
            case "c":
                column = (
                    coordinate_to_tuple(attributes["r"])[1] if "r" in attributes else column + 1
                )
                opened = (parser.CurrentByteIndex, attributes) if (row, column) in values else None
            case "f" if opened:
                raise InputError(
                    f"the label in cell {get_column_letter(column)}{row} is a formula, and would "
                    "be lost. Paste the column as values first."
                )

    def end(tag: str) -> None:
        nonlocal opened
        if opened and tag.rpartition(":")[2] == "c":
            (first, attributes), opened, at = opened, None, parser.CurrentByteIndex
            # After an empty element, the parser is already past its end.
            last = xml.index(b">", at) + 1 if xml.startswith(f"</{tag}".encode(), at) else at
            splices.append(Splice(first, last, _cell(tag, attributes, values[row, column])))

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.Parse(xml, True)
    return splices


def _cell(tag: str, attributes: Mapping[str, str], value: str) -> str:
    """A cell's XML with a new value. It keeps its style, and its type if the value fits that."""
    kind, prefix = attributes.get("t", "n"), tag.removesuffix("c")
    if kind == "b" and value.lower() in ("true", "false"):
        content = f"<{prefix}v>{int(value.lower() == 'true')}</{prefix}v>"
    elif kind == "n" and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", value):
        content = f"<{prefix}v>{value}</{prefix}v>"
    else:
        kind = "inlineStr"
        content = f"<{prefix}is><{prefix}t>{escape(value)}</{prefix}t></{prefix}is>"
    listed = "".join(f" {name}={quoteattr(x)}" for name, x in {**attributes, "t": kind}.items())
    return f"<{tag}{listed}>{content}</{tag}>"
