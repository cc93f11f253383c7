"""What a PDF page draws besides text: pictures, charts, tick boxes, icons and redactions."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import ndimage

from .extracted import ICON, REDACTION
from .icons import ICON_SIZE
from .pdf_lines import MARGIN, PdfLine
from .pdf_objects import Box, Pixels, Shape

_SMALLEST_SIGN, _LARGEST_SIGN = 6, 20  # points
_FRAME_BENDS, _CHART_BENDS = 12, 20  # A rounded frame has three bends per corner.
_CAPTION_WORDS = 20
_CROSSES = ("", *"xX×✓✔✗✘")
_GRID = 100  # cells along a page
_INK = 40  # of 255


def pictures(shapes: Sequence[Shape], words: Sequence[PdfLine], page: Box) -> Iterator[Box]:
    """The boxes of a page's pictures and charts.

    Logos in the margin are left out, as is anything behind the text, such as a scan with OCR.
    """
    images = [x for x in shapes if x.is_image and max(x.box.width, x.box.height) > ICON_SIZE]
    drawn = [x for x in shapes if x.bends and not (x.bends == _FRAME_BENDS and x.strokes)]
    drawn = [x for x in drawn if not (x.box.height <= _LARGEST_SIGN and _opens_text(x.box, words))]
    for group in [*_groups(images, page, 0), *_groups(drawn, page, 2)]:
        box = _around(group)
        is_large = min(box.width, box.height) > (_SMALLEST_SIGN if group[0].is_image else ICON_SIZE)
        is_rich = group[0].is_image or sum(shape.bends for shape in group) >= _CHART_BENDS
        is_outer = box.bottom < page.height * MARGIN or box.top > page.height * (1 - MARGIN)
        inside = [word for word in words if box.holds(word)]
        covered = sum((word.right - word.left) * word.size for word in inside)
        is_behind = len(inside) >= _CAPTION_WORDS and (
            group[0].is_image or 5 * covered > box.width * box.height
        )
        is_shown = (is_large and not is_outer and not is_behind) or not words
        if is_rich and is_shown:
            yield box


def _opens_text(box: Box, words: Sequence[PdfLine]) -> bool:
    """Whether the box stands just before a word, as a bullet or a tick box does."""
    return any(0 <= word.left - box.right < 2 * word.size for word in _line_of(box, words))


def _line_of(box: Box, words: Sequence[PdfLine]) -> list[PdfLine]:
    middle = box.top + box.height / 2
    return [word for word in words if word.top < middle < word.bottom + 2]


def _around(shapes: Sequence[Shape]) -> Box:
    lefts, tops, rights, bottoms = zip(*(shape.box for shape in shapes), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def _groups(shapes: Sequence[Shape], page: Box, reach: int) -> list[list[Shape]]:
    """Group the shapes that come within `reach` cells of each other on a coarse grid."""
    step, taken = max(page.width, page.height) / _GRID, np.zeros((_GRID + 1, _GRID + 1), bool)
    corners = []
    for shape in shapes:
        left, top, right, bottom = (min(max(int(side / step), 0), _GRID) for side in shape.box)
        taken[top : bottom + 1 + reach, left : right + 1 + reach] = True
        corners.append((top, left))
    labels, count = ndimage.label(taken)
    groups: list[list[Shape]] = [[] for _ in range(count)]
    for shape, corner in zip(shapes, corners, strict=True):
        groups[labels[corner] - 1].append(shape)
    return groups


def signs(
    shapes: Sequence[Shape], words: Sequence[PdfLine], pixels: Pixels, taken: Sequence[Box]
) -> list[tuple[str, Box]]:
    """The tick boxes, icons and redactions in lines of text, outside the boxes that are `taken`."""
    found: list[tuple[str, Box]] = []
    rings: dict[Box, bool] = {}
    for shape in sorted(filter(_may_be_sign, shapes), key=lambda x: -x.box.width * x.box.height):
        box, line = shape.box, _line_of(shape.box, words)
        if not line or any(other.holds(box) for other in (*taken, *rings, *(x for _, x in found))):
            continue
        inside = "".join(word.text for word in line if box.holds(word))
        if box.width > 1.5 * box.height:
            is_in_prose = any(max(box.left - x.right, x.left - box.right) < x.size for x in line)
            found += [(REDACTION, box)] * (is_in_prose and _is_black(box, pixels))
        elif len(shape.strokes) >= 3 and shape.bends % 4 == 0 and inside in _CROSSES:
            found += [(sign, box)] if (sign := _box_sign(box, pixels)) else []
        elif not inside and not shape.strokes and shape.bends >= 12 and _opens_text(box, line):
            rings[box] = _box_sign(box, pixels, is_round=True) == "☐"
        elif not inside and any(word.left < box.left for word in line):  # Or else it is a bullet.
            found.append((ICON, box))
    # Round buttons are told from bullets by some being empty and others not.
    for box, is_empty in rings.items():
        if any(other != is_empty and abs(x.width - box.width) < 1 for x, other in rings.items()):
            found.append(("☐" if is_empty else "☑", box))
        elif any(word.left < box.left for word in _line_of(box, words)):
            found.append((ICON, box))
    return found


def _may_be_sign(shape: Shape) -> bool:
    width, height = shape.box.width, shape.box.height
    is_black = shape.fill is not None and max(shape.fill[:3]) < _INK and not shape.bends
    is_square = width <= 1.5 * height and height <= 1.5 * width
    return _SMALLEST_SIGN <= height <= _LARGEST_SIGN and (
        is_square or (is_black and width > height)
    )


def _is_black(box: Box, pixels: Pixels) -> bool:
    return bool(pixels.within(box.grown(-1)).max(initial=0) < _INK)


def _box_sign(box: Box, pixels: Pixels, *, is_round: bool = False) -> str | None:
    """Read a drawn box as "☑" if anything is drawn inside it, and as "☐" if it is empty.

    None if it lacks four sides, or has a plain fill as a colour swatch does.
    """
    patch = pixels.within(box.grown(1)).astype(int)
    if min(patch.shape[:2]) < _SMALLEST_SIGN:
        return None
    paper = np.median(pixels.within(box.grown(4))[[0, -1]], axis=(0, 1))
    ink, (height, width) = np.abs(patch - paper).max(axis=2) > _INK, patch.shape[:2]
    sides = [ink[:3].any(0), ink[-3:].any(0), ink[:, :3].any(1), ink[:, -3:].any(1)]
    if not (is_round or all(side[len(side) // 5 : -(len(side) // 5)].all() for side in sides)):
        return None
    middle = patch[
        round(0.3 * height) : round(0.7 * height), round(0.3 * width) : round(0.7 * width)
    ]
    if np.ptp(middle, axis=(0, 1)).max() > _INK:
        return "☑"
    return "☐" if np.abs(middle.mean(axis=(0, 1)) - paper).max() <= _INK else None
