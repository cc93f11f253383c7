"""A PDF page's glyphs as the words that a reader sees, and takes as in force."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from .equations import fraction
from .extracted import EQUATION, REDACTION
from .markdown_writing import escaped
from .pdf_lines import CELL_GAP, LARGER, PdfLine
from .pdf_objects import Box, Frame, Glyph, Pen, Pixels, Shape
from .symbol_fonts import as_drawn, symbol_font

_BOLD = re.compile(r"bold|black|demi|-medi$|cmbx|sfbx", re.IGNORECASE)
_LARGE_SIGNS = re.compile(r"cmex|mathextension|txex|mtex", re.IGNORECASE)  # TeX's sums and brackets
_SPANNING = set("∑∏∫∮⋃⋂√") | set(map(chr, range(0x239B, 0x23B8)))
_BULLETS = str.maketrans("\uf0b7\uf0a7\uf0a8\uf06f\uf0fe\uf0fc\uf0fb\xad", "••☐☐☑✓✗-")  # Word's
# In ems: the gap between words, and how far above the baseline a line strikes text out.
_WORD_GAP, _STRIKE_FROM, _STRIKE_TO = 0.15, 0.12, 0.55
_CONTRAST, _DARK = 24, 80  # of 255
_THIN = 2.5  # points


@dataclass(slots=True, eq=False)
class Letter:
    """A glyph in its frame. `base` is its baseline."""

    text: str
    left: float
    right: float
    base: float
    pen: Pen
    opens_word: bool

    @property
    def top(self) -> float:
        return self.base - 0.8 * self.pen.size

    @property
    def bottom(self) -> float:
        return self.base + 0.2 * self.pen.size


def placed_letters(glyphs: Sequence[Glyph], frame: Frame) -> list[Letter]:
    """Those that are upright in the frame. What is printed twice, to look bold, is given once."""
    letters: list[Letter] = []
    printed: dict[tuple[str, int], list[tuple[float, float]]] = defaultdict(list)
    before, is_copy, is_apart = None, False, True
    for glyph in glyphs:
        if glyph.text.isspace() or glyph.pen.turns != frame.turns:
            is_apart |= not is_copy or glyph.pen.turns != frame.turns
            continue
        (left, base), right = frame.point(*glyph.origin), frame.box(*glyph.bounds).right
        # The letters of a ligature have one place.
        if not (before and before.pen is glyph.pen and before.origin == glyph.origin):
            near, row = min(0.7 * (right - left), 0.12 * glyph.pen.size), int(base // 2)
            is_copy = any(
                abs(left - x) <= near and abs(base - y) <= 0.12 * glyph.pen.size
                for each in (row - 1, row, row + 1)
                for x, y in printed.get((glyph.text, each), ())
            )
            printed[glyph.text, row].append((left, base))
        before = glyph
        if not is_copy:
            letter = Letter(glyph.text, left, max(left, right), base, glyph.pen, is_apart)
            letter.opens_word = is_apart or not _follows(letters[-1], letter)
            letters.append(letter)
            is_apart = False
    return letters


def _follows(before: Letter, letter: Letter) -> bool:
    size = max(before.pen.size, letter.pen.size)
    is_level = abs(before.base - letter.base) < 0.6 * size
    return is_level and before.left - size / 4 <= letter.left <= before.right + _WORD_GAP * size


def visible(
    letters: Sequence[Letter], pixels: Pixels, shapes: Sequence[Shape], orders: Mapping[int, int]
) -> list[Letter]:
    """Text that leaves no mark on the page is white, covered, cut off or on a hidden layer."""
    unseen: set[Letter] = set()
    patches = [x for x in shapes if x.fill == (255, 255, 255, 255) and not x.bends]
    for word in _grouped(letters):
        for pen, same in groupby(word, lambda letter: letter.pen):
            run = list(same)
            box = Box(run[0].left, run[0].top, run[-1].right, run[0].bottom)
            shade = _blank_shade(run, box, pixels)
            if shade is not None and shade < _DARK:
                run[0].text, run[0].right = REDACTION, box.right
                unseen.update(run[1:])
            elif shade is not None or _is_overtyped(box, pen, patches, letters, orders):
                unseen.update(run)
    return _without(letters, unseen)


def _without(letters: Sequence[Letter], gone: set[Letter]) -> list[Letter]:
    """The letter before a hole is widened to fill it, or it would pass for a table's gap."""
    kept: list[Letter] = []
    reach, is_parted = None, False
    for letter in letters:
        last, size = kept[-1] if kept else None, letter.pen.size
        is_next = last and abs(last.base - letter.base) < size / 2
        is_next = last and is_next and -size < letter.left - (reach or last.right) < CELL_GAP * size
        if letter in gone:
            reach, is_parted = letter.right if is_next else None, is_parted or letter.opens_word
            continue
        if is_parted or reach:
            letter.opens_word |= not is_next or (is_parted and letter.text not in ".,;:!?)")
            if last and is_next:
                last.right = max(last.right, letter.left - size / 4 * letter.opens_word)
        kept.append(letter)
        reach, is_parted = None, False
    return kept


def _blank_shade(run: Sequence[Letter], box: Box, pixels: Pixels) -> int | None:
    """How light its place is, if nothing shows there."""
    text = "".join(letter.text for letter in run)
    # PDFium may have no font with which to draw these, and a lone accent has no width.
    if max(text) >= "\u2000" or symbol_font(run[0].pen.font) or box.width * pixels.scale < 2:
        return None
    if any(map(str.isalnum, text)):  # Then a neighbour or an underline need not be taken for it.
        inset = box.height / 10 * (1 if box.width > box.height / 2 else -1)
        box = Box(box.left + inset, box.top + box.height / 8, box.right - inset, run[0].base)
    else:
        box = box.grown(box.height / 10)
    patch = pixels.within(box)
    if not patch.size:
        return 255
    for color in range(3):
        if int(patch[:, :, color].max()) - int(patch[:, :, color].min()) > _CONTRAST:
            return None
    return int(patch.max())


