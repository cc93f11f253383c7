"""Word's equations and MathML as a line of text, where one line can say the same."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from .extracted import EQUATION

_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
# After anything else, a raised figure would be taken for a footnote's mark.
_TAKES_POWER = re.compile(r"(?<![\w.])(?:10|2|[cmkd]?m|ft|[a-z])$")
_FRACTIONS = {unicodedata.normalize("NFKC", sign): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
_JOINED = set(
    "oMath oMathPara r e num den sup sub deg fName func box borderBox "
    "math mrow mstyle mpadded semantics".split()
)
_TOKENS = {"t", "mi", "mn", "mo", "mtext", "ms"}
_UNSAID = {"del", "moveFrom", "annotation", "annotation-xml", "mphantom"}
_APART = "\0"  # stands before a fraction, which must not join the figure before it


class _NotLinearError(Exception):
    """Raised for an equation that one line of text cannot express, such as a matrix or a sum."""


def equation_text(element: Any) -> str:
    """One line of text for Word's `oMath` or MathML's `math` element, or else the EQUATION mark."""
    try:
        text = _text(element)
    except (_NotLinearError, ValueError):  # ValueError: too many or too few parts
        return EQUATION
    text = re.sub("[\U0001d400-\U0001d7ff]", lambda x: unicodedata.normalize("NFKC", x[0]), text)
    return re.sub(r"[\0\u2061-\u2064]", "", re.sub(r"(?<=\d)\0(?=\d)", " ", text))


def fraction(above: str, below: str) -> str:
    return _FRACTIONS.get(f"{above}⁄{below}") or f"{_grouped(above)}/{_grouped(below)}"


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[-−]?[\w.,]+|\([^()]*\)", text) else f"({text})"


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _setting(element: Any, name: str, default: str) -> str:
    found = element.find(f"{{*}}*/{{*}}{name}")
    return default if found is None else str(next(iter(found.attrib.values()), ""))


def _parts(element: Any) -> Iterable[str]:
    names = ((child, _name(child)) for child in element if isinstance(child.tag, str))
    return (_text(child) for child, name in names if not (name.endswith("Pr") or name in _UNSAID))


def _text(element: Any) -> str:
    name = _name(element)
    if name in _TOKENS:
        return "".join(element.itertext())
    parts = list(_parts(element))
    match name:
        case "f" | "mfrac" if _setting(element, "type", "") != "noBar":
            above, below = parts
            if element.get("linethickness", "").startswith("0"):
                raise _NotLinearError
            return _APART + fraction(above, below)
        case "sSup" | "msup":
            base, power = parts
            return _raised(base, power)
        case "sSub" | "msub":
            base, index = parts
            return base + "_" * base[-1:].isdecimal() + _grouped(index)
        case "sSubSup" | "msubsup":
            base, index, power = parts
            return f"{base}_{_grouped(index)}^{_grouped(power)}"
        case "rad" | "msqrt" if name == "msqrt" or not "".join(parts[:-1]):
            return "√" + _grouped("".join(parts))
        case "d":
            inside = _setting(element, "sepChr", "|").join(parts)
            return _setting(element, "begChr", "(") + inside + _setting(element, "endChr", ")")
        case "func" | "mspace":
            return " ".join(parts) or " "
        case _ if name in _JOINED or name in ("ins", "moveTo") or name.startswith("bookmark"):
            return "".join(parts)
    raise _NotLinearError


def _raised(base: str, power: str) -> str:
    if power in ("∘", "°", "′", "″"):
        return base + power.replace("∘", "°")
    if re.fullmatch(r"[-−]?\d+", power) and power != "1" and _TAKES_POWER.search(base):
        return base + power.translate(_RAISED)
    return f"{base}^{_grouped(power)}"
