"""Which sentences of one version became which of the next."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from spacy.language import Language

from ...reading.provisions import Provision
from ...reading.terms import content_terms
from .likeness import Likeness

# Two sentences are paired at this likeness, with a bonus for the same place or the same context.
_LEAST, _IN_PLACE, _SAME_CONTEXT = 0.42, 0.3, 0.1
_RIVALS, _MOST_JOINED, _LEAST_GAIN = 5, 4, 0.03


class Match(NamedTuple):
    """Runs of sentences, by their numbers. A split or a merge has several on one side."""

    old: range
    new: range


class Pairing:
    """`same` has the sentences whose words did not change, and `edited` the runs that did."""

    def __init__(
        self, nlp: Callable[[], Language], old: Sequence[Provision], new: Sequence[Provision]
    ) -> None:
        self.old, self.new = old, new
        self.contexts = [{each.context for each in side} for side in (old, new)]
        self.same: dict[int, int] = {}
        self.edited: list[Match] = []
        self._forward: dict[int, int] = {}
        self._backward: dict[int, int] = {}
        self._pair_equal(lambda each: (each.context, each.said.text))
        # Under a heading that was edited or is new, the words alone decide.
        kept = self.contexts[0] & self.contexts[1]
        self._pair_equal(lambda each: each.said.text if each.context not in kept else id(each))
        if self.removed and self.added:
            self._pair_alike(Likeness(nlp(), [_words(each) for each in (*old, *new)]))

    @property
    def removed(self) -> list[int]:
        return [number for number in range(len(self.old)) if number not in self._forward]

    @property
    def added(self) -> list[int]:
        return [number for number in range(len(self.new)) if number not in self._backward]

    def places(self) -> list[float]:
        """Where in the new version each sentence of the old one would stand."""
        return [number + 0.5 for number in _gaps(len(self.old), self._forward)]

    def _join(self, match: Match) -> None:
        self._forward |= dict.fromkeys(match.old, match.new[-1])
        self._backward |= dict.fromkeys(match.new, match.old[-1])

    def _pair_equal(self, key: Callable[[Provision], Hashable]) -> None:
        """First in runs, so that a sentence which stands twice keeps its neighbours. Then moves."""
        old, new = self.removed, self.added
        keys = [key(self.old[n]) for n in old], [key(self.new[n]) for n in new]
        for i, j, size in SequenceMatcher(None, *keys).get_matching_blocks():
            self.same.update(zip(old[i : i + size], new[j : j + size], strict=True))
        taken, waiting = set(self.same.values()), defaultdict[Hashable, list[int]](list)
        for number, own in zip(reversed(new), reversed(keys[1]), strict=True):
            waiting[own] += [number] * (number not in taken)
        for number, own in zip(old, keys[0], strict=True):
            if number not in self.same and waiting[own]:
                self.same[number] = waiting[own].pop()
        self._forward |= self.same
        self._backward |= {number: old for old, number in self.same.items()}

    def _pair_alike(self, likeness: Likeness) -> None:
        matches = []
        for _, old, new in sorted(self._candidates(likeness), reverse=True):
            if old not in self._forward and new not in self._backward:
                matches.append(Match(range(old, old + 1), range(new, new + 1)))
                self._join(matches[-1])
        for match in matches:
            while (grown := self._grown(match, likeness)) != match:
                self._join(match := grown)
            before, after = (
                " ".join(s[n].said.text for n in at)
                for s, at in zip((self.old, self.new), match, strict=True)
            )
            if before == after and len(match.old) == len(match.new) == 1:
                self.same[match.old.start] = match.new.start
            else:
                self.edited.append(match)

    def _candidates(self, likeness: Likeness) -> Iterator[tuple[float, int, int]]:
        removed, added = self.removed, self.added
        gaps = _gaps(len(self.old), self.same), _gaps(len(self.new), {n: n for n in self._backward})
        sizes = Counter(gaps[0][n] for n in removed), Counter(gaps[1][n] for n in added)
        alone = {gaps[1][n]: column for column, n in enumerate(added) if sizes[1][gaps[1][n]] == 1}
        rows = likeness.rows(removed, [len(self.old) + number for number in added])
        for old, row in zip(removed, rows, strict=True):
            gap = gaps[0][old]
            for column in {*row.argsort()[-_RIVALS:].tolist(), alone.get(gap, 0)}:
                new = added[column]
                crowd = max(sizes[0][gap], sizes[1][gap])
                score = row[column] + _IN_PLACE * (gap == gaps[1][new]) / crowd**0.5
                score += _SAME_CONTEXT * (self.old[old].context == self.new[new].context)
                is_title = self.old[old].is_title, self.new[new].is_title
                if score >= _LEAST + _SAME_CONTEXT * (1 + 2 * (is_title[0] != is_title[1])):
                    yield float(score), old, new

    def _grown(self, match: Match, likeness: Likeness) -> Match:
        """With the neighbour that has the most of what the other side says, if one has any."""

        def score(each: Match) -> float:
            return likeness.of_words(each.old, [len(self.old) + number for number in each.new])

        best, to_beat = match, score(match) + _LEAST_GAIN
        sides = zip(
            match._fields, (self.old, self.new), (self._forward, self._backward), strict=True
        )
        terms = [
            set[str]().union(*(content_terms(side[n].said.text) for n in at))
            for side, at in zip((self.old, self.new), match, strict=True)
        ]
        for index, (name, side, taken) in enumerate(sides):
            run = match[index]
            for number in (run.start - 1, run.stop) * (len(run) < _MOST_JOINED):
                if number in taken or not 0 <= number < len(side):
                    continue
                is_sought = content_terms(side[number].said.text) & (
                    terms[1 - index] - terms[index]
                )
                longer = match._replace(
                    **{name: range(min(run.start, number), max(run.stop, number + 1))}
                )
                if is_sought and score(longer) > to_beat:
                    best, to_beat = longer, score(longer)
        return best


def _words(provision: Provision) -> str:
    return f"{provision.field} {provision.said.text}"


def _gaps(size: int, anchors: dict[int, int]) -> list[int]:
    """For each sentence, the new version's number for the last unchanged one before it."""
    gaps = [-1]
    for number in range(size):
        gaps.append(anchors.get(number, gaps[-1]))
    return gaps[1:]
