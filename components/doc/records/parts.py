"""What an explanation is made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from ...logic.labels import Label
from ...logic.natlog.relations import Polarity, Relation

Scores = Mapping[Label, float]


class Reasoner(StrEnum):
    EPR = "epr"
    NATLOG = "natlog"


@dataclass(frozen=True, slots=True)
class Phrase:
    """Offsets count characters in the side's own text. `check` adds those in its source."""

    start: int
    end: int
    text: str
    source_start: int | None = None
    source_end: int | None = None

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {"start": self.start, "end": self.end, "text": self.text}
        if self.source_start is not None:
            record |= {"source_start": self.source_start, "source_end": self.source_end}
        return record


@dataclass(frozen=True, slots=True)
class Step:
    """What a proof adds to a link. `working` shows how an exact relation was found."""

    relation: Relation
    polarity: Polarity
    projected: Relation
    state: Relation
    working: str | None = None

    def to_dict(self) -> dict[str, Any]:
        record = {
            "relation": self.relation.value,
            "polarity": self.polarity.value,
            "projected": self.projected.value,
            "state": self.state.value,
        }
        return record | ({"working": self.working} if self.working else {})

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Self:
        return cls(
            Relation(record["relation"]),
            Polarity(record["polarity"]),
            Relation(record["projected"]),
            Relation(record["state"]),
            record.get("working"),
        )


@dataclass(frozen=True, slots=True)
class Link:
    """Two partner phrases, or one unaligned phrase and None."""

    premise: Phrase | None
    hypothesis: Phrase | None
    label: Label
    scores: Scores
    decisive: bool
    step: Step | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "premise": self.premise and self.premise.to_dict(),
            "hypothesis": self.hypothesis and self.hypothesis.to_dict(),
            "label": self.label.value,
            "scores": plain_scores(self.scores),
            "decisive": self.decisive,
            **(self.step.to_dict() if self.step else {}),
        }

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Self:
        return cls(
            record["premise"] and Phrase(**record["premise"]),
            record["hypothesis"] and Phrase(**record["hypothesis"]),
            Label(record["label"]),
            typed_scores(record["scores"]),
            record["decisive"],
            Step.from_dict(record) if "relation" in record else None,
        )


@dataclass(frozen=True, slots=True)
class Mending:
    """The hypothesis with its cause mended, and the verdict that the pair then gets."""

    hypothesis: str
    label: Label

    def to_dict(self) -> dict[str, Any]:
        return {"hypothesis": self.hypothesis, "label": self.label.value}


def plain_scores(scores: Scores) -> dict[str, float]:
    return {label.value: float(scores[label]) for label in Label}


def typed_scores(scores: Mapping[str, float]) -> Scores:
    return {label: scores[label.value] for label in Label}
