"""What PDFium finds on a page: glyphs, paths, images, annotations, and how it all looks.

Places are in points from the top left corner, with the page turned so that its text is upright.
"""

import ctypes
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

_SCALE, _MOST_PIXELS = 1.5, 8_000_000
_SKEW = 0.2  # radians, as in a crooked scan
_TEX_CODES = dict(
    zip(
        "\x0b\x0c\x0e\x1b\x1c\x1d\x1e\x1f\x10\x11\x15\x16",
        "ff fi ffi ff fi fl ffi ffl “ ” – —".split(),
        strict=True,
    )
)
_SHOWN_NOT = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, other: Any) -> bool:
        """Whether the other's middle is inside."""
        across, down = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return bool(self.left <= across < self.right and self.top <= down < self.bottom)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


class Frame(NamedTuple):
    """The page's bounds in its own coordinates, and the quarter turns that make a text upright."""

    bounds: tuple[float, float, float, float]
    turns: int

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.bounds
        if self.turns % 2:
            return (y - bottom, x - left) if self.turns == 1 else (top - y, right - x)
        return (right - x, y - bottom) if self.turns else (x - left, top - y)

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (a, b), (c, d) = self.point(left, bottom), self.point(right, top)
        return Box(min(a, c), min(b, d), max(a, c), max(b, d))


@dataclass(frozen=True, slots=True, eq=False)
class Pen:
    """The font and direction that one text object's glyphs share. `turns` is None if slanted."""

    address: int
    font: str
    size: float
    weight: int
    turns: int | None


class Glyph(NamedTuple):
    """A drawn character, in the page's own coordinates.

    Between words, `text` is a space, or a tab where there is only a gap.
    """

    text: str
    origin: tuple[float, float]
    bounds: tuple[float, float, float, float]
    pen: Pen


class Shape(NamedTuple):
    """A path or an image. `strokes` are its lines along the axes, and `bends` counts the rest."""

    box: Box
    order: int
    strokes: tuple[Box, ...] = ()
    bends: int = 0
    fill: tuple[int, ...] | None = None
    is_stroked: bool = False
    is_image: bool = False


class Drawing(NamedTuple):
    """A page's shapes. `orders` maps each text object's address to its rank in drawing order."""

    shapes: list[Shape]
    orders: dict[int, int]


class Note(NamedTuple):
    """An annotation of the kind "strike", "stamp" or "text". Form fields count as "text"."""

    kind: str
    box: Box
    text: str = ""


class Pixels(NamedTuple):
    colors: NDArray[np.uint8]
    scale: float

    @classmethod
    def of(cls, page: pypdfium2.PdfPage) -> Self:
        scale = min(_SCALE, math.sqrt(_MOST_PIXELS / math.prod(page.get_size())))
        bitmap = page.render(scale, -page.get_rotation() % 360, may_draw_forms=False)
        with closing(bitmap):
            return cls(bitmap.to_numpy()[:, :, :3].copy(), scale)

    def turned(self, turns: int) -> "Pixels":
        return Pixels(np.rot90(self.colors, -turns), self.scale)

    def within(self, box: Box) -> NDArray[np.uint8]:
        left, top, right, bottom = (max(0, round(side * self.scale)) for side in box)
        return self.colors[top:bottom, left:right]


def read_glyphs(page: pypdfium2.PdfPage) -> list[Glyph]:
    """Read a page's glyphs. One whose character is not known becomes U+FFFD."""
    glyphs: list[Glyph] = []
    pens: dict[int, Pen] = {}
    x, y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    with closing(page.get_textpage()) as text_page:
        raw = text_page.raw
        for index in range(text_page.count_chars()):
            code = pdfium.FPDFText_GetUnicode(raw, index)
            if code in (10, 13) and pdfium.FPDFText_IsGenerated(raw, index):
                continue
            address = _address(pdfium.FPDFText_GetTextObject(raw, index))
            if code in (32, 160) or not address:
                space = "\t" if pdfium.FPDFText_IsGenerated(raw, index) else " "
                glyphs += [glyph._replace(text=space) for glyph in glyphs[-1:]]
                continue
            pdfium.FPDFText_GetCharOrigin(raw, index, x, y)
            pdfium.FPDFText_GetLooseCharBox(raw, index, box)
            pen = pens.get(address) or pens.setdefault(address, _pen(raw, index, address, box))
            text = _character(raw, index, code, pen)
            if 0xDC00 <= code < 0xE000 and glyphs:  # the second half of a surrogate pair
                text = glyphs.pop().text + text
                text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            glyphs.append(
                Glyph(text, (x.value, y.value), (box.left, box.bottom, box.right, box.top), pen)
            )
    return list(_decoded(glyphs))


