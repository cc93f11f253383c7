"""A PDF page's tables, whether rules divide their cells or only gaps do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import Any

from pdfplumber.table import (
    cells_to_tables,
    edges_to_intersections,
    intersections_to_cells,
    merge_edges,
)

from ..text.table_shapes import Cell
from .pdf_lines import ROW_GAP, PdfLine, in_rows, merged
from .pdf_objects import Box, Shape

_NEAR = 3  # points
_MOST_CROSSINGS = 40_000  # More is a drawing, which would take minutes to read.
_FEW_BANDS = 3  # a header, a body and a total

Words = list[PdfLine]


def ruled_cells(shapes: Sequence[Shape]) -> list[list[Box]]:
    """The cells of each table that is drawn with lines."""
    strokes = [x for shape in shapes for x in shape.strokes if max(x.width, x.height) >= 1]
    edges = merge_edges(list(map(_edge, strokes)), _NEAR, _NEAR, _NEAR, _NEAR)
    boxes = [Box(x["x0"], x["top"], x["x1"], x["bottom"]) for x in edges]
    level = [box for box in boxes if box.width > max(box.height, _NEAR)]
    upright = [box for box in boxes if box.height > max(box.width, _NEAR)]
    if len(level) * len(upright) > _MOST_CROSSINGS:
        return []
    closed = [*level, *upright, *_open_sides(level, upright)]
    edges = merge_edges(list(map(_edge, closed)), _NEAR, _NEAR, _NEAR, _NEAR)
    cells = intersections_to_cells(edges_to_intersections(edges, _NEAR, _NEAR))
    return [[Box(*map(float, cell)) for cell in table] for table in cells_to_tables(cells)]


def _edge(box: Box) -> dict[str, Any]:
    is_level = box.width > box.height
    box = box._replace(bottom=box.top) if is_level else box._replace(right=box.left)
    sides = {"x0": box.left, "x1": box.right, "top": box.top, "bottom": box.bottom}
    sizes = {"width": box.width, "height": box.height, "doctop": box.top}
    return sides | sizes | {"orientation": "h" if is_level else "v", "object_type": "line"}


def _open_sides(level: Sequence[Box], upright: Sequence[Box]) -> Iterator[Box]:
    """Add the outer lines that are missing from a table with only inner ones."""
    for rule in upright:
        reach = rule.grown(_NEAR)
        met = [
            x
            for x in level
            if reach.top < x.top < reach.bottom and x.left < reach.left and reach.right < x.right
        ]
        if met:
            left, right = max(x.left for x in met), min(x.right for x in met)
            yield from (Box(x, rule.top, x, rule.bottom) for x in (left, right))
            ends = (
                y
                for y in (rule.top, rule.bottom)
                if any(rule.top + _NEAR < x.top < rule.bottom - _NEAR for x in met)
            )
            yield from (Box(left, y, right, y) for y in ends)


def with_ruled_tables(tables: Sequence[Sequence[Box]], words: Words) -> tuple[Words, Words]:
    """The tables' rows, and the words that are in none."""
    rows: Words = []
    for table in tables:
        left, right = min(box.left for box in table), max(box.right for box in table)
        whole = Box(left, min(box.top for box in table), right, max(box.bottom for box in table))
        inside = list(filter(whole.holds, words))
        held = {box: list(filter(box.holds, inside)) for box in table}
        filled = [box for box in held if held[box]]
        lefts, tops = sorted({box.left for box in filled}), sorted({box.top for box in filled})
        if len(lefts) < 2 or len(tops) < 2:
            continue  # a frame or a shaded box
        cells = {box: _cell(held[box]) for box in filled}
        for top in tops:
            boxes = [box for box in filled if box.top <= top < box.bottom]
            band = [next((box for box in boxes if box.left <= x < box.right), None) for x in lefts]
            own = [box for box in boxes if box.top == top]
            records = [(held[own[0]], [cells[box] if box else Cell("") for box in band])]
            if top != tops[0] and len(own) == len(boxes) == len(list(filter(None, band))):
                parted = _unstacked({box: held[box] for box in boxes}, len(tops) <= _FEW_BANDS)
                if len(parted) > 1:
                    records = [
                        (record, [_cell(list(filter(x.holds, record)) if x else []) for x in band])
                        for record in parted
                    ]
            step = (min(box.bottom for box in boxes) - top) / len(records)
            for number, (record, row) in enumerate(records):
                is_bold = all(cell.is_header for cell in row if cell.text)
                text, at = " ".join(cell.text for cell in row), top + number * step
                line = replace(merged(record), text=text, is_bold=is_bold, cells=tuple(row))
                rows.append(replace(line, left=left, right=right, top=at, bottom=at + step))
        taken = {word for box in filled for word in held[box]}
        words = [word for word in words if word not in taken]
    return rows, words


