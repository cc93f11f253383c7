"""Where two sides differ, as runs of units."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import Enum, auto

from ..logic.natlog.relations import Relation
from .units import Side, Unit, extent

COORDINATORS = frozenset({"and", "or", "nor", "but", "&"})


class Nature(Enum):
    SAME = auto()  # the same meaning in other words, or in the same ones
    OPERATOR = auto()
    QUANTITY = auto()
    MODIFIER = auto()  # words that only one side has
    WORDS = auto()


@dataclass(slots=True, eq=False)
class Difference:
    """An edit in the making. It is `accounted` for if a local relation can stand for it."""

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


def compare(
    sides: tuple[Side, Side], premise: list[Unit], hypothesis: list[Unit]
) -> list[Difference]:
    """Every unit, in order: each matched pair as SAME, and each run between them as WORDS."""
    keys = [unit.key for unit in premise], [unit.key for unit in hypothesis]
    parts = []
    for tag, start, stop, low, high in SequenceMatcher(None, *keys, autojunk=False).get_opcodes():
        first, second = premise[start:stop], hypothesis[low:high]
        if tag == "equal":
            parts += [Difference([a], [b], Nature.SAME) for a, b in zip(first, second, strict=True)]
        else:
            parts.append(Difference(first, second))
    for part in [part for part in parts if not (part.premise and part.hypothesis)]:
        _slide(parts, part, sides[0] if part.premise else sides[1])
    return parts


def _slide(parts: list[Difference], run: Difference, side: Side) -> None:
    """A run between repeated words can sit in several places. Move it to where it is a phrase.

    "in [the park in] the morning" becomes "[in the park] in the morning".
    """
    half = 0 if run.premise else 1
    while _shift(parts, run, half, -1):
        pass
    faults = [_faults(run.halves[half], side)]
    while _shift(parts, run, half, 1):
        faults.append(_faults(run.halves[half], side))
    for _ in range(faults[::-1].index(min(faults))):
        _shift(parts, run, half, -1)


def _shift(parts: list[Difference], run: Difference, half: int, step: int) -> bool:
    place, units = parts.index(run), run.halves[half]
    if not 0 <= place + step < len(parts) or parts[place + step].nature is not Nature.SAME:
        return False
    neighbour = parts[place + step].halves[half]
    leaving = 0 if step > 0 else -1
    if neighbour[0].key != units[leaving].key:
        return False
    entering, neighbour[0] = neighbour[0], units.pop(leaving)
    units.insert(len(units) if step > 0 else 0, entering)
    parts[place], parts[place + step] = parts[place + step], run
    return True


def _faults(units: list[Unit], side: Side) -> int:
    """How far a run is from being a conjunct or one whole subtree."""
    if units[0].text in COORDINATORS or units[-1].text in COORDINATORS:
        return 0
    tokens = extent(units)
    words = [side.doc[index] for index in tokens]
    orphans = sum(c.i not in tokens and not c.is_punct for word in words for c in word.children)
    return orphans + sum(word.head.i not in tokens for word in words)
