"""The results of checking claims: one for each, and one for the whole answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..logic.labels import Label
from ..records import Explanation, Phrase


@dataclass(frozen=True, slots=True)
class ClaimResult:
    """`evidence` has offsets in the source, and `unsupported` in the claim."""

    explanation: Explanation
    evidence: tuple[Phrase, ...]
    unsupported: tuple[Phrase, ...]
    notes: tuple[str, ...]
    correction: str | None = None

    @property
    def claim(self) -> str:
        return self.explanation.hypothesis

    @property
    def label(self) -> Label:
        return self.explanation.label

    @property
    def score(self) -> float:
        """The probability that the claim is supported."""
        return self.explanation.scores[Label.ENTAILMENT]

    @property
    def supported(self) -> bool:
        return self.label is Label.ENTAILMENT

    def to_dict(self) -> dict[str, Any]:
        return {
            "claim": self.claim,
            **self.explanation.to_dict(),
            "evidence": [passage.to_dict() for passage in self.evidence],
            "unsupported": [phrase.to_dict() for phrase in self.unsupported],
            "notes": list(self.notes),
            "correction": self.correction,
        }


class Report(list[ClaimResult]):
    """The claims' results. `score` is the probability that all of them are supported.

    `supported` rests on that score, so a long answer can pass with a claim that barely fails.
    """

    def __init__(
        self, results: Iterable[ClaimResult], score: float, threshold: float | None = None
    ) -> None:
        super().__init__(results)
        self.score = score
        is_likely = score >= (0.5 if threshold is None else threshold)
        self.supported = is_likely or all(result.supported for result in self)

    def to_dict(self) -> dict[str, Any]:
        claims = [result.to_dict() for result in self]
        return {"supported": self.supported, "score": self.score, "claims": claims}
