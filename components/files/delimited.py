"""CSV and TSV."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from ..reading.input_file import MAX_ROW_CHARACTERS, InputFile, Unreadable
from .grid import Cells, Grid, Header, PlacedRows, filled_rows, find_header, grid_table
from .rows import ReadOptions, Table

_SEPARATORS = (",", "\t", ";")
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')


@dataclass(frozen=True, slots=True)
class Dialect:
    """How a delimited file is written.

    If `padded`, spaces after a separator are not text. If `quoted`, nor are a cell's quote marks.
    """

    separator: str
    padded: bool
    quoted: bool = True

    def placed_rows(self, source: InputFile) -> PlacedRows:
        """Each row, with the number of the line that it starts on."""
        if self.quoted:
            return _quoted_rows(source, self.separator, self.padded)
        return enumerate(_literal_rows(source, self.padded), 1)

    def grid(self, source: InputFile) -> Grid:
        return lambda: (row for _, row in self.placed_rows(source))


def delimited_table(source: InputFile, options: ReadOptions) -> Table:
    dialect, header = find_dialect(source, options)
    return grid_table(dialect.grid(source), header)


def find_dialect(source: InputFile, options: ReadOptions) -> tuple[Dialect, Header]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
    dialects = [Dialect(separator, padded) for separator in _SEPARATORS for padded in (False, True)]
    headers = {dialect: find_header(dialect.grid(source), options) for dialect in dialects}
    dialect, header = max(headers.items(), key=lambda item: (item[1].found, len(item[1].cells)))
    # A space after each separator is padding only where the header has it too.
    if any(cell.startswith(" ") for cell in header.cells[1:]):
        dialect = replace(dialect, padded=True)
        header = headers[dialect]
    if dialect.separator == "\t" and header.found:
        literal = replace(dialect, quoted=False)
        literal_header = find_header(literal.grid(source), options)
        if literal_header.found and not _uses_quoting(
            dialect.grid(source), header, literal.grid(source), literal_header
        ):
            return literal, literal_header
    return dialect, header


def _literal_rows(source: InputFile, padded: bool) -> Iterator[Cells | Unreadable]:
    for line in source.lines():
        if isinstance(line, Unreadable):
            yield line
        else:
            cells = line.removesuffix("\n").split("\t")
            yield [cell.lstrip(" ") for cell in cells] if padded else cells


def _quoted_rows(source: InputFile, separator: str, padded: bool) -> PlacedRows:
    """Parse quoted rows. After a stray quote mark, the lines that it swallowed are read again."""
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
                yield taken[0][0], row
                taken.clear()
            return
        except csv.Error:
            (number, line), *swallowed = taken
            taken.clear()
            again.extendleft(reversed(swallowed))
            stray_quote = Unreadable(
                f"line {number} has a quote mark that does not close at the end of its cell: "
                'put the cell in quote marks and double those inside it, as in "a ""b"" c"'
            )
            yield number, line if isinstance(line, Unreadable) else stray_quote


def _uses_quoting(quoted: Grid, quoted_header: Header, literal: Grid, header: Header) -> bool:
    """Whether a TSV file quotes cells, as spreadsheets do. In corpora, quote marks are text."""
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
