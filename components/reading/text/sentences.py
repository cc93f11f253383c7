"""Cuts a text into sentences by rule, since the parser would need the whole text at once."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

MAX_SENTENCE_CHARACTERS = 600

_STOP = re.compile(r"(?<![.!?…])[.!?…]++[\"'”’)\]]*+(?=\s++(?P<next>\S))")
_WORD_BEFORE = re.compile(r"[\w.]*$")
NEVER_LAST = frozenset(
    "mr mrs ms dr prof st mt gen sen rep gov rev capt lt col sgt cllr e.g i.e cf vs v".split()
)
_SELDOM_LAST = frozenset(
    """nos fig art sec para approx vol p pp inc ltd co corp plc jr sr etc al dept est
    jan feb mar apr jun jul aug sep sept oct nov dec""".split()
)
OPENER = re.compile(
    r"(?:The|This|That|These|Those|It|Its|He|She|They|We|His|Her|Their|An?|In|On|If|All|Each"
    r"|You|Your|Would|Do|Can|Shall|Is|Please|Let)\b"
)
REFERS_BACK = re.compile(r"\W*(?:he|she|it|they|his|her|its|their|this|these|those|such)\b", re.I)
_CUTS = [re.compile(p) for p in (r"[;:.]\s", r",\s(?=and|but|wh|or\b)", r",\s", r"\s")]

Fits = Callable[[str], bool]


def sentence_ranges(text: str, fits: Fits) -> list[tuple[int, int]]:
    """The offsets of a text's sentences. One that does not fit is cut into parts that do."""
    stops = [stop.end() for stop in _STOP.finditer(text) if _ends_sentence(stop)]
    return [
        part
        for start, end in pairwise([0, *stops, len(text)])
        for part in _parts(text, *_trimmed(text, start, end), fits)
        if any(map(str.isalnum, text[slice(*part)]))
    ]


def _ends_sentence(stop: re.Match[str]) -> bool:
    text = stop.string
    if stop[0] != ".":
        return not stop["next"].islower()
    before = _WORD_BEFORE.search(text, max(0, stop.start() - 12), stop.start())
    word = before[0] if before else ""
    if word.lower() in NEVER_LAST and word != "ms":
        return False
    if word.lower() == "no":
        return not stop["next"].isdecimal()
    if word.lower() in _SELDOM_LAST or re.fullmatch(r"(?:[A-Za-z]\.)*[A-Za-z]", word):
        return bool(OPENER.match(text, stop.start("next")))
    return True


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())


def _parts(text: str, start: int, end: int, fits: Fits) -> Iterator[tuple[int, int]]:
    """Cut an overlong sentence at its strongest punctuation."""
    while start < end:
        stop, reach = end, MAX_SENTENCE_CHARACTERS
        while stop - start > reach or not fits(text[start:stop]):
            reach = min(reach, (stop - start) * 3 // 4)
            cuts = (list(cut.finditer(text, start + reach // 3, start + reach)) for cut in _CUTS)
            stop = next((found[-1].end() for found in cuts if found), start + reach)
        yield _trimmed(text, start, stop)
        start = stop
