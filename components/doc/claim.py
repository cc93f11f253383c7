"""A claim: a part of an answer, and the words that it is judged as."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from ..reading.passages import PassageId
from ..reading.text.traced import Traced
from .records.parts import Phrase

PART_BREAK = "\n"


class ClaimKind(Enum):
    SENTENCE = auto()
    CODE = auto()
    TOO_LONG = auto()
    SKIPPED = auto()
    HEADING = auto()  # one that asserts nothing


@dataclass(frozen=True, slots=True)
class Claim:
    """`reading` is traced to the answer, and its added words are borrowed from around the claim.

    Its parts, such as a row's cells, are each read with evidence of their own. With a pronoun,
    `antecedent` is the start of the claim that it is read after, and `alone` the reading without.
    """

    start: int
    written: str
    kind: ClaimKind
    reading: Traced
    code: tuple[Traced, ...] = ()
    cited: tuple[PassageId, ...] = ()
    antecedent: int | None = None
    alone: Traced | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.written)

    @property
    def text(self) -> str:
        return self.reading.text.replace(PART_BREAK, " ")

    @property
    def asserts(self) -> bool:
        return self.kind not in (ClaimKind.SKIPPED, ClaimKind.HEADING)

    @property
    def parts(self) -> list[Traced]:
        parts, start = [], 0
        for text in self.reading.text.split(PART_BREAK):
            parts.append(self.reading[start : start + len(text)])
            start += len(text) + 1
        return parts

    def phrase(self, start: int, end: int) -> Phrase | None:
        """From offsets in `text` to those in `written`. None for borrowed words."""
        if (extent := self.reading.extent(start, end)) is None:
            return None
        start, end = extent[0] - self.start, extent[1] - self.start
        return Phrase(start, end, self.written[start:end])

    def without_antecedent(self) -> Self:
        return replace(self, reading=self.alone or self.reading, antecedent=None, alone=None)
