"""Rewrites a Word file's XML into the plain runs and tables that mammoth reads rightly."""

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from lxml import etree

from .equations import equation_text
from .extracted import EMBEDDED, EQUATION, ICON, PICTURE, REDACTION, SYMBOL
from .icons import ICON_SIZE, icon_sign
from .symbol_fonts import as_drawn, symbol_font
from .word_styles import W, WordStyles, is_on, value

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_CHOICES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_WRAPPERS = "fldSimple hyperlink dir bdo smartTag customXml ins moveTo ruby rubyBase".split()
_UNSAID = (
    "del moveFrom rt rubyPr smartTagPr customXmlPr bookmarkStart bookmarkEnd permStart permEnd "
    "commentReference rPrChange pPrChange tblPrEx"
).split()
_UNITS_IN_POINT, _HEADING_WORDS = 12_700, 20


def simplify(root: Any, styles: WordStyles, bullets: Mapping[tuple[str, str], str]) -> None:
    """Rewrite one XML part in place for mammoth.

    `bullets` has the ticks and crosses that mark lists, by a list's number and level.
    """
    for choices in list(root.iter(f"{_CHOICES}AlternateContent")):
        chosen = choices.find(f"{_CHOICES}Choice[{W}drawing]")
        chosen = choices[-1] if chosen is None and len(choices) else chosen
        _replace(choices, *([] if chosen is None else chosen))
    _drop_unsaid(root)
    _resolve_fields(root)
    for run in list(root.iter(f"{W}r", f"{_MATH}r")):
        _apply_look(run, styles)
    for name in ("oMathPara", "oMath"):
        for equation in list(root.iter(_MATH + name)):
            lines = equation.findall(f"{_MATH}oMath") or [equation]
            put_text(equation, "; ".join(map(equation_text, lines)))
    for drawing in reversed(list(root.iter(f"{W}drawing", f"{W}pict", f"{W}object"))):
        _replace_drawing(drawing)
    for part in list(root.iter(f"{W}altChunk", f"{W}subDoc")):
        put_text(part, EMBEDDED)
    for row in root.iter(f"{W}tr"):
        _square(row)
    for paragraph in root.iter(f"{W}p"):
        _mark_role(paragraph, styles, bullets)


def text_of(element: Any) -> str:
    return "".join(text.text or "" for text in element.iter(f"{W}t"))


def put_text(element: Any, text: str) -> None:
    """Replace an element with text, wrapped in a run and a paragraph if its place needs them."""
    parent, new = element.getparent(), _element("t")
    new.text = text
    if parent.tag != f"{W}r":
        new = _element("r", new)
        if next(element.iterancestors(f"{W}p"), None) is None:
            new = _element("p", new)
    parent.replace(element, new)


def _element(name: str, *children: Any, val: str | None = None) -> Any:
    element = etree.Element(W + name, {} if val is None else {f"{W}val": val})
    element.extend(children)
    return element


def _replace(element: Any, *others: Any) -> None:
    for other in others:
        element.addprevious(other)
    element.getparent().remove(element)


def _drop_unsaid(root: Any) -> None:
    for row in list(root.iter(f"{W}tr")):
        if is_on(row, "trPr/del") or is_on(row, "trPr/hidden"):
            _replace(row)
    for control in list(root.iter(f"{W}sdt")):
        is_box = control.find(f"{W}sdtPr/{{*}}checkbox") is not None
        if is_on(control, "sdtPr/showingPlcHdr") and not is_box:  # "Click here to enter text."
            etree.strip_elements(control, f"{W}t")
    for element in list(root.iter(*(W + name for name in _UNSAID))):
        # Among a paragraph's properties, `del` joins it to the next, which mammoth does.
        if element.getparent().tag != f"{W}rPr" or element.tag != f"{W}del":
            _replace(element)
    etree.strip_tags(root, *(W + name for name in _WRAPPERS))


