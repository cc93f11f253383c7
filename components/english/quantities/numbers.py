"""Numerals and number words."""

import re

from .quantity_words import SCALES, SMALL_NUMBERS, TENS, any_of

_SMALL = (
    rf"(?:{any_of(TENS)}(?:[\s-]{any_of(list(SMALL_NUMBERS)[1:10])})?|{any_of(SMALL_NUMBERS)})\b"
)
_SCALE = rf"[\s-]{any_of(SCALES)}\b"
_NUMERAL = r"(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d{1,14})(?:\.\d{1,12})?(?![.,]?\d)"
_IN_WORDS = rf"(?:{_SMALL}|a(?={_SCALE}))(?:(?:{_SCALE}){{1,2}}(?:(?:\sand)?\s{_SMALL})?){{0,5}}"
# Contracts repeat a number in brackets: "thirty (30)".
NUMBER = rf"(?i:{_NUMERAL}(?:{_SCALE})?|{_IN_WORDS}(?:\s\(\d+\))?)(?:\sand\sa\shalf\b)?"

_PARTS = re.compile(r"\(\d+\)|\d[\d,.]*|[a-z]+")


def number_value(text: str) -> float:
    """The value of a text that NUMBER matches."""
    total = group = 0.0
    for part in _PARTS.findall(text.lower()):
        if part[0].isdigit():
            group += float(part.replace(",", ""))
        elif part in SCALES:
            group = (group or 1) * SCALES[part]
            if SCALES[part] >= 1000:
                total, group = total + group, 0.0
        elif part == "half":
            group += 0.5
        else:
            group += SMALL_NUMBERS.get(part, 0) + TENS.get(part, 0)
    return total + group


def rounding_step(text: str, value: float) -> float:
    """The place of the last digit of "2.4 million", which is 100,000. Else 0: it is not rounded."""
    written = re.match(r"\d+(?:\.(\d+))?", text.replace(",", ""))
    if not written or not float(written[0]) or value < 1000 * float(written[0]):
        return 0.0
    return value / float(written[0]) / 10.0 ** len(written[1] or "")


def show(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1e5 else f"{value:,.6g}"
