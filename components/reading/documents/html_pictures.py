"""Replaces a page's icons, pictures and equations with text, an unread mark, or nothing."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice, takewhile
from pathlib import PurePosixPath
from typing import Any

from bs4 import BeautifulSoup, Tag
from lxml import etree

from ..text.ticks import BOX
from .equations import equation_text
from .extracted import EMBEDDED, EQUATION, ICON, PICTURE
from .icons import ICON_SIZE, icon_sign

_LINES = {*"p li td th dd dt div section article figure body h1 h2 h3 h4 h5 h6".split()}
_ICON_CLASS = re.compile(r"icon|material-symbols|\b(?:fa[srlb]?|bi|mdi|ti|ph|pi)\b")
_ORNAMENT = re.compile(r"logo|avatar|spacer|divider|badge|shields\.io", re.IGNORECASE)
_PIXELS_IN_POINT = 4 / 3
_NEIGHBOURS = 10


def replace_pictures(soup: BeautifulSoup) -> None:
    for tag in soup("math"):
        math = etree.fromstring(str(tag), etree.XMLParser(recover=True, resolve_entities=False))
        tag.replace_with(equation_text(math))
    for tag in soup("script"):  # Only MathJax's are left.
        tag.replace_with(EQUATION)
    for tag in soup(["iframe", "embed", "object", "canvas", "video", "audio", "frame"]):
        tag.replace_with("" if _is_small(tag) else _on_its_own(soup, EMBEDDED))
    bullets: dict[int, list[Tag]] = defaultdict(list)
    pictures = {id(tag): tag for tag in soup(True) if _is_picture(tag)}
    for tag in [x for x in pictures.values() if not any(id(y) in pictures for y in x.parents)]:
        line = tag.find_parent(_LINES) or soup
        said = _said(tag, line)
        if said is None and line.name == "li":
            bullets[id(line.parent)].append(tag)
        else:
            tag.replace_with(_on_its_own(soup, said) if said == PICTURE else said or "")
    for icons in bullets.values():
        # Two kinds of bullet in one list stand for something, such as yes and no.
        is_telling = len(set(map(str, icons))) == 2 < len(icons)
        for tag in icons:
            tag.replace_with(f"{ICON} " * is_telling)


def _on_its_own(soup: BeautifulSoup, mark: str) -> Tag:
    return soup.new_tag("div", string=mark)


def _attribute(tag: Tag | None, name: str) -> str:
    return " ".join(tag.get_attribute_list(name)) if tag else ""


def _is_picture(tag: Tag) -> bool:
    if tag.name in ("img", "svg"):
        return True
    if tag.name not in ("i", "span", "em", "mat-icon", "ion-icon") or not tag.attrs:
        return False
    classes = _attribute(tag, "class")
    if "material-" in classes or tag.name == "mat-icon":
        return True  # Their text is the icon's name.
    is_named = _ICON_CLASS.search(classes) or tag.name == "ion-icon" or icon_sign(*_names(tag))
    return bool(is_named) and not re.search(r"[^\s\ue000-\uf8ff]", tag.text) and not tag.img


def _labels(tag: Tag) -> list[str]:
    own = [_attribute(tag, name) for name in ("alt", "aria-label", "title")]
    inner = [_attribute(tag.svg, "aria-label"), tag.title.text if tag.title else ""]
    around = tag.parent if tag.parent and tag.parent.name in ("span", "td") else None
    return [*own, *inner, _attribute(around, "aria-label"), _attribute(around, "title")]


def _names(tag: Tag) -> list[str]:
    """The labels, classes and file names that may say what an icon shows, most reliable first."""
    names = _labels(tag)
    for each in filter(None, (tag, tag.svg, tag.use)):
        address = "".join(_attribute(each, name) for name in ("src", "href", "xlink:href"))
        names += [_attribute(each, name) for name in ("data-icon", "data-lucide", "name")]
        names += [*each.get_attribute_list("class"), address.partition("#")[2]]
        names.append("" if address.startswith("data:") else PurePosixPath(address).stem)
    return [*names, tag.text.strip()]


def _is_small(tag: Tag) -> bool | None:
    """Whether a picture is no larger than an icon. None if its size is not given."""
    written = f"width:{tag.get('width')};height:{tag.get('height')};{tag.get('style')}"
    sizes = re.findall(r"(?<!-)(?:width|height):\s*(\d*\.?\d+)(r?em|%)?", written)
    if tag.name == "svg" and not sizes:
        sizes = [(size, "") for size in re.findall(r"\d*\.?\d+", _attribute(tag, "viewbox"))[2:]]
    pixels = [float(size) * (16 if unit else 1) for size, unit in sizes]
    return max(pixels) <= ICON_SIZE * _PIXELS_IN_POINT or min(pixels) < 4 if pixels else None


def _words_around(tag: Tag, line: Tag) -> tuple[bool, bool]:
    """Whether its line has text before it, and after it."""
    before = after = False
    for level in [tag, *tag.parents]:
        if level is line:
            break
        before = before or _has_text(level.previous_siblings)
        after = after or _has_text(level.next_siblings)
    return before, after


def _has_text(siblings: Iterable[Any]) -> bool:
    near = takewhile(lambda x: x.name not in (*_LINES, "br"), islice(siblings, _NEIGHBOURS))
    return any(each.name != "svg" and each.text.strip() for each in near)


def _said(tag: Tag, line: Tag) -> str | None:
    """The text or mark that replaces a picture.

    None for an unknown icon at the edge of a line, which is usually an ornament.
    """
    label = next(filter(None, map(str.strip, _labels(tag))), "")
    cell, (before, after) = tag.find_parent(["td", "th"]), _words_around(tag, line)
    is_control = tag.find_parent(["button", "nav", "summary"]) or tag.find_parent("a", href=True)
    is_small = _is_small(tag)
    is_icon = (
        is_small or tag.name not in ("img", "svg") or _ICON_CLASS.search(_attribute(tag, "class"))
    )
    generated = _attribute(tag, "epr-before")
    sign = generated or (label if BOX.fullmatch(label) else icon_sign(*_names(tag)))
    if sign and (cell or not is_control) and (cell or is_icon or is_small is None):
        if cell and icon_sign(cell.text) and not icon_sign(tag.text):
            return ""  # The cell says it in words too.
        return f" {sign} " if cell or before or after or line.name == "li" else ""
    if is_control and (is_icon or before or after or tag.find_parent(["nav", "button"])):
        return ""
    if _ORNAMENT.search(" ".join([label, _attribute(tag, "class"), _attribute(tag, "src")[:200]])):
        return label if cell and not cell.text.strip() else ""
    if cell and cell.text.strip() == tag.text.strip():
        return f" {label} " if label else f" {ICON if is_icon else PICTURE} "
    is_decorative = (
        tag.get("alt") == ""
        or tag.get("aria-hidden") == "true"
        or tag.get("role") in ("presentation", "none")
    )
    if before and after and not is_decorative:
        return ICON if is_icon else f" {PICTURE} "
    if is_icon or (tag.name == "svg" and is_decorative):
        return None
    is_frame = tag.find_parent(["header", "footer"]) or (tag.name == "svg" and not tag.find(True))
    # Editors write an empty `alt` for any picture that was given none.
    is_figure = is_small is False or tag.find_parent("figure")
    return "" if is_frame or (is_decorative and not is_figure) else PICTURE