def _decoded(glyphs: list[Glyph]) -> Iterator[Glyph]:
    """Decode the non-ASCII codes of TeX's bitmap fonts, which are known for text but not math."""
    letters = Counter(glyph.pen for glyph in glyphs if not glyph.pen.font and glyph.text.islower())
    for glyph in glyphs:
        text = glyph.text
        if not glyph.pen.font and text not in " \t" and (text < " " or "~" < text <= "ÿ"):
            known = _TEX_CODES.get(text) or (text if text >= "À" else None)
            text = known if known and letters[glyph.pen] > 2 else "\ufffd"
        yield (
            glyph._replace(text="\ufffd" if "\ud800" <= text < "\ue000" else text)
            if text > "~" or text != glyph.text
            else glyph
        )


def _address(pointer: Any) -> int:
    return ctypes.addressof(pointer.contents) if pointer else 0


def _character(raw: Any, index: int, code: int, pen: Pen) -> str:
    if code < 32 and pdfium.FPDFText_IsHyphen(raw, index):
        return "-"
    if pdfium.FPDFText_HasUnicodeMapError(raw, index):
        # Then `code` is the font's own. TeX's bitmap fonts have no name, and keep to ASCII.
        if "ingding" in pen.font or "ymbol" in pen.font:
            return chr(0xF000 + code) if code < 256 else "\ufffd"
        return chr(code) if 0 < code < 256 and not pen.font else "\ufffd"
    return chr(code) if (31 < code < 0xFDD0 or 0xFDEF < code < 0x110000 or code == 9) else "\ufffd"


def _pen(raw: Any, index: int, address: int, box: Any) -> Pen:
    name, matrix = ctypes.create_string_buffer(256), pdfium.FS_MATRIX()
    pdfium.FPDFText_GetFontInfo(raw, index, name, len(name), None)
    pdfium.FPDFText_GetMatrix(raw, index, matrix)
    given = pdfium.FPDFText_GetFontSize(raw, index)
    angle = math.atan2(matrix.b * given, matrix.a * given)
    turns = round(angle / (math.pi / 2))
    size = abs(given * (matrix.a * matrix.d - matrix.b * matrix.c)) / (
        math.hypot(matrix.a, matrix.b) or 1
    )
    if not name.value:  # A Type 3 font may have any scale of its own.
        drawn = box.right - box.left if turns % 2 else box.top - box.bottom
        size = size if drawn / 4 < size < drawn * 4 or size > 4 else drawn
    is_level = abs(angle - turns * math.pi / 2) < _SKEW
    weight = pdfium.FPDFText_GetFontWeight(raw, index)
    return Pen(
        address,
        name.value.decode("latin-1"),
        max(size, 0.1),
        weight,
        turns % 4 if is_level else None,
    )


def read_drawing(page: pypdfium2.PdfPage, frame: Frame) -> Drawing:
    shapes, orders = [], {}
    for order, (raw, kind, matrix) in enumerate(_objects(page.raw, pypdfium2.PdfMatrix(), 0)):
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            orders[_address(raw)] = order
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            box = frame.box(*_matrix(raw).multiply(matrix).on_rect(0, 0, 1, 1))
            shapes.append(Shape(box, order, is_image=True))
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            shapes += _paths(raw, _matrix(raw).multiply(matrix), frame, order)
    return Drawing(shapes, orders)


def _objects(parent: Any, matrix: Any, depth: int) -> Iterator[tuple[Any, int, Any]]:
    count = pdfium.FPDFFormObj_CountObjects if depth else pdfium.FPDFPage_CountObjects
    get = pdfium.FPDFFormObj_GetObject if depth else pdfium.FPDFPage_GetObject
    for index in range(count(parent)):
        raw = get(parent, index)
        kind = pdfium.FPDFPageObj_GetType(raw)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            yield from _objects(raw, _matrix(raw).multiply(matrix), depth + 1)
        else:
            yield raw, kind, matrix


def _matrix(raw: Any) -> Any:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(raw, matrix)
    return pypdfium2.PdfMatrix.from_raw(matrix)


