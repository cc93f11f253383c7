"""Finding a verdict's cause by repair: the fewest changes to a text that undo it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from ..labels import Label
from .decoding import decide

MOST_SWAPS = 4
# The most swaps to try. Without a limit, passes would grow with the square of the phrases.
MOST_TRIED = 8
# A repair is clear only below this probability of contradiction. Above it, other models often
# disagree that the contradiction was lifted.
_LINGERING = 0.1

# For each (premise, hypothesis), its scores, or None if it cannot be judged.
RepairJudge = Callable[[list[tuple[str, str]]], Sequence[Mapping[Label, float] | None]]


class Replacement(Protocol):
    """Puts `text`, which may be empty, in place of some characters of a hypothesis or a claim."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def text(self) -> str: ...


Change = TypeVar("Change", bound=Replacement)
Outcome = TypeVar("Outcome")


class Options(NamedTuple, Generic[Change]):
    """The changes that might repair one text. Those that are `given` are in every trial."""

    possible: Sequence[Change]
    given: tuple[Change, ...] = ()


class Merit(NamedTuple):
    """How good a repair is. One that `works` is kept, and a `clear` one ends the search.

    Merits compare as tuples, and the largest wins.
    """

    clear: bool
    works: bool
    gain: float


# A text's number, and the changes to try on it together.
Trial = tuple[int, tuple[Change, ...]]


class Swap(NamedTuple):
    """The Replacement of a link's phrase of the hypothesis."""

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


def swapped(hypothesis: str, swaps: Iterable[Replacement]) -> str:
    """The text with these replacements, as a tidy sentence."""
    text = hypothesis
    for start, end, new in sorted(((s.start, s.end, s.text) for s in swaps), reverse=True):
        before, after = text[:start], text[end:]
        if not new:  # The space or comma that set the phrase off goes with it.
            before = re.sub(r"[\s,]+$", "", before)
            after = after if before else re.sub(r"^[\s,]+", "", after)
        elif before[-1:].isalnum():
            new = f" {new}"
        text = before + new + after
    is_plain = text.partition(" ")[0].islower()  # but not "eBay"
    return text[:1].upper() + text[1:] if hypothesis[:1].isupper() and is_plain else text


def best_repairs(
    faults: Sequence[Options[Change]],
    judge: Callable[[list[Trial[Change]]], Iterable[tuple[Merit, Outcome] | None]],
    rounds: int,
) -> list[Outcome | None]:
    """A greedy search: each round adds the change that helps most, for all texts in one batch.

    `judge` gives None for a trial that it cannot judge. After a repair that only works the search
    goes on, for a clear one.
    """
    repairs: list[Outcome | None] = [None] * len(faults)
    chosen = {number: fault.given for number, fault in enumerate(faults)}
    for done in range(rounds):
        trials = [(number, given) for number, given in chosen.items() if given and not done]
        trials += [
            (number, (*made, change))
            for number, made in chosen.items()
            for change in faults[number].possible
            if all(change.start != earlier.start for earlier in made)
        ]
        if not trials:
            break
        best: dict[int, tuple[Merit, Outcome, tuple[Change, ...]]] = {}
        for (number, changes), judged in zip(trials, judge(trials), strict=True):
            if judged and (number not in best or judged[0] > best[number][0]):
                best[number] = *judged, changes
        chosen = {}
        for number, (merit, outcome, changes) in best.items():
            if merit.clear or (merit.works and repairs[number] is None):
                repairs[number] = outcome
            if not merit.clear:
                chosen[number] = changes
    return repairs


def fewest_swaps(faults: Sequence[FaultyPair], judge: RepairJudge) -> list[Mended | None]:
    """Find the fewest swaps that repair each pair, or None.

    A contradiction is mended by any other verdict, and a neutral pair only by entailment.
    """

    def judged(trials: list[Trial[Swap]]) -> Iterator[tuple[Merit, Mended] | None]:
        pairs = [(faults[n].premise, swapped(faults[n].hypothesis, swaps)) for n, swaps in trials]
        worded = [pair for pair in pairs if any(map(str.isalnum, pair[1]))]
        verdicts = dict(zip(worded, judge(worded) if worded else (), strict=True))
        for (number, swaps), pair in zip(trials, pairs, strict=True):
            if (scores := verdicts.get(pair)) is None:
                yield None
                continue
            label, conflict = decide(scores), scores[Label.CONTRADICTION]
            works = label not in (faults[number].label, Label.CONTRADICTION)
            gain = scores[Label.ENTAILMENT] - conflict
            yield Merit(works and conflict < _LINGERING, works, gain), Mended(swaps, pair[1], label)

    return best_repairs([Options(each.swaps[:MOST_TRIED]) for each in faults], judged, MOST_SWAPS)
