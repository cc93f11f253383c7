"""From the parts of a PDF's pages to their lines in reading order."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from .pdf_lines import LARGER, LINE_GAP, MARGIN, PROSE_WORDS, PdfLine, in_rows, merged
from .pdf_tables import with_unruled_tables

_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,3}|[ivx]+)(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)


def is_page_number(line: PdfLine) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(line.text))


def without_running_lines(
    pages: Sequence[tuple[list[PdfLine], float]], body: float
) -> Iterator[list[PdfLine]]:
    """Each page's parts without page numbers and repeated headers and footers.

    A header or footer is kept once, as an aside, unless it repeats a title.
    """
    outer = [list(_in_margins(*page, body)) for page in pages]
    counts = Counter(key for rows in outer for row in rows for key in _likenesses(merged(row)))
    seen: set[object] = set()
    titles = "\n".join(p.text for parts, _ in pages for p in parts if p.size > body * LARGER)
    for (parts, _), rows in zip(pages, outer, strict=True):
        for row in rows:
            line = merged(row)
            repeated = {key for key in _likenesses(line) if counts[key] > 1}
            is_number = is_page_number(line)
            if repeated or is_number:
                parts = [part for part in parts if part not in row]
                if not (is_number or repeated & seen or line.text in titles):
                    parts.append(replace(line, is_aside=True))
                seen |= repeated
        yield parts


def _in_margins(parts: list[PdfLine], height: float, body: float) -> Iterator[list[PdfLine]]:
    """The one or two rows at each end of a page, if they stand apart from the rest."""
    rows, margin = in_rows(parts), height * MARGIN
    gaps = [n for n, (a, b) in enumerate(pairwise(rows), 1) if b[0].top - a[0].bottom > body]
    first = max((n for n in gaps if n <= 2), default=0)
    last = min((n for n in gaps if n >= max(first, len(rows) - 2)), default=len(rows))
    for row in rows[:first] + rows[last:]:
        is_outer = row[0].top < margin or row[0].bottom > height - margin
        if is_outer and not row[0].cells and row[0].size < body * LARGER:
            yield row


def _likenesses(line: PdfLine) -> set[object]:
    """Keys that match a header or footer across pages: its height, with its text or page count."""
    numbers = re.findall(r"(?i)(?:^|page )(\d{1,4})(?!\S)|(?<!\S)(\d{1,4})$", line.text)
    place = round(line.top)
    return {(place, line.text), *((place, int("".join(each)) - line.page) for each in numbers)}


def page_lines(parts: list[PdfLine], body: float) -> list[PdfLine]:
    """A page's lines in reading order. Small print at the foot of a column becomes an aside."""
    lines = []
    for column in _columns(parts):
        own = list(with_unruled_tables(in_rows(column)))
        foot = len(own)
        while foot and (own[foot - 1].size * LARGER < body or own[foot - 1].is_aside):
            foot -= 1
        if 0 < foot < len(own) and own[foot].top - own[foot - 1].bottom < body * LINE_GAP:
            foot += not own[foot].is_aside  # a line of code, say, that ends the paragraph
        lines += own[:foot] + [
            replace(line, is_aside=True) if foot else line for line in own[foot:]
        ]
    return lines


def _columns(parts: list[PdfLine]) -> list[list[PdfLine]]:
    """Split parts into columns at a gutter with prose on both sides, and at rows that cross it."""
    starts = Counter(int(part.left) for part in parts if _is_prose([part]))
    for gutter in sorted(left for left, lines in starts.items() if lines > 1):
        columns: list[list[PdfLine]] = [[]]
        crossings = [(any(p.left < gutter < p.right for p in row), row) for row in in_rows(parts)]
        for is_crossed, rows in groupby(crossings, lambda each: each[0]):
            band = [part for _, row in rows for part in row]
            sides = [p for p in band if p.left < gutter], [p for p in band if p.left >= gutter]
            if not is_crossed and all(len(side) > 1 and _is_prose(side) for side in sides):
                columns += [sides[0], *_columns(sides[1]), []]
            else:
                columns[-1] += band
        if len(columns) > 1:
            return columns
    return [parts]


def _is_prose(parts: Sequence[PdfLine]) -> bool:
    return 3 * sum(len(part.text.split()) >= PROSE_WORDS for part in parts) > len(parts)


def with_pictures(lines: list[PdfLine], pictures: Sequence[PdfLine]) -> list[PdfLine]:
    """Insert each picture as an aside, before the first line below it."""
    for picture in pictures:
        below = (n for n, x in enumerate(lines) if x.top > picture.top and x.right > picture.left)
        lines.insert(next(below, len(lines)), replace(picture, is_aside=True))
    return lines
