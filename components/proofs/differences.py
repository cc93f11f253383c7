"""Where two sides differ, as runs of units."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import Enum, auto

from ..logic.natlog.relations import Relation
from .units import Unit

COORDINATORS = frozenset({"and", "or", "nor", "but", "&"})


class Nature(Enum):
    SAME = auto()  # the same meaning in other words, or in the same ones
    OPERATOR = auto()
    QUANTITY = auto()
    MODIFIER = auto()  # words that only one side has
    WORDS = auto()


@dataclass(slots=True, eq=False)
class Difference:
    """A candidate edit: a run of units from each side.

    It is `accounted` for if one local relation can describe it.
    """

    premise: list[Unit]
    hypothesis: list[Unit]
    nature: Nature = Nature.WORDS
    exact: Relation | None = None
    working: str | None = None
    expected: Relation | None = None
    accounted: bool = True

    @property
    def halves(self) -> tuple[list[Unit], list[Unit]]:
        return self.premise, self.hypothesis


def compare(premise: list[Unit], hypothesis: list[Unit]) -> list[Difference]:
    """Diff the units in order: each matched pair is SAME, and each run between them is WORDS."""
    keys = [unit.key for unit in premise], [unit.key for unit in hypothesis]
    parts = []
    for tag, start, stop, low, high in SequenceMatcher(None, *keys, autojunk=False).get_opcodes():
        first, second = premise[start:stop], hypothesis[low:high]
        if tag == "equal":
            parts += [Difference([a], [b], Nature.SAME) for a, b in zip(first, second, strict=True)]
        else:
            parts.append(Difference(first, second))
    return parts
