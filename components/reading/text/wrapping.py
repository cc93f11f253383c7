"""Which line breaks in a paragraph are only wrapping. In plain text, not all are."""

import re
from collections.abc import Sequence
from itertools import pairwise

from .sentences import NEVER_LAST, OPENER

ENDS_SENTENCE = re.compile(r"[.!?…][\"'”’)\]*_]*(?: ?\[\^?[\w, -]{1,20}\])*$")
FIELD = re.compile(r"[*_]*[A-Z][\w /()'’-]{0,40}[*_]*:[*_]*\s")
DANGLES = re.compile(
    r"(?:[,(–—&-]|\b(?:an?|the|and|or|but|of|for|to|with|by|from|at|in|than|as|that|which|is|are"
    r"|was|were|has|have|had|not|its|their|his))$"
)
_HAS_STOP = re.compile(r"[.!?:;](?:\W|$)")
_COLUMNS = re.compile(r"^\||\S\t+\S")
_TAIL = 60  # characters: enough to tell how a line ends
# In characters: a line this full may have been wrapped, and none is wrapped beyond the widest.
_FULL_SHARE, _USUAL_WIDTH, _WIDEST = 0.8, 55, 160


def wraps(lines: Sequence[str]) -> list[bool]:
    """For each line but the last, whether the next goes on with it."""
    is_closed = [bool(_HAS_STOP.search(line)) for line in lines]
    for number in reversed(range(len(lines) - 1)):
        is_closed[number] |= is_closed[number + 1]
    verdicts = [
        _by_words(line, following, closed)
        for (line, following), closed in zip(pairwise(lines), is_closed[1:], strict=True)
    ]
    width, is_wrapped = max(map(len, lines)), any(verdicts)
    return [
        _by_width(line, following, width, is_wrapped) if verdict is None else verdict
        for (line, following), verdict in zip(pairwise(lines), verdicts, strict=True)
    ]


def _by_words(line: str, following: str, is_closed: bool) -> bool | None:
    """Whether `following` continues `line`, judging by their words. None if those do not tell.

    `is_closed` says that a later line ends a sentence.
    """
    tail, first = line[-_TAIL:], following.lstrip("\"'“‘(*_`[")[:1]
    if _COLUMNS.search(following) or tail.rstrip("*_").endswith(":"):
        return False
    if ENDS_SENTENCE.search(tail):
        return first.islower() or tail.rpartition(" ")[2][:-1].lower() in NEVER_LAST
    if DANGLES.search(tail):
        return is_closed or not first.isupper()
    if FIELD.match(following) or (re.match(r"\w+: ", line) and re.match(r"\w+: ", following)):
        return False
    if first.isupper():
        return None if is_closed else False
    return is_closed or (line[0].isupper() and not first.isdecimal())


def _by_width(line: str, following: str, width: int, is_wrapped: bool) -> bool:
    is_full = len(line) + len(following.partition(" ")[0]) >= _FULL_SHARE * width
    is_likely = is_wrapped or (len(line) > _USUAL_WIDTH and not OPENER.match(following))
    return is_full and is_likely and len(line) <= _WIDEST
