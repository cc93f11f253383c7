"""A PDF page's glyphs as letters, each in its place and its word."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .pdf_objects import Frame, Glyph, Pen

_WORD_GAP = 0.15  # ems


@dataclass(slots=True, eq=False)
class Letter:
    """A glyph placed on the upright page. `base` is its baseline.

    `opens_word` may hold without `follows_space`: TeX and others print only gaps between words.
    """

    text: str
    left: float
    right: float
    base: float
    pen: Pen
    opens_word: bool
    follows_space: bool = False

    @property
    def top(self) -> float:
        return self.base - 0.8 * self.pen.size

    @property
    def bottom(self) -> float:
        return self.base + 0.2 * self.pen.size


def placed_letters(
    glyphs: Sequence[Glyph], frame: Frame, layer: Callable[[Pen], int]
) -> list[Letter]:
    """The letters that are upright in the frame. One printed twice to look bold is given once.

    Text that was typed over a white patch is no copy of what lies under it: its `layer` is higher.
    """
    letters: list[Letter] = []
    printed: dict[tuple[str, int], list[tuple[float, float, Pen]]] = defaultdict(list)
    before, is_copy, is_apart, is_spaced = None, False, True, False
    for glyph in glyphs:
        if glyph.text.isspace() or glyph.pen.turns != frame.turns:
            is_apart |= not is_copy or glyph.pen.turns != frame.turns
            is_spaced |= glyph.text == " "
            continue
        (left, base), right = frame.point(*glyph.origin), frame.box(*glyph.bounds).right
        # The letters of a ligature have one place.
        if not (before and before.pen is glyph.pen and before.origin == glyph.origin):
            near, row = min(0.7 * (right - left), 0.12 * glyph.pen.size), int(base // 2)
            is_copy = any(
                abs(left - x) <= near
                and abs(base - y) <= 0.12 * glyph.pen.size
                and layer(pen) == layer(glyph.pen)
                for each in (row - 1, row, row + 1)
                for x, y, pen in printed.get((glyph.text, each), ())
            )
            printed[glyph.text, row].append((left, base, glyph.pen))
        before = glyph
        if not is_copy:
            letter = Letter(
                glyph.text, left, max(left, right), base, glyph.pen, is_apart, is_spaced
            )
            letter.opens_word = is_apart or not _follows(letters[-1], letter)
            letters.append(letter)
            is_apart = is_spaced = False
    return letters


def _follows(before: Letter, letter: Letter) -> bool:
    size = max(before.pen.size, letter.pen.size)
    is_level = abs(before.base - letter.base) < 0.6 * size
    return is_level and before.left - size / 4 <= letter.left <= before.right + _WORD_GAP * size


def grouped(letters: Sequence[Letter]) -> list[list[Letter]]:
    words: list[list[Letter]] = []
    for letter in letters:
        if letter.opens_word or not words:
            words.append([])
        words[-1].append(letter)
    return words
