"""The three verdicts, and the rule that derives one from the links' labels."""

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
    """The thesis's section 3.3, in crisp logic."""
    present = set(link_labels)
    if Label.CONTRADICTION in present:
        return Label.CONTRADICTION
    return Label.NEUTRAL if Label.NEUTRAL in present else Label.ENTAILMENT
