"""How a run of a Word file looks, once its styles are applied (ECMA-376, part 1, 17.7)."""

import re
from functools import cache
from typing import Any, NamedTuple

from .symbol_fonts import symbol_font

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_OFF = ("0", "false", "off")
_WHITE = ("FFFFFF", "ffffff")


class Look(NamedTuple):
    """How a run is formatted. `is_void` means hidden or struck out; `font` names a symbol font."""

    is_void: bool
    is_blacked_out: bool
    is_bold: bool
    font: str | None
    alignment: str | None


def value(element: Any, path: str, attribute: str = "val") -> str | None:
    """An attribute of the element at `path`, whose names have no prefix: "pPr/pStyle"."""
    found = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else str(found.get(W + attribute, ""))


def is_on(element: Any, path: str) -> bool:
    return value(element, path) not in (None, *_OFF)


class WordStyles:
    def __init__(self, styles: Any, *, has_background: bool) -> None:
        every = [] if styles is None else styles.findall(f"{W}style")
        self._styles = {style.get(f"{W}styleId"): style for style in every}
        self._defaults = None if styles is None else styles.find(f"{W}docDefaults/{W}rPrDefault")
        usual = (x for x in every if x.get(f"{W}default", "0") not in _OFF)
        self._usual = next(
            (x.get(f"{W}styleId") for x in usual if x.get(f"{W}type") == "paragraph"), None
        )
        self._has_background = has_background
        self.inherited = cache(self._inherited)

    def _inherited(self, name: str | None, path: str, attribute: str = "val") -> str | None:
        """A property's value in the named style, or in the nearest style that it is based on."""
        seen = set()
        while name in self._styles and name not in seen:
            seen.add(name)
            if (found := value(self._styles[name], path, attribute)) is not None:
                return found
            name = value(self._styles[name], "basedOn")
        return None

    def of_paragraph(self, paragraph: Any, path: str, attribute: str = "val") -> str | None:
        own = value(paragraph, path, attribute)
        return own or self.inherited(value(paragraph, "pPr/pStyle") or self._usual, path, attribute)

    def look(self, run: Any) -> Look:
        paragraph = next(run.iterancestors(f"{W}p"), None)
        names = value(run, "rPr/rStyle"), value(paragraph, "pPr/pStyle") or self._usual

        def levels(name: str, attribute: str = "val") -> list[str | None]:
            path = f"rPr/{name}"
            styled = [self.inherited(each, path, attribute) for each in names]
            return [value(run, path, attribute), *styled, value(self._defaults, path, attribute)]

        def nearest(name: str, attribute: str = "val") -> str | None:
            return next((each for each in levels(name, attribute) if each is not None), None)

        def toggled(name: str) -> bool:
            """Whether a toggle is on. Paragraph and run styles that both set it cancel out."""
            direct, *others = levels(name)
            character, paragraph, default = (each not in (None, *_OFF) for each in others)
            return direct not in _OFF if direct is not None else default or character != paragraph

        is_struck = toggled("strike") or nearest("dstrike") not in (None, *_OFF)
        is_white = nearest("color") in _WHITE and not (
            _is_shade(nearest("shd", "fill")) or nearest("highlight") or self._is_backed(paragraph)
        )
        font = symbol_font(nearest("rFonts", "ascii") or nearest("rFonts", "hAnsi") or "")
        is_void = is_struck or is_white or toggled("vanish")
        is_black = nearest("color") in (None, "auto", "000000") and nearest("highlight") == "black"
        is_black |= nearest("color") == nearest("shd", "fill") == "000000"
        # A figure may be raised by a distance, and not as a superscript.
        is_lifted = re.fullmatch(r"[4-9]|\d\d", nearest("position") or "") and re.fullmatch(
            r"[-−]?\d{1,3}", "".join(run.itertext(f"{W}t"))
        )
        alignment = "superscript" if is_lifted else nearest("vertAlign")
        return Look(is_void, is_black, toggled("b"), font, alignment)

    def _is_backed(self, paragraph: Any) -> bool:
        """Whether something may be drawn behind it, so that white text shows."""
        if self._has_background or paragraph is None:
            return True
        is_boxed = next(paragraph.iterancestors(f"{W}tc", f"{W}txbxContent"), None) is not None
        return is_boxed or _is_shade(self.of_paragraph(paragraph, "pPr/shd", "fill"))


def _is_shade(fill: str | None) -> bool:
    return fill not in (None, "", "auto", *_WHITE)
