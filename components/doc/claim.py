"""A claim: a part of an answer, and the words that it is judged as."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import Enum, auto
from typing import Any, Self

from ..reading.passages import PassageId
from ..reading.text.traced import Traced
from .records.parts import Phrase

PART_BREAK = "\n"
_MOST_LINES = 8
# A query that is a question, and a reply of a few words.
SHORT_ANSWER = re.compile(r"\?(?: \S+){1,5}$")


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

    @property
    def queries(self) -> list[str]:
        """The texts for which evidence is sought: its parts, or its first lines of code."""
        if self.kind is ClaimKind.CODE:
            return [line.text for line in self.code[:_MOST_LINES]]
        return self.reading.text.split(PART_BREAK) if self.kind is ClaimKind.SENTENCE else []

    def phrase(self, start: int, end: int) -> Phrase | None:
        """From offsets in `text` to those in `written`. None for borrowed words."""
        if (extent := self.reading.extent(start, end)) is None:
            return None
        start, end = extent[0] - self.start, extent[1] - self.start
        return Phrase(start, end, self.written[start:end])

    def to_dict(self) -> dict[str, Any]:
        plain = {field.name: getattr(self, field.name) for field in fields(self)}
        return plain | {
            "kind": self.kind.name,
            "reading": self.reading.to_list(),
            "code": [code.to_list() for code in self.code],
            "alone": self.alone.to_list() if self.alone else None,
        }

    @classmethod
    def from_dict(cls, plain: Mapping[str, Any]) -> Self:
        typed = {
            "kind": ClaimKind[plain["kind"]],
            "reading": Traced(*plain["reading"]),
            "code": tuple(Traced(*code) for code in plain["code"]),
            "cited": tuple(plain["cited"]),
            "alone": plain["alone"] and Traced(*plain["alone"]),
        }
        return cls(**{**plain, **typed})

    def without_antecedent(self) -> Self:
        return replace(self, reading=self.alone or self.reading, antecedent=None, alone=None)