def _is_overtyped(
    box: Box, pen: Pen, patches: Sequence[Shape], letters: Sequence[Letter], orders: Mapping[int, int]
) -> bool:
    """Whited out, with other text on top, whose ink would pass for its own."""
    for patch in patches:
        if patch.order > orders.get(pen.address, patch.order) and patch.box.holds(box):
            later = (x for x in letters if orders.get(x.pen.address, 0) > patch.order)
            return any(map(box.grown(pen.size / 4).holds, later))
    return False


def in_force(letters: Sequence[Letter], shapes: Sequence[Shape], struck: Sequence[Box]) -> list[Letter]:
    """Without those that a line strikes out. A line between two figures makes a fraction."""
    by_base = sorted(letters, key=lambda letter: letter.base)
    bases = [letter.base for letter in by_base]
    largest = max((letter.pen.size for letter in letters), default=0)
    gone = {letter for box in struck for letter in letters if box.holds(letter)}
    for rule in _rules(shapes):
        level = (rule.top + rule.bottom) / 2
        near = by_base[bisect_left(bases, level - largest) : bisect_left(bases, level + 1.2 * largest)]
        abreast = [x for x in near if _STRIKE_FROM < (x.base - level) / x.pen.size < _STRIKE_TO]
        crossed = [x for x in abreast if rule.left <= (x.left + x.right) / 2 <= rule.right]
        # A rule of a chart or a frame goes on far past the text.
        if 2 * sum(x.right - x.left + x.pen.size / 5 for x in crossed) > rule.width or (
            crossed and _fits(rule, crossed)
        ):
            gone.update(crossed)
        elif not crossed:
            gone.update(_made_fraction(rule, near, abreast))
    return _without(letters, gone)


def _rules(shapes: Sequence[Shape]) -> Iterator[Box]:
    return (x.box for x in shapes if x.box.height < _THIN < x.box.width and x.fill != (255,) * 4)


def _fits(rule: Box, letters: Sequence[Letter]) -> bool:
    """Whether the rule starts and ends with the letters, whatever gaps they have."""
    slack = letters[0].pen.size
    left, right = min(x.left for x in letters), max(x.right for x in letters)
    return left - rule.left < slack and rule.right - right < slack


def _made_fraction(rule: Box, near: Sequence[Letter], abreast: Sequence[Letter]) -> list[Letter]:
    """Its first letter takes the whole as its text, and the others are returned."""
    beside = [x for x in abreast if max(rule.left - x.right, x.left - rule.right) < x.pen.size]
    if not beside:
        return []
    line, inside = beside[0], [x for x in near if rule.left <= (x.left + x.right) / 2 <= rule.right]
    inside.sort(key=lambda letter: letter.left)
    above = [x for x in inside if 0 < rule.top - x.base < 0.6 * x.pen.size]
    below = [x for x in inside if 0 < x.base - rule.top < 1.2 * x.pen.size]
    if not (above and below and _fits(rule, above + below)):
        return []
    parts = ["".join(letter.text for letter in part) for part in (above, below)]
    first, said = above[0], fraction(*parts) if all(map(str.isdecimal, parts)) else EQUATION
    first.text, first.base, first.pen = said, line.base, line.pen
    first.left, first.right, first.opens_word = rule.left, rule.right, len(said) > 1
    return above[1:] + below


def _grouped(letters: Sequence[Letter]) -> list[list[Letter]]:
    words: list[list[Letter]] = []
    for letter in letters:
        if letter.opens_word or not words:
            words.append([])
        words[-1].append(letter)
    return words


def as_words(letters: Sequence[Letter], page: int) -> list[PdfLine]:
    words = []
    for word in _grouped(letters):
        main = max(word, key=lambda letter: letter.pen.size)
        runs = [
            (is_raised, "".join(map(_said, run)))
            for is_raised, run in groupby(word, lambda letter: _is_raised(letter, main))
        ]
        box = word[0].left, max(letter.right for letter in word), main.top, main.bottom
        is_bold = bool(_BOLD.search(main.pen.font))
        words.append(PdfLine(_markdown(runs), page, *box, round(main.pen.size, 1), is_bold))
    return words


def _said(letter: Letter) -> str:
    if letter.text in _SPANNING or _LARGE_SIGNS.search(letter.pen.font):
        return EQUATION
    font = symbol_font(letter.pen.font)
    # Other signs, such as "°", have been named rightly by the file or by PDFium.
    is_code = letter.text >= "\uf000" or (letter.text.isascii() and letter.text.isalpha())
    return as_drawn(letter.text, font if is_code or font != "Symbol" else None).translate(_BULLETS)


def _markdown(runs: Sequence[tuple[bool, str]]) -> str:
    text = "".join(
        f"<sup>{run}</sup>" if is_raised and re.fullmatch(r"[-−]?\d[\d,]*", run) else escaped(run)
        for is_raised, run in runs
    )
    text = re.sub(r"([$€£]\d[\d,]*)<sup>(\d\d)</sup>", r"\1.\2", text)
    return re.sub(r"(\d?)<sup>(\d+)</sup>[/⁄](\d+)", _mixed_number, text)


def _mixed_number(match: re.Match[str]) -> str:
    said = fraction(match[2], match[3])
    return match[1] + " " * bool(match[1] and len(said) > 1) + said


def _is_raised(letter: Letter, main: Letter) -> bool:
    size = main.pen.size
    return letter.pen.size * LARGER < size and letter.base < main.base - size / 7
