"""The three verdicts, the rule that derives one from the links' labels, and gold labels."""

from collections.abc import Iterable
from enum import StrEnum


class Label(StrEnum):
    """Members are in the column order of every score array."""

    ENTAILMENT = "entailment"
    CONTRADICTION = "contradiction"
    NEUTRAL = "neutral"


LABELS = tuple(Label)
# The verdicts that have a cause, and so a repair.
FAULTS = (Label.CONTRADICTION, Label.NEUTRAL)


def implied_label(link_labels: Iterable[Label]) -> Label:
    """The verdict that the links' labels imply: the thesis's section 3.3, in crisp logic."""
    present = set(link_labels)
    if Label.CONTRADICTION in present:
        return Label.CONTRADICTION
    return Label.NEUTRAL if Label.NEUTRAL in present else Label.ENTAILMENT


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
