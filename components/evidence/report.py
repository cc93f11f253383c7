"""The result of checking one claim."""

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

    @property
    def claim(self) -> str:
        return self.explanation.hypothesis

    @property
    def label(self) -> Label:
        return self.explanation.label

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
        }
