"""A table's shape, in any format: its merged cells, its header, and whether it is a form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise, takewhile
from typing import NamedTuple

from ... import TooLongError

_WIDEST_SPAN, _LABEL_WORDS = 100, 5
_YEAR = re.compile(r"(?:19|20)\d\d\b.*")
_VALUE = re.compile(r"[-−+<>~]?[$€£]?\d.*|yes|no|[✓✔✅✗✘❌☑☒☐]|\[[x ]\]", re.IGNORECASE)
_FORM_LABEL = re.compile(
    r"\b(?:name|date|phone|telephone|mobile|fax|e-?mail|address|city|state|zip|postcode|country"
    r"|number|no\.|id|age|sex|gender|birth|title|position|department|company|employer|policy|make"
    r"|model|year|colou?r|status|type|amount|total|version|author|owner|reference|signature)(?!\w)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """A table cell. Cells compare by identity, so a merged cell differs from equal neighbours."""

    text: str
    is_header: bool = False
    across: int = 1
    down: int = 1


class TableShape(NamedTuple):
    """A table's titles, each column's header cells, and its rows. A lone cell spans its row."""

    titles: list[Cell]
    names: list[list[Cell]]
    rows: list[list[Cell]]


def span(attribute: object) -> int:
    """The value of HTML's `colspan` or `rowspan`, where 0 means all that follow."""
    given = re.match(r"\s*(\d{1,6})", str(attribute))
    return int(given[1]) if given else 1


def as_grid(rows: Sequence[Sequence[Cell]], limit: int) -> list[list[Cell]]:
    """Rows of one width, with each cell in every place that it covers."""
    grid: list[dict[int, Cell]] = [{} for _ in rows]
    room = limit
    for number, row in enumerate(rows):
        free = (column for column in count() if column not in grid[number])
        for cell in row:
            columns = [next(free) for _ in range(min(cell.across or 1, _WIDEST_SPAN))]
            for covered in grid[number : number + (cell.down or len(rows))]:
                covered.update(dict.fromkeys(columns, cell))
                room -= len(columns) * (len(cell.text) + 1)
            if room < 0:
                raise _too_large(limit)
    width = max((max(row) + 1 for row in grid if row), default=0)
    if width * len(grid) > limit:
        raise _too_large(limit)
    return [[row.get(column) or Cell("") for column in range(width)] for row in grid if row]


def _too_large(limit: int) -> TooLongError:
    return TooLongError(f"a table has more than {limit:,} characters once its cells are unmerged")


def table_shape(grid: Sequence[Sequence[Cell]]) -> TableShape:
    rows = [list(row) for row in grid if any(cell.text for cell in row)]
    rows = [row[:1] if _is_across(row) else row for row in rows]
    titles = [row[0] for row in takewhile(lambda row: len(row) == 1, rows)]
    rows = rows[len(titles) :]
    full = [row for row in rows if len(row) > 1]
    if not full:
        return TableShape(titles, [], [])
    if _is_form(full):
        fields = [row[n : n + 2] for row in rows for n in range(0, len(row), 2)]
        return TableShape(titles, [[], []], [each for each in fields if each[0].text])
    height = _header_height(rows)
    names = [list(dict.fromkeys(row[n] for row in rows[:height])) for n in range(len(full[0]))]
    return TableShape(titles, names, rows[height:])


def is_data(first: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a first row that is not marked as a header has values like those under it."""
    columns = [
        (cell, {_kind(row[n]) for row in below if n < len(row)})
        for n, cell in enumerate(first)
        if n and cell
    ]
    values = [_kind(cell) in kinds for cell, kinds in columns if _is_value(cell)]
    is_named = any(not _is_value(cell) and "" not in kinds for cell, kinds in columns)
    return bool(first[0] and values and all(values) and not is_named)


def _is_value(text: str) -> bool:
    return bool(_VALUE.fullmatch(text) and not _YEAR.fullmatch(text))


def _kind(text: str) -> str:
    """A value's format: alike for "9 euros" and "1 euro", and for yes and no. Empty for words."""
    if not _VALUE.fullmatch(text):
        return ""
    has_figure = any(map(str.isdecimal, text))
    return re.sub(r"[-−+]?\d[\d,.]*", "0", text).lower().rstrip("s") if has_figure else "yes"


def _is_across(row: Sequence[Cell]) -> bool:
    return all(cell is row[0] for cell in row)


def _is_marked(row: Sequence[Cell]) -> bool:
    return all(cell.is_header for cell in row if cell.text)


def _header_height(rows: Sequence[Sequence[Cell]]) -> int:
    first, *below = ([cell.text for cell in row] for row in rows if len(row) > 1)
    if not below:
        return 0
    if not _is_marked(rows[0]) or all(map(_is_marked, rows)):
        figures = [any(map(str.isdecimal, row[-1])) for row in (first, *below)]
        heads_figures = len(below) > 1 and not figures[0] and all(figures[1:])
        is_field = first[-1].lower() in ("yes", "no") or first[0].endswith(":")
        # A table of two columns is just as often a list of fields, with no header.
        if len(first) == 2 and first[0] and (is_field or not heads_figures):
            return 0
        if is_data(first, below):
            return 0
    height = 1
    while height < len(below) and _heads_too(rows[height - 1], rows[height]):
        height += 1
    # Names on two lines, with the name of the first column on the lower one.
    if height == 1 and not first[0] and len(below) > 1 and len(rows[1]) > 1:
        is_named = all(below[0]) and not any(map(_is_value, below[0]))
        height += is_named and len(first) > 2 and all(map(_is_value, below[1][1:]))
    return height


def _heads_too(above: Sequence[Cell], row: Sequence[Cell]) -> bool:
    """Whether `row` continues the header, as when it names the columns under a merged cell."""
    if len(row) == 1:
        return False
    is_divided = any(
        a is b and a.text and c is not d
        for (a, b), (c, d) in zip(pairwise(above[1:]), pairwise(row[1:]), strict=True)
    )
    has_values = any(_is_value(cell.text) for cell in row)
    has_own_name = bool(row[0].text) and row[0] is not above[0]
    if _is_marked(row):
        return is_divided or not has_values
    return is_divided and not (has_values and has_own_name)


def _is_form(rows: Sequence[Sequence[Cell]]) -> bool:
    """Whether each row has several fields side by side: label, value, label, value."""
    if len(rows[0]) < 4 or len(rows[0]) % 2:
        return False
    fields = [(row[n], row[n + 1]) for row in rows for n in range(0, len(row), 2)]
    fields = [(label, value) for label, value in fields if label.text and label is not value]
    # A value that spans the rest of its row is no label.
    spanning = {row[1] for row in rows if row[1] is row[2]}
    labels = [label for label, _ in fields if label not in spanning]
    if not labels or not any(row[2] in labels for row in rows):
        return False
    if all(label.text.endswith(":") for label in labels):
        return True
    if any(value.is_header and value.text for _, value in fields):
        return False
    if all(label.is_header for label in labels):
        return True
    texts = [label.text for label in labels]
    are_names = all(text[0].isalpha() and len(text.split()) <= _LABEL_WORDS for text in texts)
    if not are_names or len(set(texts)) < len(texts):
        return False
    later = [label.text for label in labels if label not in rows[0]]
    are_usual = 2 * sum(bool(_FORM_LABEL.search(text)) for text in later) >= len(later) > 0
    # A header has no figure over a word, nor over a figure of another kind.
    is_mixed = any(
        _kind(rows[0][n].text) and len({_kind(row[n].text) for row in rows[1:]}) > 1
        for n in range(1, len(rows[0]), 2)
    )
    return are_usual or is_mixed
