"""The label that a file gives a pair: one of the three verdicts, or a two-way set's "no"."""

from enum import StrEnum

from ..logic.labels import Label


class Gold(StrEnum):
    ENTAILMENT = "entailment"
    CONTRADICTION = "contradiction"
    NEUTRAL = "neutral"
    NOT_ENTAILMENT = "not_entailment"

    @property
    def verdicts(self) -> tuple[Label, ...]:
        """The verdicts that agree with this label."""
        if self is Gold.NOT_ENTAILMENT:
            return Label.CONTRADICTION, Label.NEUTRAL
        return (Label(self.value),)

    @property
    def cats(self) -> dict[str, float]:
        """This label as a gold `doc.cats`."""
        return {label.value: (label in self.verdicts) / len(self.verdicts) for label in Label}

    @property
    def two_way(self) -> "Gold":
        return self if self is Gold.ENTAILMENT else Gold.NOT_ENTAILMENT
