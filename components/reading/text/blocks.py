"""A text's blocks: paragraphs, headings, list items, table rows and code.

markdown-it finds Markdown's. Inside its paragraphs, the layout of plain text is read line by line.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import count, pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ... import TooLongError
from .html_tables import HtmlTable, has_html_table, html_tables, without_tags
from .inline import Plain, plain
from .sentences import Fits, sentence_ranges
from .table_shapes import Cell, as_grid, span, table_shape
from .ticks import BOX, with_ticks_said
from .traced import Traced
from .wrapping import DANGLES, wraps

_DEEPEST_LIST, _LARGEST_TABLE = 50, 1_000_000
# Rules that are off: indented text is seldom code, and references and HTML blocks would swallow
# their lines.
_PARSER = MarkdownIt("commonmark", {"maxNesting": 2 * _DEEPEST_LIST + 4}).enable("table")
_PARSER.disable(["code", "reference", "html_block", "inline"])
_LINE = re.compile(r"([^\n\r\v\f\x85\u2028\u2029]*)(?:\r\n|.|\Z)", re.DOTALL)
_BLANK = re.compile(r"[^\S\t]|[\ufeff\0]")
# Line starts that only look like Markdown: a year that ends a sentence, ">" for "more than", an
# underline, and a fence with a sentence for its name.
_NOT_MARKDOWN = re.compile(
    r"^\s*(?:\d{4,}[.)]|>(?==| ?[$€£]?\d(?!\d?[.)] ))|~{4,}\s*$"
    r"|(?:```|~~~)(?=[^\s`]+ [^={`]*$)(?!\S+\s*$))"
)
_MARKER = re.compile(
    r"(?:[-*+•–·▪◦●○■‣➢►]|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})\)|\d{1,3}\.|Step \d{1,2}[:.])\s+|[•▪◦●]"
    r"|(?P<clause>\d{1,3}(?:\.\d{1,3})+\.?)\s+(?=[A-Z][a-z])"
)
_CELL = re.compile(r"(?:^\||^|\|)((?:\\.?|[^|\\])*+)")


class BlockKind(Enum):
    PROSE = auto()
    HEADING = auto()
    ITEM = auto()
    HEADER = auto()
    ROW = auto()
    CODE = auto()


@dataclass(frozen=True, slots=True)
class Segment:
    """A piece of text with its offsets, which also take in the markup and marks around it."""

    start: int
    end: int
    text: Traced


@dataclass(frozen=True, slots=True)
class TextBlock:
    """A paragraph, heading, list item, table row or piece of code.

    `depth` is a heading's level, or else how deep in lists the block is. `marker` is the style of
    an item's marker. `cells` are a row's cells, or the lines of code.
    """

    kind: BlockKind
    written: Traced
    said: Plain
    depth: int
    paragraph: int
    marker: str = ""
    cells: tuple["TextBlock", ...] = ()

    @property
    def text(self) -> str:
        return self.said.text.text

    @property
    def whole(self) -> Segment:
        return Segment(*(self.written.extent() or (0, 0)), self.said.text)

    def sentences(self, fits: Fits) -> list[Segment]:
        texts = [self.said.text[a:b] for a, b in sentence_ranges(self.text, fits)]
        found = [(extent, text) for text in texts if (extent := text.extent())]
        first, written = self.whole.start, self.written.text
        starts = [first]
        for ((_, end), _), ((start, _), _) in pairwise(found):
            between = written[end - first : start - first]
            starts.append(start - len(re.split(r"\s", between)[-1]))
        return [
            Segment(start, start + len(written[start - first : end - first].rstrip()), text)
            for (start, end), (_, text) in zip(
                pairwise([*starts, self.whole.end]), found, strict=False
            )
        ]


def read_blocks(text: str) -> list[TextBlock]:
    """The text's blocks in order. Only markers, link targets and footnote marks are left out."""
    return [block for block in _blocks(text) if block.text or block.cells]


def _blocks(text: str) -> Iterator[TextBlock]:
    paragraphs, done = count(), 0
    if has_html_table(text):
        for table in html_tables(text, _Reader(text, 0, len(text), paragraphs).fences()):
            yield from _Reader(text, done, table.start, paragraphs).blocks()
            yield from _html_table(text, table, paragraphs)
            done = table.end
    yield from _Reader(text, done, len(text), paragraphs).blocks()


