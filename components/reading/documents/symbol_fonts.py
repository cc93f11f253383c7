"""Fonts such as Symbol and Wingdings, which draw signs where other fonts have letters."""

import re

from mammoth.docx.dingbats import dingbats

from .extracted import SYMBOL

_FONT = re.compile(r"(?:[A-Z]{6}\+)?(symbol|webdings|wingdings)[ -]?([23])?(?:mt|-?regular)?", re.I)
_PLAIN = str.maketrans("🗹🗷🗵⌧⮽🞎🞏🞐◻🗸🗶🗴🗙⚫⮚", "☑☒☒☒☒☐☐☐☐✓✗✗✗•➢")
_PRIVATE = 0xF000  # Windows adds this to these fonts' character codes.


def symbol_font(name: str) -> str | None:
    """The usual name of a symbol font, or None for any other font."""
    found = _FONT.fullmatch(name.strip())
    return f"{found[1].capitalize()} {found[2] or ''}".strip() if found else None


def as_drawn(text: str, font: str | None) -> str:
    """What `text` looks like in one of these fonts: "m" in Symbol is "μ"."""
    return "".join(_sign(character, font) for character in text) if font else text


def _sign(character: str, font: str) -> str:
    code = ord(character)
    code -= _PRIVATE * (0 <= code - _PRIVATE < 256)
    if code > 255 or character.isspace():
        return character
    return chr(dingbats.get((font, code), ord(SYMBOL))).translate(_PLAIN)
