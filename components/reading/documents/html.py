"""An HTML file as a browser shows it: decoded, parsed, and without what its styles hide."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import webencodings
from bs4.dammit import EncodingDetector
from selectolax.lexbor import LexborHTMLParser, LexborNode
from tinycss2.color3 import parse_color

from ... import InputError
from ..input_file import InputFile
from ..passages import Passage
from ..text.ticks import BOX
from .extracted import REDACTION
from .html_markdown import parsed, soup_passage
from .html_styles import Style, element_styles, is_for_screen
from .symbol_fonts import as_drawn, symbol_font

_DEEPEST, _LONGEST_SHEET, _LABEL_WORDS = 250, 5_000_000, 4
_BROWSER_SHEET = """
[hidden]:not([hidden=until-found]), dialog:not([open]), head, noscript, template, datalist, style,
script:not([type^="math/"]), .katex-html, mjx-math { display: none }
"""
# What the usual frameworks' classes do, for a page whose style sheet is not at hand.
_FRAMEWORK_SHEET = """
.hidden:not([class*=":block"], [class*=":flex"], [class*=":grid"], [class*=":inline"],
[class*=":table"]), .d-none:not([class*=d-sm-], [class*=d-md-], [class*=d-lg-], [class*=d-xl-]),
.is-hidden, .hide, .invisible { display: none }
.line-through, .text-decoration-line-through, .strike, .strikethrough
{ text-decoration: line-through }
.sr-only, .visually-hidden, .screen-reader-text { clip: rect(0, 0, 0, 0) }
"""
_ZERO = re.compile(r"0*\.?0+[a-z%]*")
_FAR_OFF = re.compile(r"-\d{4,}px|-\d{3,}r?em")
_TICKS_OF_FONT_AWESOME = str.maketrans("\uf00c\uf058\uf14a\uf00d\uf057\uf05e", "✓✓✓✗✗✗")
_BLACK, _WHITE = parse_color("black"), parse_color("white")


class HtmlPage(NamedTuple):
    """A decoded page. `linked` has each style sheet's address and text, or None if missing."""

    html: str
    linked: tuple[tuple[str, str | None], ...]


class _Inherited(NamedTuple):
    """The style that an element inherits. `background` is None if it is unknown or a picture."""

    depth: int
    color: object
    background: object
    is_invisible: bool = False
    is_tiny: bool = False
    font: str | None = None


def html_page(data: bytes, file: InputFile) -> HtmlPage:
    declared = webencodings.lookup(EncodingDetector.find_declared_encoding(data, True) or "")
    # a UTF-16 declaration that reads as ASCII is wrong
    if not declared or declared.name.startswith("utf-16"):
        declared = webencodings.Encoding(file.encoding, file.codec)
    try:
        html, _ = webencodings.decode(data, declared, errors="strict")
    except UnicodeError:
        html = None
    if "\0" in (data[:1000].decode("latin-1") if html is None else html):
        raise InputError(f"{file.name} is not HTML: it holds binary data")
    if html is None:
        raise InputError(
            f"{file.name} is not {declared.name} text. Save it as UTF-8, or name its encoding in "
            "<meta charset> (Windows programs often write windows-1252)."
        )
    links = LexborHTMLParser("".join(re.findall(r"(?i)<link\s[^<>]*>", html))).css("link[href]")
    addresses = (link.attributes["href"] or "" for link in links)
    return HtmlPage(html, tuple((each, _saved_sheet(each, file.path)) for each in addresses))


def _saved_sheet(address: str, page: Path) -> str | None:
    """Read a linked style sheet, but only in or below the page's folder, where browsers save it."""
    folder = page.resolve().parent
    try:
        parts = urlsplit(address)
        path = (folder / unquote(parts.path)).resolve()
        if parts.netloc or path.suffix != ".css" or not path.is_relative_to(folder):
            return None
        is_usable = path.is_file() and path.stat().st_size <= _LONGEST_SHEET
        return path.read_text("utf-8-sig", "replace") if is_usable else None
    except (OSError, ValueError):
        return None


def read_html(given: HtmlPage, limit: int) -> Passage:
    page = LexborHTMLParser(given.html)
    sheets = list(_sheets(page, dict(given.linked)))
    is_styled_elsewhere = None in sheets
    defaults = [_BROWSER_SHEET, _FRAMEWORK_SHEET * is_styled_elsewhere]
    styles = element_styles(page, [*defaults, *filter(None, sheets)])
    folded = _folded(page)
    unseen: list[LexborNode] = []
    top = _Inherited(0, _BLACK, None if is_styled_elsewhere else _WHITE)
    waiting = [(page.root, top)] if page.root else []
    while waiting:
        node, above = waiting.pop()
        style = styles.get(node.mem_id, {})
        can_be_opened = node.mem_id in folded or node.tag in ("html", "body")
        if _is_left_out(node, style) and not can_be_opened:
            _note_style(node, style)
            unseen.append(node)
            continue
        own = _inherited(node, {} if can_be_opened and _is_hidden(style) else style, above)
        if own.depth > _DEEPEST:
            raise RecursionError
        is_unseen = own.is_invisible or own.is_tiny or _is_camouflaged(own)
        for child in list(node.iter(include_text=True)):
            if child.is_element_node:
                waiting.append((child, own))
            elif own.color == own.background == _BLACK and child.is_text_node:
                child.replace_with(re.sub(r"\S+", REDACTION, child.text_content or ""))
            elif is_unseen:
                child.replace_with(" " * (child.text_content or "").isspace())
            elif own.font and child.is_text_node:
                child.replace_with(as_drawn(child.text_content or "", own.font))
        if own.is_invisible and node.child is None:
            unseen.append(node)
        _note_style(node, style)
    for node in unseen:
        _empty(node)
    return soup_passage(parsed(page.html or ""), limit)


