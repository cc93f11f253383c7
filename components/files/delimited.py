"""CSV and TSV."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice

from .grid import Cells, Grid, Header, filled_rows, find_header, grid_table
from .input_file import InputFile
from .rows import MAX_ROW_CHARACTERS, ReadOptions, Table, Unreadable

_SEPARATORS = (",", "\t", ";")
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')


def delimited_table(source: InputFile, options: ReadOptions) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
    # A space after each separator is padding only where the header has it too.
    headers = {
        (separator, padded): find_header(partial(_quoted_rows, source, separator, padded), options)
        for separator in _SEPARATORS
        for padded in (False, True)
    }
    (separator, padded), header = max(
        headers.items(), key=lambda item: (item[1].found, len(item[1].cells))
    )
    if any(cell.startswith(" ") for cell in header.cells[1:]):
        padded, header = True, headers[separator, True]
    grid: Grid = partial(_quoted_rows, source, separator, padded)
    if separator == "\t" and header.found:
        literal = partial(_literal_rows, source, padded)
        literal_header = find_header(literal, options)
        if literal_header.found and not _uses_quoting(grid, header, literal, literal_header):
            return grid_table(literal, literal_header)
    return grid_table(grid, header)


def _literal_rows(source: InputFile, padded: bool) -> Iterator[Cells | Unreadable]:
    for line in source.lines():
        if isinstance(line, Unreadable):
            yield line
        else:
            cells = line.removesuffix("\n").split("\t")
            yield [cell.lstrip(" ") for cell in cells] if padded else cells


def _quoted_rows(source: InputFile, separator: str, padded: bool) -> Iterator[Cells | Unreadable]:
    """A stray quote mark spoils one row: the lines that it swallowed are read again."""
    lines = enumerate(source.lines(), 1)
    again: deque[tuple[int, str | Unreadable]] = deque()
    taken: list[tuple[int, str | Unreadable]] = []

    def feed() -> Iterator[str]:
        while numbered := again.popleft() if again else next(lines, None):
            taken.append(numbered)
            if isinstance(numbered[1], Unreadable):
                raise csv.Error
            yield numbered[1]

    while True:
        try:
            for row in csv.reader(
                feed(), delimiter=separator, skipinitialspace=padded, strict=True
            ):
                taken.clear()
                yield row
            return
        except csv.Error:
            (number, line), *swallowed = taken
            taken.clear()
            again.extendleft(reversed(swallowed))
            stray_quote = Unreadable(
                f"line {number} has a quote mark that does not close at the end of its cell: "
                'put the cell in quote marks and double those inside it, as in "a ""b"" c"'
            )
            yield line if isinstance(line, Unreadable) else stray_quote


def _uses_quoting(quoted: Grid, quoted_header: Header, literal: Grid, header: Header) -> bool:
    """Spreadsheets quote TSV cells. Corpora do not, and their quote marks are part of the text."""
    well_formed, needed, any_quote = True, False, False
    for row in literal():
        for cell in () if isinstance(row, Unreadable) else row:
            if '"' in cell:
                any_quote = True
                well_formed &= _QUOTED_CELL.fullmatch(cell) is not None
                # Excel quotes a cell with a comma even between tabs.
                needed |= '"' in cell[1:-1] or "," in cell
    if not any_quote:
        return False
    if well_formed:
        return needed
    return _ragged_rows(quoted, quoted_header) < _ragged_rows(literal, header)


def _ragged_rows(grid: Grid, header: Header) -> int:
    rows = islice(filled_rows(grid), header.position + 1, None)
    return sum(isinstance(row, Unreadable) or len(row) != len(header.cells) for row in rows)
