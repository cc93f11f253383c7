"""From a PDF page's placed words to its lines in reading order, and its tables' rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

MARKER = re.compile(r"(?:[•◦▪●○■‣–☐☑☒-]|\(?(?:\d{1,2}|[a-z]|[ivx]+)\)|\d{1,2}(?:\.\d+)*\.)(?: |$)")
_SECTION = re.compile(r"\d{1,2}(?:\.\d+)*")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,3}|[ivx]+)(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_MARGIN = 0.13  # of a page's height
# In ems: the least gap between cells, and the most between rows, lines and double-spaced lines.
_CELL_GAP, ROW_GAP, LINE_GAP, DOUBLE_GAP = 0.9, 2, 0.7, 1.6
LARGER = 1.08  # the least ratio of two font sizes that differ
PROSE_WORDS, HEADING_WORDS, STAMP_WORDS = 5, 20, 20


@dataclass(frozen=True, slots=True)
class PdfLine:
    """A line or a part of one, as Markdown. One with `cells` is a table's row."""

    text: str
    page: int
    left: float
    right: float
    top: float
    bottom: float
    size: float
    is_bold: bool
    cells: tuple[str, ...] = ()
    is_aside: bool = False


def page_parts(page: Any, words: list[PdfLine]) -> list[PdfLine]:
    """The rows of ruled tables, and the runs of words outside them."""
    parts = []
    for table in page.find_tables():
        inside = [word for word in words if _is_in(word, table.bbox)]
        held = {box: [word for word in inside if _is_in(word, box)] for box in table.cells}
        filled = [box for box in held if held[box]]
        lefts, tops = (sorted({box[side] for box in filled}) for side in (0, 1))
        if len(lefts) < 2 or len(tops) < 2:
            continue  # a frame or a shaded box
        for top in tops:
            boxes = [box for box in filled if box[1] <= top < box[3]]
            cells = [next((held[b] for b in boxes if b[0] <= x < b[2]), []) for x in lefts]
            records = [cells] if top == tops[0] else _unstacked(cells)
            step = (min(box[3] for box in boxes) - top) / len(records)
            for number, record in enumerate(records):
                line = _merged([word for cell in record for word in cell])
                line = replace(line, left=table.bbox[0], right=table.bbox[2])
                line = replace(line, top=top + number * step, bottom=top + (number + 1) * step)
                parts.append(replace(line, cells=tuple(map(_cell_text, record))))
        taken = {word for box in filled for word in held[box]}
        words = [word for word in words if word not in taken]
    for row in _rows(words):
        runs = [[row[0]]]
        for before, word in pairwise(row):
            is_section = word.is_bold and word.text[0].isalpha() and _SECTION.fullmatch(before.text)
            is_item = MARKER.match(before.text) and before.text != "-"
            is_marker = len(runs[-1]) == 1 and (is_section or is_item)
            if word.left - before.right > word.size * (3 if is_marker else _CELL_GAP):
                runs.append([])
            runs[-1].append(word)
        parts += map(_merged, runs)
    return parts


def _unstacked(cells: list[list[PdfLine]]) -> list[list[list[PdfLine]]]:
    """Rows of figures often have no rules between them."""
    stacks = [_rows(cell) for cell in cells]
    figures = [any(map(str.isdecimal, _merged(row).text)) for row in stacks[-1]]
    if len(set(map(len, stacks))) == 1 and all(figures):
        return [list(record) for record in zip(*stacks, strict=True)]
    return [cells]


def _is_in(word: PdfLine, box: Sequence[float]) -> bool:
    across, down = (word.left + word.right) / 2, (word.top + word.bottom) / 2
    return box[0] <= across < box[2] and box[1] <= down < box[3]


def _cell_text(words: Sequence[PdfLine]) -> str:
    return re.sub(r"(?<=\w-)\n", "", "\n".join(_merged(row).text for row in _rows(words)))


def _rows(parts: Sequence[PdfLine]) -> list[list[PdfLine]]:
    rows: list[list[PdfLine]] = []
    for part in sorted(parts, key=lambda part: part.top):
        if not rows or part.top + min(part.size, rows[-1][0].size) / 3 > rows[-1][0].bottom:
            rows.append([])
        rows[-1].append(part)
    return [sorted(row, key=lambda part: part.left) for row in rows]


def _merged(parts: Sequence[PdfLine]) -> PdfLine:
    # Neither smaller code nor a drop capital sets the size of a line.
    main = max(parts, key=lambda part: (len(part.text) > 2, part.size, len(part.text)))
    text = ""
    for before, part in pairwise([parts[0], *parts]):
        is_raised = part.size * LARGER < main.size and part.bottom < main.bottom - main.size / 5
        if is_raised and re.fullmatch(r"\d[\d,]*", part.text):
            text += f"<sup>{part.text}</sup>"
        else:
            text += " " * (abs(part.left - before.right) > part.size / 10) + part.text
    left, right = min(part.left for part in parts), max(part.right for part in parts)
    is_bold = all(part.is_bold for part in parts if any(map(str.isalpha, part.text)))
    return replace(main, text=text.strip(), left=left, right=right, is_bold=is_bold & main.is_bold)


