"""Rows of cells, from delimited text or a worksheet: finding the header, and naming cells by it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ..reading.input_file import Unreadable
from .columns import has_sentences
from .rows import ReadOptions, Table

Cells = Sequence[Any]
Grid = Callable[[], Iterator[Cells | Unreadable]]
PlacedRows = Iterator[tuple[int, Cells | Unreadable]]

HEADER_SEARCH_ROWS = 50


@dataclass(frozen=True, slots=True)
class Header:
    """A header row. `position` counts rows that are not blank. Unless `found`, it is a guess."""

    position: int
    cells: Sequence[str]
    found: bool


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def filled_rows(grid: Grid) -> Iterator[Cells | Unreadable]:
    return filter(_is_filled, grid())


def data_places(rows: PlacedRows, header: Header) -> dict[int, int]:
    """Map the number of each row below the header to its place in the file."""
    places = (place for place, row in rows if _is_filled(row))
    return dict(enumerate(islice(places, header.position + 1, None), 1))


def find_header(grid: Grid, options: ReadOptions) -> Header:
    """The first row that names both sentences, or else the first row of the commonest width."""
    seen = []
    for position, row in enumerate(islice(filled_rows(grid), HEADER_SEARCH_ROWS)):
        if not isinstance(row, Unreadable):
            cells = _as_text(row)
            if has_sentences([cell.strip() for cell in cells], options):
                return Header(position, cells, found=True)
            seen.append(Header(position, cells, found=False))
    widths = Counter(len(header.cells) for header in seen)
    return max(
        seen,
        key=lambda header: (widths[len(header.cells)], len(header.cells)),
        default=Header(0, [], found=False),
    )


def grid_table(grid: Grid, header: Header) -> Table:
    titles = [cell.strip() for cell in header.cells]
    names = _distinct_names(titles)

    def name_cells(row: Cells) -> dict[str, Any] | Unreadable:
        if not all(map(is_blank, row[len(names) :])):
            return Unreadable(
                f"the row has {len(row)} cells and the header has {len(names)}: "
                "name the extra column, or put quote marks around text that holds the separator"
            )
        if _as_text(row) == header.cells:
            return Unreadable("the row repeats the header")
        cells = [*row, *[""] * (len(names) - len(row))]
        return {
            name: cell
            for name, title, cell in zip(names, titles, cells, strict=False)
            if title or not is_blank(cell)
        }

    def records() -> Iterator[dict[str, Any] | Unreadable]:
        for row in islice(filled_rows(grid), header.position + 1, None):
            yield row if isinstance(row, Unreadable) else name_cells(row)

    # Repeated titles stay in the list, so that two premise columns are refused.
    return Table([title or name for title, name in zip(titles, names, strict=True)], records)


def _is_filled(row: Cells | Unreadable) -> bool:
    return isinstance(row, Unreadable) or not all(map(is_blank, row))


def _as_text(row: Cells) -> list[str]:
    return ["" if cell is None else str(cell) for cell in row]


def _distinct_names(titles: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    taken = set(titles)
    for number, title in enumerate(titles, 1):
        name = title
        while not name or name in names or (name != title and name in taken):
            name = f"{name or 'column'}_{number}"
        names[name] = None
    return list(names)
