"""One page of a PDF as its parts: runs of words, the rows of tables, and what stands aside."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import pypdfium2

from .extracted import PICTURE, REDACTION, SLANTED
from .icons import ICON_SIZE
from .markdown_writing import escaped
from .pdf_line_numbers import LineNumbers
from .pdf_lines import PdfLine, in_runs
from .pdf_objects import Box, Frame, Glyph, Pixels, read_drawing, read_glyphs, read_notes
from .pdf_pictures import pictures, signs
from .pdf_tables import ruled_cells, with_ruled_tables
from .pdf_visibility import letters_in_force
from .pdf_words import as_words

_WATERMARK_SIZE, _FIELD_SIZE = 20, 10  # points


class PdfPage(NamedTuple):
    """A page's parts. `turned` has those in each other direction, and `unread` has the pictures."""

    parts: list[PdfLine]
    height: float
    turned: list[list[PdfLine]]
    unread: list[PdfLine]


class _View:
    """The page, turned so that the text of one direction is upright."""

    def __init__(
        self, page: pypdfium2.PdfPage, number: int, glyphs: list[Glyph], turns: int, pixels: Pixels
    ) -> None:
        self.number, self.frame = number, Frame(page.get_bbox(), turns)
        self.pixels, self.whole = pixels.turned(turns), self.frame.box(*self.frame.bounds)
        drawing = read_drawing(page, self.frame)
        self.shapes, self.notes = drawing.shapes, list(read_notes(page, self.frame))
        struck = [note.box for note in self.notes if note.kind == "strike"]
        self.words = as_words(
            letters_in_force(glyphs, self.frame, self.pixels, drawing, struck), number
        )
        self.tables = ruled_cells(self.shapes)

    def word(self, text: str, box: Box) -> PdfLine:
        """Make a word of a field, sign or picture, level with the nearest word on its line."""
        line = (x for x in self.words if box.top - 2 < (x.top + x.bottom) / 2 < box.bottom + 2)
        near = min(line, key=lambda x: (abs(x.right - box.left), x.top), default=None)
        if near and box.height < 3 * near.size:
            return replace(near, text=text, left=box.left, right=box.right, is_bold=False)
        size = min(_FIELD_SIZE, max(box.height, 1))
        return PdfLine(text, self.number, box.left, box.right, box.top, box.top + size, size, False)

    def cell_at(self, box: Box) -> Box | None:
        cells = (cell for table in self.tables if len(table) > 3 for cell in table)
        return next((cell for cell in cells if cell.holds(box)), None)

    def box_of(self, word: PdfLine, other: "_View") -> Box:
        """Where a word of another view is in this one."""
        box, (width, height) = Box(word.left, word.top, word.right, word.bottom), other.whole[2:]
        for _ in range((self.frame.turns - other.frame.turns) % 4):
            box = Box(height - box.bottom, box.left, height - box.top, box.right)
            width, height = height, width
        return box

    def parts(self, words: list[PdfLine]) -> list[PdfLine]:
        rows, others = with_ruled_tables(self.tables, words)
        return [*rows, *in_runs(others)]


def read_page(page: pypdfium2.PdfPage, number: int, line_numbers: LineNumbers) -> PdfPage:
    glyphs, pixels = read_glyphs(page), Pixels.of(page)
    counts = Counter(glyph.pen.turns for glyph in glyphs if glyph.pen.turns is not None)
    directions = [turns for turns, _ in counts.most_common()] or [0]
    main, *others = (_View(page, number, glyphs, turns, pixels) for turns in directions)
    main.words = line_numbers.removed(main.words, main.whole.height)
    drawn = list(
        pictures(main.shapes, [x for view in (main, *others) for x in view.words], main.whole)
    )
    drawn += [note.box for note in main.notes if note.kind == "stamp"]
    fields = [(escaped(note.text), note.box) for note in main.notes if note.text]
    taken = [*drawn, *(note.box.grown(2) for note in main.notes if note.kind == "text")]
    found = [*fields, *signs(main.shapes, main.words, main.pixels, taken)]
    # A field is typed over a line of underscores, and a cross into its box.
    words = [
        word
        for word in main.words
        if not any(
            box.holds(word) and (text == REDACTION or re.fullmatch(r"[\\_.]+|.", word.text))
            for text, box in found
        )
    ]
    words += [main.word(text, box) for text, box in found]
    unread = [*((PICTURE, box) for box in drawn), *_slanted(glyphs, main.frame)]
    in_line = [(mark, box) for mark, box in unread if _is_in_line(box, main)]
    words += [main.word(mark, box) for mark, box in in_line]
    turned = []
    for view in others:
        words += _moved_into_cells(view, main)
        # The labels of a chart's axis say nothing without the chart.
        charts = [box.grown(ICON_SIZE) for box in drawn]
        own = [x for x in view.words if not any(y.holds(main.box_of(x, view)) for y in charts)]
        turned.append(view.parts(own))
    aside = [main.word(*each) for each in unread if each not in in_line]
    return PdfPage(main.parts(words), main.whole.height, turned, aside)


def _is_in_line(box: Box, view: _View) -> bool:
    cell = view.cell_at(box)
    return bool(cell and cell.height >= box.height) or any(
        box.height < 2.5 * word.size
        and box.top < (word.top + word.bottom) / 2 < box.bottom
        and max(box.left - word.right, word.left - box.right) < word.size
        for word in view.words
    )


def _slanted(glyphs: Sequence[Glyph], frame: Frame) -> Iterator[tuple[str, Box]]:
    """A mark and its box for each slanted text object, unless it is as large as a watermark."""
    firsts = {glyph.pen: glyph for glyph in reversed(glyphs) if glyph.pen.turns is None}
    for pen, glyph in firsts.items():
        if pen.size < _WATERMARK_SIZE:
            yield SLANTED, frame.box(*glyph.bounds)


def _moved_into_cells(view: _View, main: _View) -> Iterator[PdfLine]:
    """Take turned words out of `view`, and put them into the cells of `main` that hold them.

    A narrow column's name is often written upwards.
    """
    # In a table with no upright words, it is the whole table that is turned.
    tables = (x for x in main.tables if len(x) > 3)
    upright = [cell for x in tables if any(y.holds(z) for y in x for z in main.words) for cell in x]
    cells: dict[Box | None, list[PdfLine]] = {}
    for word in view.words:
        box = main.box_of(word, view)
        cells.setdefault(next((cell for cell in upright if cell.holds(box)), None), []).append(word)
    view.words = cells.pop(None, [])
    for cell, words in cells.items():
        if cell:
            text, top = " ".join(run.text for run in in_runs(words)), cell.top + cell.height / 2
            yield replace(
                words[0], text=text, left=cell.left, right=cell.right, top=top - 1, bottom=top + 1
            )
