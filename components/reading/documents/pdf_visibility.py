"""Finds the letters of a PDF page that are visible and not struck out."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from .equations import fraction
from .extracted import EQUATION, REDACTION
from .pdf_letters import Letter, grouped, placed_letters
from .pdf_lines import CELL_GAP
from .pdf_objects import Box, Drawing, Frame, Glyph, Pen, Pixels, Shape
from .symbol_fonts import symbol_font

# In ems: how far above the baseline a line strikes text out.
_STRIKE_FROM, _STRIKE_TO = 0.12, 0.55
_CONTRAST, _DARK = 24, 80  # of 255
_THIN = 2.5  # points


def letters_in_force(
    glyphs: Sequence[Glyph],
    frame: Frame,
    pixels: Pixels,
    drawing: Drawing,
    struck: Sequence[Box],
) -> list[Letter]:
    """The letters that are visible and not struck out, by a line or an annotation in `struck`."""
    shapes, orders = drawing
    patches = [x for x in shapes if x.fill == (255, 255, 255, 255) and not x.bends]
    whitings = [patch.order for patch in patches]
    letters = placed_letters(
        glyphs, frame, lambda pen: bisect_left(whitings, orders.get(pen.address, 0))
    )
    unseen = _unseen(letters, pixels, patches, orders)
    seen = [letter for letter in letters if letter not in unseen]
    return _without(letters, unseen | _struck(seen, shapes, struck))


def _unseen(
    letters: Sequence[Letter], pixels: Pixels, patches: Sequence[Shape], orders: Mapping[int, int]
) -> set[Letter]:
    """The letters that leave no mark on the page: white, covered, cut off or on a hidden layer."""
    unseen: set[Letter] = set()
    edge, last = pixels.colors.shape[1] / pixels.scale - 1, None
    for word in grouped(letters):
        for pen, same in groupby(word, lambda letter: letter.pen):
            run = list(same)
            box = Box(run[0].left, run[0].top, run[-1].right, run[0].bottom)
            # A line that is too long for its page is still what its author wrote.
            runs_over = box.right > edge and last and abs(last.base - run[0].base) < 1
            if runs_over and last and last not in unseen and box.left - last.right < 2 * pen.size:
                last = run[-1]
                continue
            shade, last = _blank_shade(run, box, pixels), run[-1]
            if shade is not None and shade < _DARK:
                run[0].text, run[0].right = REDACTION, box.right
                unseen.update(run[1:])
            elif shade is not None or _is_overtyped(box, pen, patches, letters, orders):
                unseen.update(run)
    return unseen


def _without(letters: Sequence[Letter], gone: set[Letter]) -> list[Letter]:
    """Drop the `gone` letters.

    The letter before each hole is widened to fill it, or the hole would pass for a table's gap.
    """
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
            letter.follows_space = True
            if last and is_next:
                last.right = max(last.right, letter.left - size / 4 * letter.opens_word)
        kept.append(letter)
        reach, is_parted = None, False
    return kept


def _blank_shade(run: Sequence[Letter], box: Box, pixels: Pixels) -> int | None:
    """The brightness of the letters' place if nothing shows there, or else None."""
    text = "".join(letter.text for letter in run)
    # PDFium may have no font with which to draw these, and a lone accent has no width.
    if max(text) >= "\u2000" or symbol_font(run[0].pen.font) or box.width * pixels.scale < 2:
        return None
    if any(map(str.isalnum, text)):  # Shrink the box, to miss neighbours and underlines.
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
    box: Box,
    pen: Pen,
    patches: Sequence[Shape],
    letters: Sequence[Letter],
    orders: Mapping[int, int],
) -> bool:
    """Whether text is whited out and typed over, so that the ink in its place is not its own."""
    for patch in patches:
        if patch.order > orders.get(pen.address, patch.order) and patch.box.holds(box):
            later = (x for x in letters if orders.get(x.pen.address, 0) > patch.order)
            return any(map(box.grown(pen.size / 4).holds, later))
    return False


def _struck(
    letters: Sequence[Letter], shapes: Sequence[Shape], struck: Sequence[Box]
) -> set[Letter]:
    """The letters that are struck out. A line between two figures makes a fraction instead."""
    by_base = sorted(letters, key=lambda letter: letter.base)
    bases = [letter.base for letter in by_base]
    largest = max((letter.pen.size for letter in letters), default=0)
    gone = {letter for box in struck for letter in letters if box.holds(letter)}
    for rule in _rules(shapes):
        level = (rule.top + rule.bottom) / 2
        near = by_base[
            bisect_left(bases, level - largest) : bisect_left(bases, level + 1.2 * largest)
        ]
        abreast = [x for x in near if _STRIKE_FROM < (x.base - level) / x.pen.size < _STRIKE_TO]
        crossed = [x for x in abreast if rule.left <= (x.left + x.right) / 2 <= rule.right]
        # A rule of a chart or a frame goes on far past the text.
        if 2 * sum(x.right - x.left + x.pen.size / 5 for x in crossed) > rule.width or (
            crossed and _fits(rule, crossed)
        ):
            gone.update(crossed)
        elif not crossed:
            gone.update(_made_fraction(rule, near, abreast))
    return gone


def _rules(shapes: Sequence[Shape]) -> Iterator[Box]:
    """Thin horizontal lines, except those that end at a vertical one, as a table's do."""
    upright = defaultdict(list)
    for box in (box for shape in shapes for box in shape.strokes if box.height > _THIN):
        upright[round(box.left)].append(box)
    for shape in shapes:
        rule = shape.box
        if rule.height < _THIN < rule.width and shape.fill != (255,) * 4:
            ends = [round(side) + slack for side in (rule.left, rule.right) for slack in (-1, 0, 1)]
            met = (box for end in ends for box in upright.get(end, ()) if box.height < 9 * _THIN)
            if not any(abs(side - rule.top) < _THIN for x in met for side in (x.top, x.bottom)):
                yield rule


def _fits(rule: Box, letters: Sequence[Letter]) -> bool:
    """Whether the rule starts and ends with the letters, whatever gaps they have."""
    slack = letters[0].pen.size
    left, right = min(x.left for x in letters), max(x.right for x in letters)
    return left - rule.left < slack and rule.right - right < slack


def _made_fraction(rule: Box, near: Sequence[Letter], abreast: Sequence[Letter]) -> list[Letter]:
    """Merge the letters above and below a fraction bar into the first, and return those to drop."""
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
    first.left, first.right, first.opens_word = rule.left, rule.right, not said.isnumeric()
    return above[1:] + below