def without_running_lines(
    pages: Sequence[tuple[list[PdfLine], float, float]], body: float
) -> Iterator[list[PdfLine]]:
    """Page numbers go. A header or footer is kept once, as an aside, unless it repeats a title."""
    outer = [list(_in_margins(*page, body)) for page in pages]
    counts = Counter(key for rows in outer for row in rows for key in _likenesses(_merged(row)))
    seen: set[object] = set()
    titles = [p.text for parts, _, _ in pages for p in parts if p.size > body * LARGER]
    for (parts, _, _), rows in zip(pages, outer, strict=True):
        for row in rows:
            line = _merged(row)
            repeated = {key for key in _likenesses(line) if counts[key] > 1}
            is_number = _PAGE_NUMBER.fullmatch(line.text)
            if repeated or is_number:
                parts = [part for part in parts if part not in row]
                if not (is_number or repeated & seen or any(line.text in t for t in titles)):
                    parts.append(replace(line, is_aside=True))
                seen |= repeated
        yield parts


def _in_margins(
    parts: list[PdfLine], top: float, end: float, body: float
) -> Iterator[list[PdfLine]]:
    """The one or two rows at each end of a page, if they stand apart from the rest."""
    rows, margin = _rows(parts), (end - top) * _MARGIN
    gaps = [n for n, (a, b) in enumerate(pairwise(rows), 1) if b[0].top - a[0].bottom > body]
    first = max((n for n in gaps if n <= 2), default=0)
    last = min((n for n in gaps if n >= max(first, len(rows) - 2)), default=len(rows))
    for row in rows[:first] + rows[last:]:
        is_outer = row[0].top < top + margin or row[0].bottom > end - margin
        if is_outer and not row[0].cells and row[0].size < body * LARGER:
            yield row


def _likenesses(line: PdfLine) -> set[object]:
    """What a running line shares with its like: its words, or a number that counts the pages."""
    numbers = re.findall(r"(?i)(?:^|page )(\d{1,4})(?!\S)|(?<!\S)(\d{1,4})$", line.text)
    place = round(line.top)
    return {(place, line.text), *((place, int("".join(each)) - line.page) for each in numbers)}


def page_lines(parts: list[PdfLine], body: float) -> list[PdfLine]:
    """A page's, in reading order. Small print at the foot of a column is an aside."""
    lines = []
    for column in _columns(parts):
        own = list(_with_unruled_tables(_rows(column)))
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
    """Cut at a gutter with prose on both sides, and at whatever crosses it."""
    starts = Counter(int(part.left) for part in parts if _is_prose([part]))
    for gutter in sorted(left for left, lines in starts.items() if lines > 1):
        columns: list[list[PdfLine]] = [[]]
        crossings = [(any(p.left < gutter < p.right for p in row), row) for row in _rows(parts)]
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


def _with_unruled_tables(rows: list[list[PdfLine]]) -> Iterator[PdfLine]:
    """Rows whose gaps line up are a table."""
    start = 0
    while start < len(rows):
        stop, lefts = start + 1, _column_starts(rows[start])
        while len(lefts) > 1 and stop < len(rows):
            row, wider = rows[stop], _column_starts([p for r in rows[start : stop + 1] for p in r])
            is_near = row[0].top - rows[stop - 1][0].bottom < ROW_GAP * row[0].size
            if not is_near or len(wider) < len(lefts) or row[-1].right < lefts[1] or row[0].cells:
                break
            stop, lefts = stop + 1, wider
        if sum(len(row) > 1 for row in rows[start:stop]) < 2 or rows[start][0].cells:
            is_ruled = any(part.cells for part in rows[start])
            yield from rows[start] if is_ruled else [_merged(rows[start])]
            start += 1
            continue
        records: list[list[PdfLine]] = []
        for row in rows[start:stop]:
            is_wrapped = len(row) == 1 or all(part.text[0].islower() for part in row)
            if not (records and is_wrapped and row[0].left >= lefts[1]):
                records.append([])
            records[-1] += row
        for record in records:
            spans = pairwise([*lefts, float("inf")])
            cells = [_cell_text([p for p in record if a <= p.left < b]) for a, b in spans]
            top, bottom = record[0].top, record[-1].bottom
            yield replace(_merged(record), cells=(*cells,), top=top, bottom=bottom)
        start = stop


def _column_starts(parts: Sequence[PdfLine]) -> list[float]:
    lefts, reach = [], float("-inf")
    for part in sorted(parts, key=lambda part: part.left):
        lefts += [part.left] * (part.left > reach)
        reach = max(reach, part.right)
    return lefts
