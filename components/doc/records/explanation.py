"""A pair's verdict, with its links and its reason."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ...logic.labels import Label
from .parts import Link, Mending, Reasoner, Scores, plain_scores, typed_scores
from .reasons import cited_clauses, reason_sentence


@dataclass(frozen=True, slots=True)
class Explanation:
    """Where it is `verified`, a `repair` was searched for. An entailment has none."""

    premise: str
    hypothesis: str
    label: Label
    scores: Scores
    reasoner: Reasoner
    links: tuple[Link, ...]
    verified: bool = False
    repair: Mending | None = None
    # `replace` forgets it, so a changed verdict never keeps the old one's reason.
    _reason: str | None = field(default=None, init=False, repr=False, compare=False)

    @property
    def reason(self) -> str:
        """The verdict and what carries it, in one sentence."""
        return self._reason or self.worded(self.links)

    def worded(
        self, links: Sequence[Link], clauses: Mapping[int, str] | None = None, ending: str = ""
    ) -> str:
        """The reason, with better `clauses` for some links, by their numbers."""
        cited = cited_clauses(self.label, (self.premise, self.hypothesis), links, clauses)
        unconfirmed = self.verified and not self.repair
        return reason_sentence(self.label, cited and cited + ending, unconfirmed=unconfirmed)

    def with_reason(self, reason: str | None) -> Self:
        """A copy with this reason, in place of the one that its links would give."""
        copy = replace(self)
        object.__setattr__(copy, "_reason", reason)
        return copy

    def to_dict(self) -> dict[str, Any]:
        return {
            "premise": self.premise,
            "hypothesis": self.hypothesis,
            "label": self.label.value,
            "scores": plain_scores(self.scores),
            "reasoner": self.reasoner.value,
            "reason": self.reason,
            **({"repair": self.repair and self.repair.to_dict()} if self.verified else {}),
            "links": [link.to_dict() for link in self.links],
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """One flat dict for each link, as `pandas.DataFrame` takes them."""
        return [
            {
                "premise": link.premise and link.premise.text,
                "hypothesis": link.hypothesis and link.hypothesis.text,
                "label": link.label.value,
                "score": link.scores[link.label],
                "decisive": link.decisive,
                "verdict": self.label.value,
            }
            for link in self.links
        ]

    def _repr_html_(self) -> str:
        from ...display.html import render

        return render(self, jupyter=False)

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Self:
        repair = record.get("repair")
        return cls(
            record["premise"],
            record["hypothesis"],
            Label(record["label"]),
            typed_scores(record["scores"]),
            Reasoner(record["reasoner"]),
            tuple(Link.from_dict(link) for link in record["links"]),
            "repair" in record,
            repair and Mending(repair["hypothesis"], Label(repair["label"])),
        ).with_reason(record.get("reason"))
