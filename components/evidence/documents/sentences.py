"""Cutting a source into passages, and a text into claims.

By rule and not by the parser, which would need the whole text at once and ignores layout.
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

MAX_PASSAGE_CHARACTERS = 600

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]*(?:\r\n|.|\Z)", re.DOTALL)
_MARKER = re.compile(
    r"[\s\ufeff]*(?:(?:(?P<heading>#{1,6})|(?P<item>[-*+•–·]|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})\)|\d{1,3}\.)"
    r"|(?P<clause>\d{1,3}(?:\.\d{1,3})+\.?(?=\s+[A-Z])))\s+)?"
)
_STOP = re.compile(r"(?<![.!?…])[.!?…]++[\"'”’)\]*_]*+(?:\[\d+\])*+(?=\s++(?P<next>\S))")
_WORD_BEFORE = re.compile(r"[\w.]*$")
_NEVER_LAST = frozenset(
    "mr mrs ms dr prof st mt gen sen rep gov rev capt lt col sgt cllr e.g i.e cf vs v".split()
)
_SELDOM_LAST = frozenset(
    """no nos fig art sec para approx vol p pp inc ltd co corp plc jr sr etc al dept est
    jan feb mar apr jun jul aug sep sept oct nov dec""".split()
)
_OPENERS = re.compile(
    r"(?:The|This|That|These|Those|It|Its|He|She|They|We|His|Her|Their|An?|In|On|If|All|Each)\b"
)
_CUTS = [re.compile(p) for p in (r"[;:.]\s", r",\s(?=and|but|wh|or\b)", r",\s", r"\s")]
_SHORT_LINE = 45


class BlockKind(Enum):
    PROSE = auto()
    HEADING = auto()
    ITEM = auto()


class Segment(NamedTuple):
    """A sentence, or one part of an overlong sentence, as offsets in the source."""

    start: int
    end: int
    paragraph: int
    layout: BlockKind
    part: int = 0


def split_source(text: str, fits: Callable[[str], bool]) -> list[Segment]:
    """Every word of the text is in one passage, but for list markers. Each passage `fits`."""
    return [
        Segment(start, end, paragraph, layout, part)
        for block_start, block_end, paragraph, layout in _blocks(text)
        for sentence in sentences_within(text, block_start, block_end)
        for part, (start, end) in enumerate(_parts(text, *sentence, fits))
    ]


def sentence_ranges(text: str) -> list[tuple[int, int]]:
    """Whole sentences, however long and however wrapped."""
    return [
        each for start, end, _, _ in _blocks(text) for each in sentences_within(text, start, end)
    ]


def claim_ranges(text: str) -> list[tuple[int, int]]:
    """Each sentence of each line, without list markers. Markdown headings claim nothing."""
    return [
        sentence
        for line, marker in _lines(text)
        if not marker["heading"]
        for sentence in sentences_within(text, marker.end(), line.end())
    ]


def split_claims(text: str) -> list[str]:
    return [text[start:end] for start, end in claim_ranges(text)]


def _lines(text: str) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    for line in _LINE.finditer(text):
        marker = _MARKER.match(text, *line.span())
        assert marker is not None
        yield line, marker


def _blocks(text: str) -> list[tuple[int, int, int, BlockKind]]:
    """Runs of lines that belong together: a line break inside a sentence is only wrapping."""
    blocks: list[tuple[int, int, int, BlockKind]] = []
    paragraph, previous = 0, ""
    for line, marker in _lines(text):
        content = text[marker.end() : line.end()].strip()
        layout = (
            BlockKind.HEADING if marker["heading"] else BlockKind.ITEM if marker["item"] else None
        )
        if not content:
            paragraph += 1
        elif previous and not layout and not marker["clause"] and _wraps(previous, content):
            blocks[-1] = (blocks[-1][0], line.end(), *blocks[-1][2:])
        else:
            blocks.append((marker.end(), line.end(), paragraph, layout or BlockKind.PROSE))
        previous = "" if layout is BlockKind.HEADING else content
    return blocks


def _wraps(line: str, following: str) -> bool:
    if following.startswith("|") or re.match(r"[A-Z][\w /-]{0,30}:\s", following):
        return False
    return len(line) > _SHORT_LINE or following[0].islower()


def sentences_within(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """By punctuation alone."""
    stops = [stop.end() for stop in _STOP.finditer(text, start, end) if _ends_sentence(stop)]
    places = pairwise([start, *stops, end])
    return [_trimmed(text, a, b) for a, b in places if any(map(str.isalnum, text[a:b]))]


def _ends_sentence(stop: re.Match[str]) -> bool:
    text = stop.string
    if stop[0] != ".":
        return not stop["next"].islower()
    before = _WORD_BEFORE.search(text, max(0, stop.start() - 12), stop.start())
    word = before[0] if before else ""
    if word.lower() in _NEVER_LAST and word != "ms":
        return False
    if word.lower() in _SELDOM_LAST or re.fullmatch(r"(?:[A-Za-z]\.)*[A-Za-z]", word):
        return bool(_OPENERS.match(text, stop.start("next")))
    return True


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())


def _parts(
    text: str, start: int, end: int, fits: Callable[[str], bool]
) -> Iterator[tuple[int, int]]:
    """Cut an overlong sentence at its strongest punctuation."""
    while start < end:
        stop, reach = end, MAX_PASSAGE_CHARACTERS
        while stop - start > reach or not fits(text[start:stop]):
            reach = min(reach, (stop - start) * 3 // 4)
            cuts = (list(cut.finditer(text, start + reach // 3, start + reach)) for cut in _CUTS)
            stop = next((found[-1].end() for found in cuts if found), start + reach)
        if text[start:stop].strip():
            yield _trimmed(text, start, stop)
        start = stop