class _Reader:
    def __init__(self, text: str, start: int, end: int, paragraphs: Iterator[int]) -> None:
        self.text = text
        self.spans = [line.span(1) for line in _LINE.finditer(text, start, end)]
        self.lines = [_masked(text[slice(*line)]) for line in self.spans]
        self.tokens = _PARSER.parse("\n".join(self.lines))
        self.paragraphs = paragraphs

    def fences(self) -> list[tuple[int, int]]:
        lines = (token.map for token in self.tokens if token.type == "fence" and token.map)
        return [(self.spans[first][0], self.spans[stop - 1][1]) for first, stop in lines]

    def blocks(self) -> Iterator[TextBlock]:
        depth, done, marker, paragraph = 0, 0, "", 0
        for before, token in pairwise([Token("", "", 0), *self.tokens]):
            if token.type == "list_item_open":
                depth, marker = depth + 1, token.markup
                # Past its limit, the parser gives up on the whole rest of the text.
                if token.level > 2 * _DEEPEST_LIST:
                    raise TooLongError(f"a list is nested more than {_DEEPEST_LIST} levels deep")
            elif token.type == "list_item_close":
                depth, marker = depth - 1, ""
            elif token.type == "table_open":
                paragraph = next(self.paragraphs)
            elif token.type in ("inline", "fence", "tr_open") and token.map:
                first, stop = token.map
                if first < done:
                    continue  # a cell
                # Keep lines that the parser skipped, such as "42.", which it takes for an empty
                # item.
                yield from self._prose(self._lines(done, first), 0, "")
                inside = depth + (depth > 0 and not marker)
                if token.type == "tr_open":
                    yield self._row(first, before.type == "thead_open", inside, paragraph)
                elif token.type == "fence":
                    yield from self._fence(token, first, inside)
                else:
                    yield from self._inline(token, before, first, inside, marker)
                done, marker = stop, ""
        yield from self._prose(self._lines(done, len(self.lines)), 0, "")

    def _lines(self, first: int, stop: int) -> list[tuple[int, int]]:
        return [self.spans[n] for n in range(first, stop) if any(map(str.isalnum, self.lines[n]))]

    def _content(self, content: str, first: int) -> list[tuple[int, int]]:
        """Where the lines of a token's content are written."""
        spans = []
        for number, line in enumerate(content.split("\n"), first):
            if part := line.strip():
                start = self.spans[number][0] + self.lines[number].rindex(part)
                spans.append((start, start + len(part)))
        return spans

    def _inline(
        self, token: Token, opening: Token, first: int, depth: int, marker: str
    ) -> Iterator[TextBlock]:
        spans = self._content(token.content, first)
        is_heading = opening.type == "heading_open" and len(spans) == 1
        # A rule under a sentence does not make a heading of it.
        if is_heading and (opening.markup[0] == "#" or not token.content.endswith(".")):
            start, end = spans[0]
            number = _MARKER.match(self.text, start, end)
            place = number.end() if number else start, end
            yield _block(BlockKind.HEADING, self.text, place, int(opening.tag[1]), -1)
        else:
            yield from self._prose(spans, depth, marker)

    def _prose(
        self, spans: Sequence[tuple[int, int]], depth: int, marker: str
    ) -> Iterator[TextBlock]:
        """Split lines into paragraphs and items. `marker` is set if the first opens a list item."""
        if not spans:
            return
        paragraph = next(self.paragraphs)
        runs: list[tuple[str, list[tuple[int, int]]]] = []
        before = ""
        for start, end in spans:
            own = _MARKER.match(self.text, start, end)
            if own and own[0][0].isdecimal() and DANGLES.search(before[-12:]):
                own = None
            if own or not runs or BOX.match(self.text, start, end):
                style = re.sub(r"\w+", _style, own[0].strip()) if own else ""
                runs.append((style if runs else marker or style, []))
            runs[-1][1].append((own.end() if own else start, end))
            before = self.text[start:end]
        for number, (style, lines) in enumerate(runs):
            is_nested = bool(style) and (number > 0 or not marker)
            joins = wraps([self.text[start:end].strip() or "-" for start, end in lines])
            firsts = [0, *(n for n, goes_on in enumerate(joins, 1) if not goes_on), len(lines)]
            for first, stop in pairwise(firsts):
                kind = BlockKind.ITEM if style and not first else BlockKind.PROSE
                place = lines[first][0], lines[stop - 1][1]
                written = Traced.join((Traced.of(self.text, *at) for at in lines[first:stop]), " ")
                block = TextBlock(
                    kind, Traced.of(self.text, *place), _said(written), depth + is_nested, paragraph
                )
                yield replace(block, marker=style) if kind is BlockKind.ITEM else block

    def _row(self, line: int, is_header: bool, depth: int, paragraph: int) -> TextBlock:
        """Split a table row into cells. The parser would drop those that the header lacks."""
        row = Traced.of(self.text, *self.spans[line]).stripped("\ufeff\t >")
        start = int(row.places[0, 0])
        cells = [
            _block(BlockKind.PROSE, self.text, (start + cell.start(1), start + cell.end(1)), 0, -1)
            for cell in _CELL.finditer(row.text.removesuffix("|"))
        ]
        kind = BlockKind.HEADER if is_header else BlockKind.ROW
        return TextBlock(kind, row, _joined(cells, ", "), depth, paragraph, cells=tuple(cells))

    def _fence(self, token: Token, first: int, depth: int) -> Iterator[TextBlock]:
        spans = self._content(token.content, first + 1)
        if token.info.strip() in ("markdown", "md"):
            yield from self._prose(spans, depth, "")
        elif spans:
            paragraph = next(self.paragraphs)
            *lines, whole = [
                TextBlock(BlockKind.CODE, text, Plain(text.collapsed()), depth, paragraph)
                for place in [*spans, (spans[0][0], spans[-1][1])]
                for text in [Traced.of(self.text, *place)]
            ]
            yield replace(whole, cells=tuple(lines))


