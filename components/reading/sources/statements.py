"""Statements that name a thing only to say yes or no to it: fields, cells and questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from ..text.traced import Traced


@dataclass(frozen=True, slots=True)
class Statement:
    """A sentence, cell or value of a source.

    `start` and `end` are offsets in its passage. Other numbers are indices of statements.

    `field` names a value: its row and column, or its record and keys. `name` is the part of that
    which tells it from its like. The `scope` is always read with it: its headings, the line that
    opens its list, the question that it answers. The `context` is read with it if there is room.

    Its `frame` is always read with it too, but is no title: the call that gave it, and the fields
    that say whether that worked. `speaker` says who gave it, in a conversation. `record` is
    the number of the first statement of the short JSON record, in an array, that it is a field of.
    """

    passage: int
    start: int
    end: int
    said: Traced
    field: str = ""
    name: str = ""
    scope: tuple[int, ...] = ()
    context: int | None = None
    is_heading: bool = False
    frame: tuple[int, ...] = ()
    speaker: str = ""
    record: int | None = None
    is_call: bool = False

    @property
    def needs(self) -> tuple[int, ...]:
        return (*self.scope, *self.frame)

    @property
    def text(self) -> str:
        return self.said.text

    @property
    def lead(self) -> str:
        return "".join(f"{label}: " for label in (self.speaker, self.field) if label)

    def lead_after(self, before: "Statement | None") -> str:
        """The statement's label, less a record's name or speaker that `before` just gave."""
        if before and self.record is not None and self.record == before.record:
            keys = self.field.removeprefix(f"{self.name}, ")
            return f"{keys}: " * bool(keys)
        goes_on = (
            before
            and self.frame
            and (before.speaker, before.passage) == (self.speaker, self.passage)
        )
        return f"{self.field}: " * bool(self.field) if goes_on else self.lead

    @property
    def reading(self) -> str:
        """The statement as models read it: with its label, and a final stop to set it apart."""
        stop = ":" if self.is_heading else "."
        return f"{self.lead}{self.text}{stop if self.text[-1].isalnum() else ''}"

    def in_passage(self, start: int, end: int) -> tuple[int, int]:
        """Convert offsets in `text` to offsets in the passage."""
        return self.said.extent(start, end) or (self.start, self.end)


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
    """The yes, no or unknown that a statement gives to something, and the words for that thing."""
    own = statements[number]
    if own.context == number + 1:  # A question.
        if reply := _REPLY.match(statements[number + 1].text):
            return Stance.YES if reply["yes"] else Stance.NO, own.text
        return (Stance.OPEN, own.text) if _YES_OR_NO.match(own.text) else None
    for stance, pattern in _VALUE.items():
        if value := pattern.fullmatch(own.lead + own.text):
            return stance, value[1]
    return None
