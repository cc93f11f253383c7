"""Finding a verdict's cause by repair: the fewest changes to the hypothesis that undo it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..labels import Label

MOST_SWAPS = 4
# A long hypothesis would take passes by the square of its phrases.
MOST_TRIED = 8
# While this much contradiction is left, other models often disagree that it was lifted.
_LINGERING = 0.1

# For each (premise, hypothesis), its scores, or None if it cannot be judged.
RepairJudge = Callable[[list[tuple[str, str]]], Sequence[Mapping[Label, float] | None]]


class Swap(NamedTuple):
    """Puts `text`, which may be empty, in place of a link's phrase of the hypothesis."""

    link: int
    start: int
    end: int
    text: str


class FaultyPair(NamedTuple):
    """A pair that is neutral or contradictory, and its possible swaps, the likeliest first."""

    premise: str
    hypothesis: str
    label: Label
    swaps: Sequence[Swap]


class Mended(NamedTuple):
    swaps: tuple[Swap, ...]
    hypothesis: str
    label: Label


class _Merit(NamedTuple):
    clear: bool
    works: bool
    gain: float


def swapped(hypothesis: str, swaps: Iterable[Swap]) -> str:
    text = hypothesis
    for _, start, end, new in sorted(swaps, key=lambda swap: -swap.start):
        before, after = text[:start], text[end:]
        if not new:  # The space or comma that set the phrase off goes with it.
            before = re.sub(r"[\s,]+$", "", before)
            after = after if before else re.sub(r"^[\s,]+", "", after)
        elif before[-1:].isalnum():
            new = f" {new}"
        text = before + new + after
    return text[:1].upper() + text[1:] if hypothesis[:1].isupper() else text


def fewest_swaps(faults: Sequence[FaultyPair], judge: RepairJudge) -> list[Mended | None]:
    """A greedy search: each round adds the swap that helps most, for all pairs in one batch.

    A contradiction is mended by any other verdict, and a neutral pair only by entailment. After a
    doubtful repair the search goes on, for a clear one.
    """
    mended: list[Mended | None] = [None] * len(faults)
    chosen: dict[int, tuple[Swap, ...]] = dict.fromkeys(range(len(faults)), ())
    for _ in range(MOST_SWAPS):
        trials = [
            (number, (*swaps, swap), text)
            for number, swaps in chosen.items()
            for swap in faults[number].swaps[:MOST_TRIED]
            if all(swap.start != earlier.start for earlier in swaps)
            and any(map(str.isalnum, text := swapped(faults[number].hypothesis, (*swaps, swap))))
        ]
        if not trials:
            break
        verdicts = judge([(faults[number].premise, text) for number, _, text in trials])
        best: dict[int, tuple[_Merit, Mended]] = {}
        for (number, swaps, text), scores in zip(trials, verdicts, strict=True):
            if scores is not None:
                merit = _merit(faults[number].label, scores)
                if number not in best or merit > best[number][0]:
                    best[number] = merit, Mended(swaps, text, max(scores, key=scores.__getitem__))
        chosen = {}
        for number, (merit, trial) in best.items():
            if merit.clear or (merit.works and mended[number] is None):
                mended[number] = trial
            if not merit.clear:
                chosen[number] = trial.swaps
    return mended


def _merit(verdict: Label, scores: Mapping[Label, float]) -> _Merit:
    label, conflict = max(scores, key=scores.__getitem__), scores[Label.CONTRADICTION]
    works = label not in (verdict, Label.CONTRADICTION)
    return _Merit(works and conflict < _LINGERING, works, scores[Label.ENTAILMENT] - conflict)
