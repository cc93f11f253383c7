"""From a PDF's lines to paragraphs, headings, lists and tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..text.wrapping import ENDS_SENTENCE, wraps
from .extracted import MARKS
from .markdown_writing import table_lines
from .pdf_lines import (
    DOUBLE_GAP,
    HEADING_WORDS,
    LARGER,
    LINE_GAP,
    MARKER,
    PROSE_WORDS,
    ROW_GAP,
    PdfLine,
)

_BULLET = re.compile(r"^(?:[•◦▪●○■‣➢–-] |(?=[☐☑☒❑✓✗] [^☐☑☒❑✓✗]+$))")
_KEEPS_HYPHEN = {"non", "self", "well", "third", "full", "long", "short", "high", "low"}


@dataclass(slots=True)
class _Markdown:
    parts: list[str] = field(default_factory=list)
    length: int = 0
    pages: list[int] = field(default_factory=list)

    def add(self, gap: str, text: str, page: int) -> None:
        gap *= bool(self.length)
        self.pages += [self.length + len(gap)] * (page - len(self.pages))
        self.parts += [gap, text]
        self.length += len(gap) + len(text)


def pdf_blocks(lines: Sequence[PdfLine]) -> list[list[PdfLine]]:
    """Group lines into paragraphs and tables.

    An aside is kept out of the block that it interrupts, and stays on its own page.
    """
    blocks: list[list[PdfLine]] = []
    latest: dict[bool, list[PdfLine]] = {False: [], True: []}
    for before, line in pairwise([*lines[:1], *lines]):
        block = latest[line.is_aside]
        if block and (before.is_aside or not line.is_aside) and _goes_on(block[-1], line):
            is_moved = line.page > block[-1].page == block[0].page and not line.is_aside
            if is_moved:
                place = next(n for n in reversed(range(len(blocks))) if blocks[n] is block)
                earlier = [each for each in blocks[place + 1 :] if each[0].page < line.page]
                blocks[place : place + len(earlier) + 1] = [*earlier, block]
            block.append(line)
        else:
            latest[line.is_aside] = [line]
            blocks.append(latest[line.is_aside])
    return blocks


def _goes_on(before: PdfLine, line: PdfLine) -> bool:
    gap = (line.top - before.bottom) / max(line.size, 1)
    is_overleaf = line.page != before.page or line.top < before.top
    if line.page > before.page + 1 or (
        line.is_aside and not (line.text.strip(MARKS) and before.text.strip(MARKS))
    ):
        return False  # A picture or a scanned page lies between them.
    if before.cells or line.cells:
        has_own_header = line.is_bold and not before.is_bold
        is_next = not has_own_header if is_overleaf else gap < ROW_GAP
        return is_next and len(before.cells) == len(line.cells)
    is_cut = len(before.text.split()) >= PROSE_WORDS and not _ends(before.text)
    is_resized = max(before.size, line.size) > min(before.size, line.size) * LARGER
    if MARKER.match(line.text) or line.text.startswith("<sup>"):
        return False
    if (is_resized or before.is_bold != line.is_bold) and not (is_cut and line.text[0].islower()):
        return False
    if is_overleaf:
        return is_cut and not line.is_aside
    return gap < (DOUBLE_GAP if is_cut else LINE_GAP)


def _ends(text: str) -> bool:
    return bool(ENDS_SENTENCE.search(re.sub(r"<sup>[\d,]+</sup>$", "", text)[-20:]))


def as_markdown(blocks: Sequence[Sequence[PdfLine]], body: float) -> _Markdown:
    sizes = [_heading_size(block, body) for block in blocks]
    levels = sorted(set(filter(None, sizes)), reverse=True)
    everything = " ".join(line.text for block in blocks for line in block).lower()
    words = set(re.findall(r"\w+(?:-\w+)*", everything))
    markdown, list_left = _Markdown(), 0.0
    for block, size in zip(blocks, sizes, strict=True):
        first = block[0]
        if first.cells:
            _write_table(block, markdown)
            continue
        is_item = not size and MARKER.match(first.text)
        is_nested = is_item and list_left and first.size / 2 < first.left - list_left < 6 * body
        list_left = list_left if is_nested else first.left * bool(is_item)
        opening = "#" * min(levels.index(size) + 1, 6) + " " if size else "    " * bool(is_nested)
        texts = [_BULLET.sub("- ", first.text), *(line.text for line in block[1:])]
        gap, texts[0] = "\n\n", opening + texts[0]
        joins = wraps([re.sub(r"<sup>[\d,]+</sup>", "", text).strip() or "-" for text in texts])
        for line, (text, after), joined in zip(
            block, pairwise([*texts, ""]), [*joins, False], strict=True
        ):
            broken = re.search(r"(\w+)-$", text[-40:]) if after[:1].isalnum() else None
            is_mended = broken and _is_one_word(broken[1], re.split(r"\W", after)[0], words)
            markdown.add(gap, text[:-1] if is_mended else text, line.page)
            gap = "" if broken else " " if joined or size else "\n"
    return markdown


def _write_table(block: Sequence[PdfLine], markdown: _Markdown) -> None:
    header = [cell.text for cell in block[0].cells]
    rows = [
        row
        for before, row in pairwise([block[0], *block])
        if before.page == row.page or [cell.text for cell in row.cells] != header
    ]
    pages = {cell: row.page for row in rows for cell in row.cells}
    for number, (line, cell) in enumerate(table_lines([row.cells for row in rows])):
        markdown.add("\n" if number else "\n\n", line, pages[cell])


def _heading_size(block: Sequence[PdfLine], body: float) -> int:
    """The block's font size if it is a heading, or else 0."""
    first, text = block[0], " ".join(line.text for line in block)
    is_bold = all(line.is_bold for line in block)
    stands_out = first.size > body * LARGER or (is_bold and first.size * LARGER > body)
    is_title = len(text.split()) <= HEADING_WORDS and text[-1] not in ".,;" and not first.cells
    is_heading = stands_out and is_title and any(map(str.isalpha, text)) and not _BULLET.match(text)
    return round(first.size) if is_heading else 0


def _is_one_word(start: str, end: str, words: set[str]) -> bool:
    """Whether a hyphen at a line's end only marks the break, judging by the document's `words`."""
    if not (start.isalpha() and end[:1].islower()) or f"{start}-{end}".lower() in words:
        return False
    return (start + end).lower() in words or start.lower() not in _KEEPS_HYPHEN