def _resolve_fields(root: Any) -> None:
    """Reduce each field to its saved result, or to what its settings draw if it has none."""
    fields: list[tuple[Any, list[str]]] = []
    in_code: list[bool] = []
    for part in list(root.iter(f"{W}fldChar", f"{W}instrText", f"{W}t")):
        kind = part.get(f"{W}fldCharType")
        if kind == "begin":
            fields.append((part, []))
            in_code.append(True)
        elif kind == "separate" and fields:
            in_code[-1] = False
        elif kind == "end" and fields:
            (opening, code), has_no_result = fields.pop(), in_code.pop()
            shown = _drawn_field(opening, "".join(code).strip(), has_no_result)
            if shown and not any(in_code):
                put_text(opening, shown)
        elif not kind and any(in_code):
            fields[-1][1].append(part.text or "")
            part.text = ""
    etree.strip_elements(root, f"{W}fldChar", f"{W}instrText")


def _drawn_field(opening: Any, code: str, has_no_result: bool) -> str | None:
    if (box := opening.find(f"{W}ffData/{W}checkBox")) is not None:
        state = "default" if value(box, "checked") is None else "checked"
        return " [x] " if is_on(box, state) else " [ ] "
    if (choices := opening.find(f"{W}ffData/{W}ddList")) is not None:
        chosen = int(value(choices, "result") or value(choices, "default") or 0)
        entries = choices.findall(f"{W}listEntry")[chosen : chosen + 1]
        return "".join(entry.get(f"{W}val", "") for entry in entries)
    if sign := re.match(r'SYMBOL\s+(\d{1,5})\b(?:.*\\f\s*"([^"]*)")?', code):
        return as_drawn(chr(int(sign[1])), symbol_font(sign[2] or "")) if has_no_result else None
    return EQUATION if code.startswith("EQ ") and has_no_result else None


def _apply_look(run: Any, styles: WordStyles) -> None:
    look = styles.look(run)
    if look.is_void:
        _replace(run)
    if look.is_void or run.tag != f"{W}r":
        return
    for part in list(run):
        if part.tag == f"{W}t":
            part.text = REDACTION if look.is_blacked_out else as_drawn(part.text or "", look.font)
        elif part.tag == f"{W}sym":
            sign = chr(int(part.get(f"{W}char", "FFFD"), 16))
            put_text(part, as_drawn(sign, symbol_font(part.get(f"{W}font", ""))) or SYMBOL)
        elif part.tag in (f"{W}cr", f"{W}br"):  # mammoth joins the words around a page break.
            run.replace(part, _element("br"))
        elif part.tag == f"{W}ptab":
            put_text(part, " ")
        elif part.tag == f"{W}rPr":
            run.remove(part)
    properties = _element("rPr", *[_element("b")] * look.is_bold)
    if look.alignment and run.find(f"{W}t") is not None:
        properties.append(_element("vertAlign", val=look.alignment))
    run.insert(0, properties)


def _replace_drawing(drawing: Any) -> None:
    """Replace a drawing with its mark, and move its text boxes after the anchoring paragraph."""
    paragraph = next(drawing.iterancestors(f"{W}p"), None)
    if paragraph is None:
        return
    blocks = [block for box in drawing.iter(f"{W}txbxContent") for block in box]
    mark = _drawing_mark(drawing, paragraph)
    is_floating = drawing.find("{*}anchor") is not None or "absolute" in _shape_style(drawing)
    if mark in (PICTURE, EMBEDDED) and (is_floating or not all(_words_around(drawing, paragraph))):
        blocks.append(_element("p", _element("r", _element("t"))))
        blocks[-1][0][0].text, mark = mark, ""
    for block in reversed(blocks):
        paragraph.addnext(block)
    put_text(drawing, mark)


def _shape_style(drawing: Any) -> str:
    return next((str(x.get("style")) for x in drawing.iter("{*}*") if x.get("style")), "")


def _words_around(drawing: Any, paragraph: Any) -> tuple[bool, bool]:
    parts = [x for x in paragraph.iterfind(".//*") if x is drawing or x.tag == f"{W}t"]
    own, place = set(drawing.iter(f"{W}t")), parts.index(drawing)
    has_words = [x not in own and bool((x.text or "").strip()) for x in parts if x is not drawing]
    return any(has_words[:place]), any(has_words[place:])


