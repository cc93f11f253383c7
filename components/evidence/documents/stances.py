"""Statements that name a thing only to say yes or no to it: fields, cells and questions."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from .statements import Statement


class Stance(Enum):
    YES = auto()
    NO = auto()
    OPEN = auto()


_WORDS = {
    Stance.YES: "yes|true|y|positive|present|included|available|supported",
    Stance.NO: "no|false|n|none|never|negative|absent|denied|unavailable|not [a-z]+",
    Stance.OPEN: "unknown|null|n/a|tbd|pending",
}
_VALUE = {key: re.compile(rf"(.+): ({words})\W*", re.IGNORECASE) for key, words in _WORDS.items()}
_REPLY = re.compile(r"(?:[\w ]{1,20}: )?(?:(?P<yes>yes|true)|no|false)(?:[^\w ]| [–—-]|$)", re.I)
_YES_OR_NO = re.compile(
    r"(?:[\w ]{1,20}: )?(?:is|are|was|were|do|does|did|can|could|will|would|has|have|may|must"
    r"|should)\b.*\?",
    re.IGNORECASE,
)


def stance_of(statements: Sequence[Statement], number: int) -> tuple[Stance, str] | None:
    """With the words that it is taken to."""
    own = statements[number]
    if own.context == number + 1:  # A question.
        if reply := _REPLY.match(statements[number + 1].text):
            return Stance.YES if reply["yes"] else Stance.NO, own.text
        return (Stance.OPEN, own.text) if _YES_OR_NO.match(own.text) else None
    for stance, pattern in _VALUE.items():
        if value := pattern.fullmatch(own.lead + own.text):
            return stance, value[1]
    return None
