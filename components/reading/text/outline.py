"""What each block stands under: headings, the line that opens its list, and its table's header."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from .blocks import BlockKind, TextBlock, read_blocks
from .table_shapes import is_data
from .ticks import BOX
from .wrapping import DANGLES, ENDS_SENTENCE, FIELD

PLAIN_LEVEL = 7  # A heading that is only a short line lies below all of Markdown's.
_TITLE_WORDS, _TITLE_CHARACTERS = 8, 70
_NAME_WORDS = 8
_ASKED = re.compile(r"Q(?:uestion)? ?\d*[:.] ")


class Placed(NamedTuple):
    """A block in the outline, with the numbers of its `headings` and `leads`, outermost first."""

    block: TextBlock
    headings: tuple[int, ...]
    leads: tuple[int, ...]
    columns: tuple[str, ...]


def read_outline(text: str) -> list[Placed]:
    blocks = list(_with_headers(_with_plain_headings(read_blocks(text))))
    placed: list[Placed] = []
    headings: list[int] = []
    leads: list[int] = []
    columns: tuple[str, ...] = ()
    for number, block in enumerate(blocks):
        if block.kind is BlockKind.HEADING:
            headings, leads = [n for n in headings if blocks[n].depth < block.depth], []
        while leads and not _governs(blocks[leads[-1]], block, blocks[leads[-1] + 1]):
            leads.pop()
        if block.kind is BlockKind.HEADER:
            columns = tuple(cell.text for cell in block.cells)
        elif block.kind is not BlockKind.ROW or blocks[number - 1].paragraph != block.paragraph:
            columns = ()
        placed.append(Placed(block, tuple(headings), tuple(leads), columns))
        if block.kind is BlockKind.HEADING:
            headings.append(number)
        elif block.kind is BlockKind.ITEM or _opens(block, blocks[number - 1] if number else None):
            leads.append(number)
    return placed


def _opens(block: TextBlock, before: TextBlock | None) -> bool:
    """Whether the block introduces what follows: it ends in a colon, or is an FAQ's question."""
    if block.text.endswith("?") and not block.cells:
        is_first = before is None or before.paragraph != block.paragraph
        return bool(_ASKED.match(block.text)) or (is_first and not FIELD.match(block.text))
    return block.text.endswith(":") and not block.cells


def named_cells(row: Placed) -> Iterator[tuple[TextBlock, str, str]]:
    """Each cell that says something, with the names of its row and its column."""
    cells = row.block.cells
    names = [cells[0]]
    # A number or a year alone may not tell rows apart.
    if not _has_letters(cells[0].text):
        names += [cell for cell in cells[1:-1] if _is_name(cell.text)][:1]
    for number, cell in enumerate(cells):
        if any(map(str.isalnum, cell.text)):
            others = (each for each in names[: 2 * number] if each.text and each is not cell)
            name = ", ".join(each.text.removesuffix(":") for each in others)
            yield cell, name, "".join(row.columns[number : number + 1])


def _is_name(text: str) -> bool:
    return text[:1].isalpha() and len(text.split()) <= _NAME_WORDS


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _governs(lead: TextBlock, block: TextBlock, first: TextBlock) -> bool:
    """Whether `block` still belongs under `lead`. `first` is the block just after `lead`."""
    if block.depth != lead.depth:
        return block.depth > lead.depth
    if lead.kind is BlockKind.ITEM:
        if block.kind is not BlockKind.ITEM:
            return block.paragraph == lead.paragraph
        # Bullets under a numbered line are often not indented.
        is_title = lead.marker[-1] in ".)" and not ENDS_SENTENCE.search(lead.text[-9:])
        return block.marker != lead.marker and (is_title or lead.text.endswith(":"))
    is_next_lead = block.text.endswith("?") or (block.text.endswith(":") and _is_short(block.text))
    if block.kind is BlockKind.PROSE and is_next_lead:
        return False
    if BOX.match(first.written.text) and BOX.match(block.written.text):
        return True
    if first.kind is BlockKind.PROSE and first.paragraph != lead.paragraph:
        return block.paragraph == first.paragraph and (_is_short(lead.text) or lead.text[-1] == "?")
    return block.paragraph == first.paragraph or block.marker == first.marker != ""


def _with_plain_headings(blocks: Sequence[TextBlock]) -> list[TextBlock]:
    """Turn plain-text titles into headings.

    A title is a short line with no stop that follows a break, and has more than such lines below.
    """
    result = list(blocks)
    for number, block in enumerate(blocks[:-1]):
        before, after = blocks[number - 1], blocks[number + 1]
        is_apart = (
            not number
            or before.paragraph != block.paragraph
            or bool(ENDS_SENTENCE.search(before.text[-9:]))
        )
        if not (is_apart and _is_title(block) and after.kind is not BlockKind.HEADING):
            continue
        if block.kind is BlockKind.ITEM:
            # "4.2 Refunds" heads what follows it, and the last item of a list does not.
            is_listed = number and before.kind is BlockKind.ITEM and _is_title(before)
            if after.kind is BlockKind.PROSE and "1" in block.marker and not is_listed:
                level = PLAIN_LEVEL + block.marker.count("1") - 1
                result[number] = replace(block, kind=BlockKind.HEADING, depth=level)
        elif after.kind is not BlockKind.PROSE or re.search(r"[.!?:]", after.text):
            result[number] = replace(block, kind=BlockKind.HEADING, depth=PLAIN_LEVEL + 1)
            # A title by itself just above another heads that one.
            is_alone = number == 1 or blocks[number - 2].paragraph != before.paragraph
            if number and is_alone and before.kind is BlockKind.PROSE and _is_title(before):
                result[number - 1] = replace(before, kind=BlockKind.HEADING, depth=PLAIN_LEVEL)
    return result


def _is_title(block: TextBlock) -> bool:
    text = block.text
    return (
        (block.kind is BlockKind.ITEM or (block.kind is BlockKind.PROSE and not block.depth))
        and _is_short(text)
        and text[0].isalnum()
        and not text[0].islower()
        and _has_letters(text)
        and not (
            re.search(r"[.!?;:]\W*$|[.!?] ", text) or FIELD.match(text) or DANGLES.search(text)
        )
    )


def _is_short(text: str) -> bool:
    return len(text) <= _TITLE_CHARACTERS and len(text.split()) <= _TITLE_WORDS


def _with_headers(blocks: Sequence[TextBlock]) -> Iterator[TextBlock]:
    """Drop a table's empty header, and promote its first row unless that holds data or a field."""
    for _, run in groupby(blocks, lambda block: block.paragraph):
        header, *rows = run
        if header.kind is not BlockKind.HEADER or header.text:
            yield header
        elif len(header.cells) > 2 and len(rows) > 1:
            first, *below = ([cell.text for cell in row.cells] or [""] for row in rows)
            if not is_data(first, below):
                rows[0] = replace(rows[0], kind=BlockKind.HEADER)
        yield from rows