def _drawing_mark(drawing: Any, paragraph: Any) -> str:
    """The mark or sign for a drawing. Empty for an ornament: a rule, frame, watermark or bullet."""
    if drawing.tag == f"{W}object":
        programs = (each.get("ProgID", "") for each in drawing.iter("{*}OLEObject"))
        return EQUATION if any(each.startswith("Equation") for each in programs) else EMBEDDED
    has_picture = any(
        True for _ in drawing.iter("{*}blip", "{*}imagedata", "{*}chart", "{*}relIds")
    )
    is_decorative = any(x.get("val") in ("1", "true") for x in drawing.iter("{*}decorative"))
    extent, names = drawing.find("{*}*/{*}extent"), drawing.find("{*}*/{*}docPr")
    sizes = [float(x) for x in re.findall(r"(?:width|height):(\d*\.?\d+)pt", _shape_style(drawing))]
    if extent is not None:
        sizes = [int(extent.get(side, 0)) / _UNITS_IN_POINT for side in ("cx", "cy")]
    labels = [] if names is None else [names.get(x, "") for x in ("descr", "title", "name")]
    if not has_picture or is_decorative or re.search(r"(?i)\blogo\b", " ".join(labels)):
        return ""
    if not sizes or max(sizes) > ICON_SIZE:
        return PICTURE if min(sizes, default=ICON_SIZE) > 3 else ""
    if sign := icon_sign(*labels):
        return f" {sign} "
    before, after = _words_around(drawing, paragraph)
    is_in_cell = next(paragraph.iterancestors(f"{W}tc"), None) is not None
    return ICON if before or (is_in_cell and not after) else ""


def _square(row: Any) -> None:
    """Add empty cells to a row that starts late, and turn old-style merged cells into spans."""
    cells = list(row.iterfind(f"{W}tc"))
    skipped = min(int(value(row, "trPr/gridBefore") or 0), 63)  # Word allows at most 63 columns
    row[:0] = [_element("tc", _element("p")) for _ in range(skipped)]
    for cell in reversed(cells):
        before = cell.getprevious()
        if value(cell, "tcPr/hMerge") in ("", "continue") and value(before, "tcPr") is not None:
            width = sum(int(value(each, "tcPr/gridSpan") or 1) for each in (before, cell))
            before.find(f"{W}tcPr").insert(0, _element("gridSpan", val=str(width)))
            row.remove(cell)


def _mark_role(paragraph: Any, styles: WordStyles, bullets: Mapping[tuple[str, str], str]) -> None:
    """Add a paragraph's tick or cross, and make it a heading if it has an outline level."""
    number, level = (styles.of_paragraph(paragraph, f"pPr/numPr/{x}") for x in ("numId", "ilvl"))
    first = next(paragraph.iter(f"{W}t"), None)
    if first is not None and (sign := bullets.get((number or "", level or "0"))):
        first.text = f"{sign} {first.text or ''}"
    outline = styles.of_paragraph(paragraph, "pPr/outlineLvl") or ""
    text, properties = text_of(paragraph).strip(), paragraph.find(f"{W}pPr")
    is_title = len(text.split()) <= _HEADING_WORDS and not text.endswith((".", ";"))
    if outline in set("012345") and is_title and properties is not None:
        etree.strip_elements(properties, f"{W}pStyle")
        properties.insert(0, _element("pStyle", val=f"Heading{int(outline) + 1}"))


def copied_paragraphs(margin: Any) -> list[Any]:
    """The text of a header or a footer, without its pictures and its page numbers."""
    margin = deepcopy(margin)
    for paragraph in list(margin.iter(f"{W}p")):
        codes = [
            x.get(f"{W}instr") or x.text or ""
            for x in paragraph.iter(f"{W}instrText", f"{W}fldSimple")
        ]
        is_numbered = any(re.match(r"\s*(?:NUM)?PAGES?\b", code) for code in codes)
        if is_numbered and not re.search(
            r"[^\W\d]", re.sub(r"(?i)\b(?:page|of)\b", "", text_of(paragraph))
        ):
            _replace(paragraph)
    etree.strip_elements(margin, f"{W}drawing", f"{W}pict", f"{W}object")
    return list(margin) if text_of(margin).strip() else []
