"""A PDF's placed words, and the lines that they make."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ..text.table_shapes import Cell

MARKER = re.compile(
    r"(?:[•◦▪●○■‣➢–☐☑☒❑✓✗-]|\(?(?:\d{1,2}|[a-z]|[ivx]+)\)|\d{1,2}(?:\.\d+)*\.)(?: |$)"
)
_SECTION = re.compile(r"\d{1,2}(?:\.\d+)*")
MARGIN = 0.13  # of a page's height
# In ems: the least gap between cells, and the most between rows, lines and double-spaced lines.
CELL_GAP, ROW_GAP, LINE_GAP, DOUBLE_GAP = 0.9, 2, 0.7, 1.6
_PLACED_GAP = 0.2
LARGER = 1.08  # the least ratio of two font sizes that differ
PROSE_WORDS, HEADING_WORDS = 5, 20


@dataclass(frozen=True, slots=True)
class PdfLine:
    """A line or a part of one, as Markdown. One with `cells` is a table's row.

    A word `is_placed` if no space is printed before it, on a page that prints its spaces.
    """

    text: str
    page: int
    left: float
    right: float
    top: float
    bottom: float
    size: float
    is_bold: bool
    cells: tuple[Cell, ...] = ()
    is_aside: bool = False
    is_placed: bool = False


def in_rows(parts: Sequence[PdfLine]) -> list[list[PdfLine]]:
    rows: list[list[PdfLine]] = []
    for part in sorted(parts, key=lambda part: part.top):
        if not rows or part.top + min(part.size, rows[-1][0].size) / 3 > rows[-1][0].bottom:
            rows.append([])
        rows[-1].append(part)
    return [sorted(row, key=lambda part: part.left) for row in rows]


def in_runs(words: Sequence[PdfLine]) -> Iterator[PdfLine]:
    """Each row's words, joined where they are closer than a table's cells would be."""
    for row in in_rows(words):
        runs = [[row[0]]]
        for before, word in pairwise(row):
            is_section = word.is_bold and word.text[0].isalpha() and _SECTION.fullmatch(before.text)
            is_item = MARKER.match(before.text) and before.text != "-"
            is_sign = before.text in "✓✗" and len(runs) > 1  # a cell of its own
            is_marker = len(runs[-1]) == 1 and (is_section or is_item) and not is_sign
            least = 3 if is_marker else _PLACED_GAP if word.is_placed else CELL_GAP
            if word.left - before.right > word.size * least:
                runs.append([])
            runs[-1].append(word)
        yield from map(merged, runs)


def merged(parts: Sequence[PdfLine]) -> PdfLine:
    # Neither smaller code nor a drop capital sets the size of a line.
    main = max(parts, key=lambda part: (len(part.text) > 2, part.size, len(part.text)))
    text = ""
    for before, part in pairwise([parts[0], *parts]):
        is_raised = part.size * LARGER < main.size and part.bottom < main.bottom - main.size / 5
        if is_raised and re.fullmatch(r"\d[\d,]*", part.text):
            text += f"<sup>{part.text}</sup>"
        else:
            is_joined = before.text[-1:].isdecimal() and part.text[:1].isdecimal()
            text += " " * (is_joined or abs(part.left - before.right) > part.size / 10) + part.text
    left, right = min(part.left for part in parts), max(part.right for part in parts)
    is_bold = all(part.is_bold for part in parts if any(map(str.isalpha, part.text)))
    return replace(main, text=text.strip(), left=left, right=right, is_bold=is_bold & main.is_bold)