def _html_table(text: str, table: HtmlTable, paragraphs: Iterator[int]) -> Iterator[TextBlock]:
    def read(start: int, end: int) -> TextBlock:
        written = Traced.of(text, start, end).stripped()
        return TextBlock(BlockKind.PROSE, written, _said(without_tags(written)), 0, -1)

    rows: list[list[Cell]] = []
    blocks: dict[Cell, TextBlock] = {}
    for row in filter(None, table.rows):
        rows.append([])
        for each in row:
            block = read(each.start, each.end)
            spans = span(each.attribute("colspan")), span(each.attribute("rowspan"))
            rows[-1].append(Cell(block.text, each.is_header, *spans))
            blocks[rows[-1][-1]] = block
    shape = table_shape(as_grid(rows, _LARGEST_TABLE))
    for title in [*(read(*place) for place in table.loose), *map(blocks.__getitem__, shape.titles)]:
        yield replace(title, paragraph=next(paragraphs))
    paragraph, empty, done = next(paragraphs), read(0, 0), table.start

    def line(kind: BlockKind, columns: Sequence[Sequence[Cell]]) -> TextBlock:
        """Make a row's block. A cell merged with one above counts as written in the upper row."""
        nonlocal done
        stacks = [[blocks[cell] for cell in column if cell.text] for column in columns]
        cells = [replace(each[0], said=_joined(each, " ")) if each else empty for each in stacks]
        own = dict.fromkeys(cell for column in columns for cell in column if cell.text)
        said = [blocks[cell] for cell in own if blocks[cell].whole.start >= done]
        said.sort(key=lambda block: block.whole.start)
        start, done = (said[0].whole.start, said[-1].whole.end) if said else (done, done)
        written = Traced.of(text, start, done)
        return TextBlock(kind, written, _joined(said, ", "), 0, paragraph, cells=tuple(cells))

    if any(shape.names):
        yield line(BlockKind.HEADER, shape.names)
    for cells in shape.rows:
        yield line(BlockKind.ROW, [[cell] for cell in cells])


def _joined(cells: Sequence[TextBlock], separator: str) -> Plain:
    return Plain(
        Traced.join((cell.said.text for cell in cells if cell.text), separator),
        tuple(code for cell in cells for code in cell.said.code),
        tuple(mark for cell in cells for mark in cell.said.marks),
    )


def _masked(line: str) -> str:
    """The line with whatever the parser would misread masked out, at the same length."""
    return _NOT_MARKDOWN.sub(lambda match: "x" * len(match[0]), _BLANK.sub(" ", line))


def _style(number: re.Match[str]) -> str:
    return "1" if number[0].isdecimal() else "a"


def _block(
    kind: BlockKind, text: str, place: tuple[int, int], depth: int, paragraph: int
) -> TextBlock:
    written = Traced.of(text, *place).stripped()
    return TextBlock(kind, written, _said(written), depth, paragraph)


def _said(written: Traced) -> Plain:
    said = plain(written)
    return said if said.code else said._replace(text=with_ticks_said(said.text))
