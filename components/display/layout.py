"""Where each phrase goes, so that a browser can join partners without a script.

Both sentences are laid along one row of slots, and partners share a slot wherever word order
allows. The stylesheet gives each slot two grid tracks, which makes its centre a grid line: a
curve stretched between two such lines meets its phrases whatever the font or the wrapping.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ..doc.records.explanation import Explanation
from ..doc.records.parts import Link, Phrase
from .text import Piece, cut

# The container widths, in em, at which the stylesheet can turn the two columns into two rows.
ROW_WIDTHS = (20, 28, 36, 44, 52, 60, 70)
_EM_PER_CHARACTER = 0.48
_EM_PER_PHRASE = 2.6
_NAMES_EM = 7
# In rows, a cell wider than this may wrap to two lines.
_UNWRAPPED_EM = 10
# With this many slanting lines, partners are numbered as well.
_TANGLE = 3


@dataclass(slots=True)
class Block:
    """A phrase, or the words between two. `tail` is the punctuation that follows a phrase."""

    text: str
    links: tuple[int, ...]
    tail: str = ""


@dataclass(slots=True)
class Cell:
    """One side's share of a slot: a block where lines end, or a run of blocks where none does."""

    blocks: list[Block]
    ends: list[int]
    slot: int = 0


@dataclass(frozen=True, slots=True)
class Line:
    link: int
    premise_slot: int
    hypothesis_slot: int


@dataclass(frozen=True, slots=True)
class Layout:
    premise: list[Cell]
    hypothesis: list[Cell]
    lines: list[Line]
    slots: int
    row_width: int | None

    @property
    def partner_numbers(self) -> dict[int, int]:
        """A number for each joined link, if the lines alone would be hard to follow."""
        if sum(line.premise_slot != line.hypothesis_slot for line in self.lines) < _TANGLE:
            return {}
        return {line.link: number for number, line in enumerate(self.lines, 1)}


def side_pieces(text: str, phrases: Sequence[Phrase | None]) -> list[Piece]:
    """One side, cut at its phrases. The keys are positions in `phrases`."""
    return cut(text, {i: (phrase.start, phrase.end) for i, phrase in enumerate(phrases) if phrase})


def leading_link(numbers: Sequence[int], links: Sequence[Link]) -> int:
    """Of the links that share some words, the one whose colour they take."""
    return max(numbers, key=lambda number: links[number].decisive)


def lay_out(explanation: Explanation) -> Layout:
    links = explanation.links
    joined = {i for i, link in enumerate(links) if link.premise and link.hypothesis}
    premise = _cells(_blocks(explanation.premise, [link.premise for link in links]), joined)
    hypothesis = _cells(_blocks(explanation.hypothesis, [x.hypothesis for x in links]), joined)
    left, right = (
        {link: i for i, cell in enumerate(side) for link in cell.ends}
        for side in (premise, hypothesis)
    )
    partners = {link: (left[link], right[link]) for link in left if link in right}

    slots: list[tuple[Cell | None, Cell | None]] = []
    i = j = 0
    for next_i, next_j in _longest_chain(sorted(partners.values())):
        slots += zip_longest(premise[i:next_i], hypothesis[j:next_j])
        slots.append((premise[next_i], hypothesis[next_j]))
        i, j = next_i + 1, next_j + 1
    slots += zip_longest(premise[i:], hypothesis[j:])

    width = 0.0
    for number, slot in enumerate(slots):
        cells = [cell for cell in slot if cell]
        for cell in cells:
            cell.slot = number
        width += max(map(_least_width, cells))
    lines = [Line(link, premise[i].slot, hypothesis[j].slot) for link, (i, j) in partners.items()]
    row_width = next((limit for limit in ROW_WIDTHS if width + _NAMES_EM <= limit), None)
    return Layout(premise, hypothesis, lines, len(slots), row_width)


def _blocks(side: str, phrases: Sequence[Phrase | None]) -> list[Block]:
    blocks: list[Block] = []
    for piece in side_pieces(side, phrases):
        text = piece.text
        if blocks and blocks[-1].links and not piece.keys:
            attached = "" if text[:1].isspace() else "".join(text.split()[:1])
            if not any(character.isalnum() for character in attached):
                blocks[-1].tail, text = attached, text[len(attached) :]
        if text.strip():
            blocks.append(Block(text.strip(), piece.keys))
    return blocks


def _cells(blocks: Sequence[Block], joined: Container[int]) -> list[Cell]:
    cells: list[Cell] = []
    seen: set[int] = set()
    for block in blocks:
        ends = [link for link in block.links if link in joined and link not in seen]
        seen.update(ends)
        if ends or not cells or cells[-1].ends:
            cells.append(Cell([], ends))
        cells[-1].blocks.append(block)
    return cells


def _longest_chain(points: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most partners that come in the same order on both sides. `points` is sorted."""
    chains: list[list[tuple[int, int]]] = []
    for i, j in points:
        before = (chain for chain in chains if chain[-1][0] < i and chain[-1][1] < j)
        chains.append([*max(before, key=len, default=[]), (i, j)])
    return max(chains, key=len, default=[])


def _least_width(cell: Cell) -> float:
    """An estimate, in em, of the width below which a cell in a row becomes hard to read."""
    longest_word = max(len(word) for block in cell.blocks for word in block.text.split())
    one_line = sum(
        _EM_PER_CHARACTER * len(block.text) + (_EM_PER_PHRASE if block.links else 1)
        for block in cell.blocks
    )
    unbroken = _EM_PER_CHARACTER * longest_word + 1
    return max(min(one_line, _UNWRAPPED_EM), one_line / 2, unbroken)
