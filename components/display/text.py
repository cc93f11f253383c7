"""Users' text, made safe to show and cut where its marks begin and end."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

# Controls, marks that reorder the text around them, and surrogates, which cannot be encoded.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_SPACE = re.compile(r"[\t\n\v\f\r\u2028\u2029]")


def visible(text: str) -> str:
    """The text with each character that would act on a screen written as its escape."""
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def printable(text: str) -> str:
    """The same on one line, for a terminal."""
    return visible(_LINE_SPACE.sub(" ", text))


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of text, and the keys of the ranges that cover it."""

    start: int
    text: str
    keys: tuple[int, ...]

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def cut(text: str, ranges: Mapping[int, tuple[int, int]]) -> list[Piece]:
    """The whole text in order, cut at both ends of every range. Ranges may overlap."""
    opening: dict[int, list[int]] = {}
    for key, (start, _) in ranges.items():
        opening.setdefault(start, []).append(key)
    edges = {0, len(text), *(edge for span in ranges.values() for edge in span)}
    pieces = []
    covering: list[int] = []
    for start, end in pairwise(sorted(edges)):
        covering = [key for key in (*covering, *opening.get(start, ())) if ranges[key][1] > start]
        pieces.append(Piece(start, text[start:end], tuple(sorted(covering))))
    return pieces