def _paths(raw: Any, matrix: Any, frame: Frame, order: int) -> Iterator[Shape]:
    """Split a path into shapes, one for each part that is drawn without lifting the pen."""
    is_filled, is_stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(raw, is_filled, is_stroked)
    color = [ctypes.c_uint() for _ in "rgba"]
    pdfium.FPDFPageObj_GetFillColor(raw, *color)
    fill = tuple(each.value for each in color) if is_filled.value else None
    parts: list[list[tuple[float, float, int]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(pdfium.FPDFPath_CountSegments(raw) if fill or is_stroked.value else 0):
        segment = pdfium.FPDFPath_GetPathSegment(raw, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_MOVETO or not parts:
            parts.append([])
        parts[-1].append((*frame.point(*matrix.on_point(x.value, y.value)), kind))
    for points in parts:
        strokes, bends = [], 0
        for (a, b, _), (c, d, kind) in pairwise(points):
            if kind == pdfium.FPDF_SEGMENT_LINETO and min(abs(a - c), abs(b - d)) < 0.5:
                strokes.append(Box(min(a, c), min(b, d), max(a, c), max(b, d)))
            else:
                bends += 1
        xs, ys, _ = zip(*points, strict=True)
        box = Box(min(xs), min(ys), max(xs), max(ys))
        if len(points) > 1 and math.isfinite(sum(box)):
            yield Shape(box, order, tuple(strokes), bends, fill, bool(is_stroked.value))


def read_notes(page: pypdfium2.PdfPage, frame: Frame) -> Iterator[Note]:
    for index in range(pdfium.FPDFPage_GetAnnotCount(page.raw)):
        raw = pdfium.FPDFPage_GetAnnot(page.raw, index)
        try:
            if not pdfium.FPDFAnnot_GetFlags(raw) & _SHOWN_NOT:
                yield from _notes(raw, page.formenv, frame)
        finally:
            pdfium.FPDFPage_CloseAnnot(raw)


def _notes(raw: Any, forms: Any, frame: Frame) -> Iterator[Note]:
    rect, kind = pdfium.FS_RECTF(), pdfium.FPDFAnnot_GetSubtype(raw)
    pdfium.FPDFAnnot_GetRect(raw, rect)
    box = frame.box(rect.left, rect.bottom, rect.right, rect.top)
    if kind == pdfium.FPDF_ANNOT_STRIKEOUT:
        count, points = pdfium.FPDFAnnot_CountAttachmentPoints(raw), pdfium.FS_QUADPOINTSF()
        for index in range(count):
            pdfium.FPDFAnnot_GetAttachmentPoints(raw, index, points)
            xs, ys = ([getattr(points, f"{axis}{n}") for n in "1234"] for axis in "xy")
            yield Note("strike", frame.box(min(xs), min(ys), max(xs), max(ys)))
        yield from [Note("strike", box)] * (not count)
    elif kind == pdfium.FPDF_ANNOT_FREETEXT:
        yield Note("text", box, _text(pdfium.FPDFAnnot_GetStringValue, raw, b"Contents"))
    elif kind in (pdfium.FPDF_ANNOT_STAMP, pdfium.FPDF_ANNOT_INK):
        yield Note("stamp", box)
    elif kind == pdfium.FPDF_ANNOT_WIDGET and forms:
        yield Note("text", box, _field_text(raw, forms))


def _field_text(raw: Any, forms: Any) -> str:
    field = pdfium.FPDFAnnot_GetFormFieldType(forms, raw)
    if field in (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON):
        return "☑" if pdfium.FPDFAnnot_IsChecked(forms, raw) else "☐"
    labels = [
        _text(pdfium.FPDFAnnot_GetOptionLabel, forms, raw, option)
        for option in range(pdfium.FPDFAnnot_GetOptionCount(forms, raw))
        if pdfium.FPDFAnnot_IsOptionSelected(forms, raw, option)
    ]
    return ", ".join(labels) or _text(pdfium.FPDFAnnot_GetFormFieldValue, forms, raw)


def _text(get: Any, *arguments: Any) -> str:
    buffer = ctypes.create_string_buffer(get(*arguments, None, 0))
    get(*arguments, ctypes.cast(buffer, ctypes.POINTER(pdfium.FPDF_WCHAR)), len(buffer))
    return " ".join(buffer.raw[:-2].decode("utf-16-le", "replace").split())
