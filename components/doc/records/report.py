"""The results of checking an answer: one for each claim, and one for the whole."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from ...logic.labels import Label
from ...reading.passages import PassageId, Passages, unread_records
from .explanation import Explanation
from .parts import Phrase


@dataclass(frozen=True, slots=True)
class Evidence(Phrase):
    """Offsets count in its passage. `field` names a table's cell or a JSON value.

    In a conversation, `passage` is the message's number and `role` says who gave the words.
    """

    passage: PassageId | None = None
    page: int | None = None
    heading: str | None = None
    field: str | None = None
    role: str | None = None

    def to_dict(self) -> dict[str, Any]:
        names = ("passage", "page", "heading", "field", "role")
        place = {name: getattr(self, name) for name in names}
        return Phrase.to_dict(self) | {name: at for name, at in place.items() if at is not None}


@dataclass(frozen=True, slots=True)
class ClaimResult:
    """`evidence` has offsets in the source, and `unsupported` in the claim.

    `read_as` is the claim with the words that it borrows from around it, if it borrows any.
    `miscited` has the passages that it cites and that do not support it.
    """

    explanation: Explanation
    evidence: tuple[Evidence, ...]
    unsupported: tuple[Phrase, ...]
    notes: tuple[str, ...]
    correction: str | None = None
    start: int = 0
    skipped: bool = False
    read_as: str | None = None
    miscited: tuple[PassageId, ...] = ()

    @property
    def claim(self) -> str:
        return self.explanation.hypothesis

    @property
    def end(self) -> int:
        return self.start + len(self.claim)

    @property
    def label(self) -> Label:
        return self.explanation.label

    @property
    def score(self) -> float:
        """The probability that the claim is supported."""
        return 1.0 if self.skipped else self.explanation.scores[Label.ENTAILMENT]

    @property
    def supported(self) -> bool:
        return self.skipped or self.label is Label.ENTAILMENT

    def to_dict(self) -> dict[str, Any]:
        return {
            "claim": self.claim,
            "start": self.start,
            "end": self.end,
            "supported": self.supported,
            "skipped": self.skipped,
            "read_as": self.read_as,
            **self.explanation.to_dict(),
            "evidence": [each.to_dict() for each in self.evidence],
            "unsupported": [phrase.to_dict() for phrase in self.unsupported],
            "miscited": list(self.miscited),
            "notes": list(self.notes),
            "correction": self.correction,
        }

    def to_row(self) -> dict[str, Any]:
        plain = ("claim", "start", "end", "supported", "skipped", "score", "correction")
        return {name: getattr(self, name) for name in plain} | {
            "label": self.label.value,
            "reason": self.explanation.reason,
            "unsupported": "; ".join(phrase.text for phrase in self.unsupported),
            "evidence": self.explanation.premise,
            "notes": " ".join(self.notes),
        }

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Self:
        return cls(
            Explanation.from_dict(record),
            tuple(Evidence(**each) for each in record["evidence"]),
            tuple(Phrase(**each) for each in record["unsupported"]),
            tuple(record["notes"]),
            miscited=tuple(record["miscited"]),
            **{name: record[name] for name in ("correction", "start", "skipped", "read_as")},
        )


class Report(list[ClaimResult]):
    """The claims' results. The answer is `supported` exactly when all of them are.

    Its `score` is that of its weakest claim, so it passes if that reaches `threshold`. `checked`
    counts the claims that were not skipped, and `headings` are those that assert nothing.
    """

    def __init__(
        self,
        results: Iterable[ClaimResult],
        threshold: float | None = None,
        passages: Passages = (),
        headings: Sequence[Phrase] = (),
    ) -> None:
        super().__init__(results)
        self.threshold, self.headings, self._passages = threshold, tuple(headings), passages
        self.supported = all(result.supported for result in self)
        self.score = min((result.score for result in self), default=1.0)
        self.checked = sum(not result.skipped for result in self)

    @property
    def unread(self) -> list[dict[str, Any]]:
        """The places in the source that could not be read, each with `what` is there."""
        return unread_records(self._passages)

    @property
    def source(self) -> str | dict[PassageId | None, str]:
        """The text that the evidence's offsets count in, or each passage's by its id."""
        texts = {passage.id: passage.text for passage in self._passages}
        return texts.get(None, texts)

    def to_dict(self) -> dict[str, Any]:
        """The report as plain data. It has `source` only if that came from a file or messages."""
        is_extracted = any(passage.is_extracted or passage.parts for passage in self._passages)
        roles = {passage.id: passage.parts[0].role for passage in self._passages if passage.parts}
        return {
            "supported": self.supported,
            "score": self.score,
            "threshold": self.threshold,
            "checked": self.checked,
            "claims": [result.to_dict() for result in self],
            **({"headings": [each.to_dict() for each in self.headings]} if self.headings else {}),
            **({"unread": unread} if (unread := self.unread) else {}),
            **({"roles": roles} if roles else {}),
            **({"source": self.source} if is_extracted else {}),
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """One flat dict for each claim, as `pandas.DataFrame` takes them."""
        return [result.to_row() for result in self]

    def __repr__(self) -> str:
        from ...display.account import account_of

        return account_of(self.to_dict())

    def _repr_html_(self) -> str:
        from ...display.html import render

        return render(self, jupyter=False)