def _unstacked(held: dict[Box, Words], is_sparse: bool) -> list[Words]:
    """Split the words between two ruled lines into table rows, wherever the cells start anew."""
    stacks = {box: [merged(row) for row in in_rows(words)] for box, words in held.items()}
    first, last = min(stacks), max(stacks)
    rows = in_rows([word for words in held.values() for word in words])
    are_figures = all(any(map(str.isdecimal, line.text)) for line in stacks[last])
    are_names = is_sparse and not any(x.text[0].islower() for each in stacks.values() for x in each)
    if len({len(rows), *map(len, stacks.values())}) == 1 and (
        are_figures or (are_names and len(rows) > 2)
    ):
        return rows
    records: list[Words] = []
    for row in rows:
        starts = {
            box: not _is_wrapped(before, line, box.right - (before.left - box.left))
            for box, lines in stacks.items()
            for before, line in pairwise(lines)
            if any(word.top == line.top for word in row)
        }
        is_new = first in starts and len(starts) > 1 and any(starts.values())
        if not records or (is_sparse and is_new):
            records.append([])
        records[-1] += row
    return records


def _is_wrapped(before: PdfLine, line: PdfLine, right: float) -> bool:
    """Whether the line's first word would not have fitted on the one before."""
    word = (len(line.text.partition(" ")[0]) + 1) / len(line.text) * (line.right - line.left)
    return before.right + word > right


def _cell(words: Sequence[PdfLine]) -> Cell:
    text = re.sub(r"(?<=\w-)\n", "", "\n".join(merged(row).text for row in in_rows(words)))
    return Cell(text.replace("\n", " "), bool(words) and all(word.is_bold for word in words))


def with_unruled_tables(rows: list[Words]) -> Iterator[PdfLine]:
    """Merge each row into a line, with table cells where the gaps of several rows line up."""
    start = 0
    while start < len(rows):
        stop, lefts = _table_from(rows, start)
        if sum(len(row) > 1 for row in rows[start:stop]) < 2 or rows[start][0].cells:
            is_ruled = any(part.cells for part in rows[start])
            yield from rows[start] if is_ruled else [merged(rows[start])]
            start += 1
            continue
        spans = list(pairwise([*lefts, float("inf")]))
        for record in _records(rows[start:stop], spans):
            cells = [_cell([part for part in record if a <= part.left < b]) for a, b in spans]
            top, bottom = record[0].top, record[-1].bottom
            yield replace(merged(record), cells=(*cells,), top=top, bottom=bottom)
        start = stop


def _table_from(rows: list[Words], start: int) -> tuple[int, list[float]]:
    """Where a table that begins at row `start` stops, and the left edges of its columns."""
    stop, lefts = start + 1, _column_starts(rows[start])
    while len(lefts) > 1 and stop < len(rows):
        row, wider = rows[stop], _column_starts([p for r in rows[start : stop + 1] for p in r])
        gap = (row[0].top - rows[stop - 1][0].bottom) / row[0].size
        # Text in the first column alone ends the table, unless it goes on with the cell above.
        is_outside = row[-1].right < lefts[1] and not (gap < 0.5 and row[0].text[0].islower())
        if gap >= ROW_GAP or len(wider) < len(lefts) or is_outside or row[0].cells:
            break
        stop, lefts = stop + 1, wider
    return stop, lefts


def _records(rows: Sequence[Words], spans: Sequence[tuple[float, float]]) -> list[Words]:
    """Group an unruled table's printed lines into its rows.

    Rows are often further apart than a wrapped cell's lines. Where they are not, the words decide.
    """
    gaps = [min(x.top for x in b) - max(x.bottom for x in a) for a, b in pairwise(rows)]
    opens = [len(row) > 1 and not all(part.text[0].islower() for part in row) for row in rows[1:]]
    usual = median([gap for gap, is_new in zip(gaps, opens, strict=True) if is_new] or gaps)
    records = [list(rows[0])]
    for row, gap in zip(rows[1:], gaps, strict=True):
        columns = [(a, b) for a, b in spans if any(a <= part.left < b for part in row)]
        above = [[part for part in records[-1] if a <= part.left < b] for a, b in columns]
        has_name, is_lower = columns[0] == spans[0], all(x.text[0].islower() for x in row)
        is_prose = all(len(cell) > 1 or (cell and " " in cell[0].text) for cell in above)
        is_partial = len(columns) < len(spans) or is_lower or not all(above)
        is_tight = gap < usual - row[0].size / 5 and is_partial
        is_wrapped = is_prose and (is_lower or len(columns) == 1) and gap < usual + row[0].size / 5
        is_figure = all(re.match(r"\W?\d", x.text) for x in [*row, *(c[0] for c in above if c)])
        if not (is_tight or (is_wrapped and not is_figure and (not has_name or len(columns) == 1))):
            records.append([])
        records[-1] += row
    return records


def _column_starts(parts: Sequence[PdfLine]) -> list[float]:
    lefts, reach = [], float("-inf")
    for part in sorted(parts, key=lambda part: part.left):
        lefts += [part.left] * (part.left > reach)
        reach = max(reach, part.right)
    return lefts
