"""A claim: a part of an answer, and the words that it is judged as."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from enum import Enum, auto
from typing import Any, Self

from ..reading.passages import PassageId
from ..reading.text.traced import Traced
from .records.parts import Phrase

PART_BREAK = "\n"
# A query that is a question, and a reply of a few words.
SHORT_ANSWER = re.compile(r"\?(?: \S+){1,5}$")
# Only a claim about the assistant's words is read with them.
RECALLS = re.compile(
    r"\bI(?:['’]ve)? (?:\w+ )?(?:said|mentioned|told|noted|suggested|recommended|offered)\b"
    r"|\b[Aa]ssistant\b"
)


class ClaimKind(Enum):
    SENTENCE = auto()
    EXACT = auto()  # it asserts nothing, but has code or addresses
    TOO_LONG = auto()
    FOREIGN = auto()
    TRACE = auto()  # a model's reasoning before its answer
    SKIPPED = auto()
    HEADING = auto()  # one that asserts nothing


@dataclass(frozen=True, slots=True)
class Claim:
    """`reading` is traced to the answer, and its added words are borrowed from around the claim.

    Its parts, such as a row's cells, are each read with evidence of their own. With a pronoun,
    `antecedent` is the start of the claim that it is read after, and `alone` the reading without.
    `absences` are the numbers of the parts that say what the source lacks. `is_unanimous` says
    that it cites all the passages as agreeing.
    """

    start: int
    written: str
    kind: ClaimKind
    reading: Traced
    code: tuple[Traced, ...] = ()
    cited: tuple[PassageId, ...] = ()
    antecedent: int | None = None
    alone: Traced | None = None
    absences: tuple[int, ...] = ()
    is_unanimous: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.written)

    @property
    def text(self) -> str:
        return self.reading.text.replace(PART_BREAK, " ")

    @property
    def asserts(self) -> bool:
        return self.kind not in (ClaimKind.SKIPPED, ClaimKind.HEADING, ClaimKind.TRACE)

    @property
    def can_only_fail(self) -> bool:
        """Nothing supports it, so it is skipped unless it is found to be wrong."""
        return self.kind is ClaimKind.EXACT or len(self.absences) == len(self.parts)

    @property
    def parts(self) -> list[Traced]:
        parts, start = [], 0
        for text in self.reading.text.split(PART_BREAK):
            parts.append(self.reading[start : start + len(text)])
            start += len(text) + 1
        return parts

    @property
    def queries(self) -> list[str]:
        """The texts for which evidence is sought."""
        is_read = self.kind in (ClaimKind.SENTENCE, ClaimKind.EXACT)
        return self.reading.text.split(PART_BREAK) if is_read else []

    def phrase(self, start: int, end: int) -> Phrase | None:
        """The written phrase for these offsets in `text`. None if its words are all borrowed."""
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
            "absences": tuple(plain["absences"]),
            "reading": Traced(*plain["reading"]),
            "code": tuple(Traced(*code) for code in plain["code"]),
            "cited": tuple(plain["cited"]),
            "alone": plain["alone"] and Traced(*plain["alone"]),
        }
        return cls(**{**plain, **typed})

    def without_antecedent(self) -> Self:
        return replace(self, reading=self.alone or self.reading, antecedent=None, alone=None)

    def with_absence(self, words: Traced) -> Self:
        """With a last part that says what the source lacks, if there are such `words`."""
        if not words:
            return self
        reading, alone = (
            Traced.join([each, words] if each else [words], PART_BREAK)
            for each in (self.reading, self.alone)
        )
        absences = (reading.text.count(PART_BREAK),)
        changed = replace(self, kind=ClaimKind.SENTENCE, reading=reading, absences=absences)
        return replace(changed, alone=self.alone and alone)


def joined_claims(text: str, claims: Sequence[Claim]) -> Claim:
    """One claim for a whole text, from those of its sentences."""
    own = [claim for claim in claims if claim.asserts]
    lacking = [n in claim.absences for claim in own for n in range(len(claim.parts))]
    return Claim(
        0,
        text,
        ClaimKind.SENTENCE if own else ClaimKind.SKIPPED,
        Traced.join((claim.reading for claim in own), PART_BREAK),
        tuple(code for claim in claims for code in claim.code),
        tuple(dict.fromkeys(each for claim in own for each in claim.cited)),
        absences=tuple(number for number, lacks in enumerate(lacking) if lacks),
        is_unanimous=any(claim.is_unanimous for claim in own),
    )
