"""Numerals and number words."""

import re
from fractions import Fraction
from math import nan
from unicodedata import normalize

from .quantity_words import FRACTION_SIGNS, FRACTIONS, SCALES, SMALL_NUMBERS, SUFFIXES, TENS, any_of

_DIGIT = any_of(list(SMALL_NUMBERS)[1:10])
_SMALL = rf"(?:{any_of(TENS)}(?:[\s-]{_DIGIT}\b)?|{any_of(SMALL_NUMBERS)})\b"
_SCALE = rf"[\s-]{any_of(SCALES)}\b"
_LARGE = r"[\s-](?:thousand|[a-z]{1,2}illion)\b"
_GROUPED = r"[1-9]\d{0,2}(?:(?:,\d{3}){1,5}|(?:[ \xa0\u2007\u2009\u202f'’]\d{3}){1,5})"
_INDIAN = r"\d\d?(?:,\d\d){1,3},\d{3}"
NUMERAL = rf"(?:(?:{_GROUPED}|{_INDIAN}|\d{{1,14}})(?:\.\d{{1,12}})?|\.\d{{1,12}})(?![.,]?\d)"
# A typed fraction. "3/4" could be a date, except before a unit or after a whole number.
SLASHED = r"\d\d?[/⁄](?:1[026]|32|64|[2-68])(?![\d/])"
FRACTION = rf"(?:(?:an?|{_DIGIT})[\s-]{any_of(FRACTIONS)}s?|half|quarter)\b"
AND_FRACTION = rf"[\s-]and[\s-](?:{FRACTION}|{SLASHED}|[{FRACTION_SIGNS}])"
_MIXED = rf"(?:{AND_FRACTION}|[\s-]{SLASHED}|\s?[{FRACTION_SIGNS}])"
# "Two hundred and three hundred" are two numbers, and so are "one million and two million".
_AND = rf"\sand(?!\s{FRACTION}|\s[a-z-]+[\s-][a-z]+illion|(?<=thousand\sand)\s[a-z-]+{_LARGE})"
_AND_SMALL = rf"(?:\sand(?!\s{FRACTION}))?[\s-](?>{_SMALL})(?![\s-]hundred)"
_HUNDREDS = rf"(?:{_SMALL}|a(?={_SCALE}))(?:[\s-]hundred\b(?:{_AND_SMALL})?)?"
_COMMA = r",(?=\s[a-z-]+\s(?:hundred|thousand|million))"
_IN_WORDS = rf"{_HUNDREDS}(?:(?:{_LARGE}){{1,2}}(?:{_COMMA}|{_AND})?\s{_HUNDREDS}){{0,4}}"
_POINT = rf"\spoint(?:\s(?:{_DIGIT}|zero|oh)\b)+"
_SUFFIX = r"(?:(?-i:[kKMBT])|\s?(?:bn|bln|mn|mln|tn|trn))(?![^\W_])"
# Contracts repeat a number in brackets: "thirty (30)".
NUMBER = (
    rf"(?i:(?:{FRACTION}(?:\sof)?(?:[\s-]a)?(?={_SCALE})|{NUMERAL}(?:{_SUFFIX})?"
    rf"|{_IN_WORDS}(?:{_POINT})?|(?=[{FRACTION_SIGNS}]))"
    rf"(?:{_MIXED}?(?:{_SCALE}){{1,2}})?{_MIXED}?(?:(?<=[a-z])\s\([\d,]+\))?)"
)

_PARTS = re.compile(
    rf"\([\d,]+\)|(?P<typed>{SLASHED}|[{FRACTION_SIGNS}])|(?P<numeral>{NUMERAL})"
    rf"|(?P<fraction>{FRACTION})|(?P<point>{_POINT})|[a-z]+"
)
_SCALES = SCALES | SUFFIXES


def number_value(text: str) -> float:
    """The value of a text that NUMBER, FRACTION or SLASHED matches. NaN if it is ill-formed."""
    total, group, last_scale = Fraction(0), Fraction(0), 1
    for part in _PARTS.finditer(text.lower()):
        if part["numeral"]:
            group += Fraction(re.sub(r"[^\d.]", "", part[0]))
        elif part["typed"] or part["fraction"]:
            if (fraction := _fraction(part[0])) >= 1:
                return nan
            # "A million and a half" has half a million more.
            group += fraction * (1 if group else last_scale)
        elif part["point"]:
            digits = (str(SMALL_NUMBERS.get(word, 0)) for word in part[0].split()[1:])
            group += Fraction("0." + "".join(digits))
        elif part[0] == "a":  # "a million", but not "half a million"
            group = group or Fraction(1)
        elif (scale := _SCALES.get(part[0])) is None:
            group += SMALL_NUMBERS.get(part[0], 0) + TENS.get(part[0], 0)
        elif scale == SCALES["hundred"]:
            group *= scale
        elif scale == last_scale:
            return nan
        else:
            total = (total + group) * scale if scale > last_scale else total + group * scale
            group, last_scale = Fraction(0), scale
    return float(total + group)


def _fraction(text: str) -> Fraction:
    if not text[0].isalpha():
        return Fraction(normalize("NFKC", text).replace("⁄", "/"))
    *parts, name = re.split(r"[\s-]", text)
    return Fraction(SMALL_NUMBERS.get("".join(parts), 1), FRACTIONS[name.removesuffix("s")])


def scale_of(text: str) -> int:
    """The scale that a number ends with: a million for "3 million" and "3M", and 1 for none."""
    word = re.search(r"[a-z]*$", text.lower())
    return _SCALES.get(word[0], 1) if word else 1


def rounding_step(text: str) -> float:
    """The place value of a rounded number's last digit (100,000 in "2.4 million"), or else 0."""
    written = re.fullmatch(r"[\d,]+(?:\.(\d+))?[\s-]?[A-Za-z]+", text)
    scale = scale_of(text)
    return scale / 10.0 ** len(written[1] or "") if written and scale >= 1000 else 0.0