def _sheets(page: LexborHTMLParser, linked: Mapping[str, str | None]) -> Iterator[str | None]:
    for node in page.css("style, link[rel=stylesheet i][href]"):
        is_inert = node.parent is not None and node.parent.tag == "noscript"
        if is_for_screen(node.attributes.get("media") or "") and not is_inert:
            yield node.text() if node.tag == "style" else linked.get(node.attributes["href"] or "")


def _folded(page: LexborHTMLParser) -> set[int]:
    """The ids of elements that are hidden only until a click, such as tabs and FAQ answers."""
    names = {
        name.lstrip("#")
        for attribute in ("aria-controls", "data-target", "data-bs-target")
        for node in page.css(f"[{attribute}]")
        for name in (node.attributes[attribute] or "").split()
    }
    panels = page.css(
        "[role=tabpanel], .tab-pane, .collapse, [aria-expanded=false] + *, .accordion + .panel, "
        "[class*=accordion-], [class*=accordion_], [class*=faq-answer], [class*=faq_answer]"
    )
    return {node.mem_id for node in [*panels, *(x for x in page.css("[id]") if x.id in names)]}


def _is_hidden(style: Style) -> bool:
    is_flat = any(_ZERO.fullmatch(style.get(name, "")) for name in ("height", "max-height"))
    return bool(
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or style.get("mso-hide") == "all"
        or _ZERO.fullmatch(style.get("opacity", ""))
        or (is_flat and style.get("overflow") == "hidden")
    )


def _is_left_out(node: LexborNode, style: Style) -> bool:
    """Whether an element is hidden, struck out or moved off the screen.

    A few words meant only for screen readers are kept, since they tell what an icon shows.
    """
    if "line-through" in style.get("text-decoration", "") or _is_hidden(style | {"visibility": ""}):
        return True
    is_moved = any(
        _FAR_OFF.fullmatch(style.get(name, "")) for name in ("left", "top", "text-indent")
    )
    is_clipped = re.match(
        r"rect\([01]\D|inset\((?:50|100)%", style.get("clip-path", style.get("clip", ""))
    )
    if not (is_moved or is_clipped) or node.css_first("math"):
        return False
    return len(node.text().split()) > _LABEL_WORDS


def _inherited(node: LexborNode, style: Style, above: _Inherited) -> _Inherited:
    own = above._replace(depth=above.depth + 1)
    given = node.attributes
    if color := style.get("color") or (node.tag == "font" and given.get("color")):
        own = own._replace(color=above.color if color == "inherit" else parse_color(color))
    paints = [style.get(f"background{end}") for end in ("-image", "-color", "")]
    paints += [given.get("background"), given.get("bgcolor")]
    if paint := next((x for x in paints if x and x not in ("none", "transparent")), None):
        own = own._replace(background=parse_color(paint))
    elif style.get("position") in ("absolute", "fixed"):
        own = own._replace(background=None)
    if "visibility" in style:
        own = own._replace(is_invisible=style["visibility"] in ("hidden", "collapse"))
    if size := style.get("font-size"):
        own = own._replace(is_tiny=bool(_ZERO.fullmatch(size)))
    if family := style.get("font-family") or given.get("face"):
        own = own._replace(font=symbol_font(family.partition(",")[0].strip("'\" ")))
    return own


def _is_camouflaged(own: _Inherited) -> bool:
    is_clear = getattr(own.color, "alpha", 1) == 0 and own.background is not None
    return is_clear or (own.color is not None and own.color == own.background)


def _note_style(node: LexborNode, style: Style) -> None:
    """Copy an element's style into `epr-` attributes for the converter, which knows no CSS."""
    before, after = (
        style.get(x, "").translate(_TICKS_OF_FONT_AWESOME) for x in ("before", "after")
    )
    for name, value in {
        "display": style.get("display"),
        "raised": style.get("vertical-align") == "super" and "raised",
        "lowered": style.get("vertical-align") == "sub" and "lowered",
        "before": BOX.fullmatch(before.strip()) and before,
        "after": BOX.fullmatch(after.strip()) and after,
    }.items():
        if value:
            node.attrs[f"epr-{name}"] = value


def _empty(node: LexborNode) -> None:
    """Remove a hidden element. A cell that still takes up space is emptied, to keep columns."""
    if node.tag in ("td", "th") and node.attributes.get("epr-display") != "none":
        for child in list(node.iter(include_text=True)):
            child.decompose()
    else:
        node.decompose()
