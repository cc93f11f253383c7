"""How two texts stand to each other, by the pair pipeline both ways round and by exact edits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from spacy.language import Language

from ... import InputError
from ...display.console import progress
from ...doc.records.explanation import Explanation
from ...doc.records.findings import ChangeKind, Excerpt
from ...doc.records.parts import Link, Phrase
from ...logic.labels import Label
from ...logic.natlog.relations import FWD, REV, Relation
from ...models.parser import PARSER, Parses
from ...pipeline.batching import batches
from ...pipeline.judging import judge
from ...pipeline.loading import load
from ...proofs.rules.amendments import Amendment, Amendments
from ...reading.provisions import Provision
from ...reading.text.traced import Traced

# The probabilities at which two texts mean the same, one implies the other, and they clash.
SAME, IMPLIED, OPPOSED = 0.6, 0.5, 0.5
_BATCH = 32

Pair = tuple[str, str]

default_pipeline = cache(lambda: load("base"))


@dataclass(frozen=True)
class BothWays:
    """Two explanations. The links of both have the first text as their premise."""

    forward: Explanation
    backward: Explanation

    def probability(self, label: Label) -> tuple[float, float]:
        return self.forward.scores[label], self.backward.scores[label]

    @property
    def sameness(self) -> float:
        return min(self.probability(Label.ENTAILMENT))

    @property
    def opposition(self) -> float:
        return sum(self.probability(Label.CONTRADICTION)) / 2

    @property
    def implication(self) -> Relation | None:
        forward, backward = self.probability(Label.ENTAILMENT)
        return None if max(forward, backward) < IMPLIED else FWD if forward > backward else REV

    def links_for(self, label: Label) -> tuple[Link, ...]:
        """The links of the direction that is surer of the label."""
        return max(self.forward, self.backward, key=lambda each: each.scores[label]).links


@dataclass(frozen=True)
class Judgement:
    """The links have offsets in the two texts that were judged."""

    kind: ChangeKind
    score: float
    links: tuple[Link, ...] = ()


def turned(links: Iterable[Link]) -> tuple[Link, ...]:
    """The links with their sides exchanged. A proof's step holds only one way, so it is dropped."""
    return tuple(replace(k, premise=k.hypothesis, hypothesis=k.premise, step=None) for k in links)


def both_ways(nlp: Language, pairs: Sequence[Pair]) -> Iterator[BothWays | InputError]:
    for batch in batches(progress(pairs, len(pairs), unit="pairs"), _BATCH):
        results = list(judge(nlp, chain.from_iterable((pair, pair[::-1]) for pair in batch)))
        for forward, backward in zip(results[::2], results[1::2], strict=True):
            if isinstance(forward, InputError):
                yield forward
            elif isinstance(backward, InputError):
                yield backward
            else:
                yield BothWays(forward, replace(backward, links=turned(backward.links)))


def judge_changes(nlp: Language, pairs: Sequence[Pair]) -> Iterator[Judgement]:
    """The kind of change from each first text to its second."""
    for batch in batches(progress(pairs, len(pairs), unit="sentences"), _BATCH):
        with nlp.memory_zone():
            parses = Parses(PARSER, nlp.vocab)
            parses.prepare(chain(*batch))
            found = [Amendments(*map(parses.of, pair)) for pair in batch]
            read = both_ways(nlp, [each.remainder() for each in found if each.others])
            done = [_judgement(each, next(read) if each.others else None) for each in found]
        yield from done


def _judgement(found: Amendments, read: BothWays | InputError | None) -> Judgement:
    kind, sameness = None, 1.0
    if isinstance(read, InputError):
        kind, sameness = ChangeKind.CHANGED, 0.5
    elif read is not None:
        kind, sameness = _kind_of_others(found, read), read.sameness
    edits = [*found.exact, *(each._replace(kind=kind) for each in found.others)]
    kinds = {each.kind for each in edits if each.kind} - {ChangeKind.REWORDED}
    if not kinds:
        whole, score = ChangeKind.REWORDED, sameness
    else:
        whole = next(iter(kinds)) if len(kinds) == 1 else ChangeKind.CHANGED
        score = 1.0 if sameness >= SAME or kinds != {kind} else 1 - sameness
    blamed = read.links_for(Label.CONTRADICTION) if isinstance(read, BothWays) else ()
    links = [_link(found, each, 1.0 if each in found.exact else sameness) for each in edits]
    return Judgement(whole, score, _in_order(_focused(links, len(found.exact), blamed)))


def _kind_of_others(found: Amendments, read: BothWays) -> ChangeKind:
    sure = found.surely_changed()
    if sure is ChangeKind.REVERSED or (read.sameness >= SAME and not sure):
        return sure or ChangeKind.REWORDED
    if read.opposition >= OPPOSED and found.is_denial():
        return ChangeKind.REVERSED
    return found.direction(read.implication)


def _link(found: Amendments, edit: Amendment, sameness: float) -> Link:
    old, new = (
        Phrase(span.start_char, span.end_char, span.text) if len(span) else None
        for rule, at in ((found.old, edit.old), (found.new, edit.new))
        for span in [rule.doc[at.start : at.stop]]
    )
    labels = {ChangeKind.REWORDED: Label.ENTAILMENT, ChangeKind.REVERSED: Label.CONTRADICTION}
    label = labels.get(edit.kind or ChangeKind.CHANGED, Label.NEUTRAL)
    share = sameness if label is Label.ENTAILMENT else 1 - sameness * (sameness < SAME)
    rest = Label.NEUTRAL if label is Label.ENTAILMENT else Label.ENTAILMENT
    scores = dict.fromkeys(Label, 0.0) | {label: share, rest: 1 - share}
    return Link(old, new, label, scores, label is not Label.ENTAILMENT)


def _focused(links: list[Link], exact: int, blamed: Iterable[Link]) -> list[Link]:
    """Of the edits that the model judged together, those that it blames carry the verdict."""
    words = {
        word
        for link in blamed
        if link.decisive and link.label is not Label.ENTAILMENT
        for word in _words(link)
    }
    is_blamed = [not words.isdisjoint(_words(link)) for link in links[exact:]]
    if not any(is_blamed):
        return links
    others = zip(links[exact:], is_blamed, strict=True)
    return [*links[:exact], *(replace(k, decisive=k.decisive and own) for k, own in others)]


def _words(link: Link) -> list[str]:
    return [
        w for side in (link.premise, link.hypothesis) if side for w in side.text.lower().split()
    ]


def _in_order(links: Iterable[Link]) -> tuple[Link, ...]:
    def place(link: Link) -> int:
        return next(side.start for side in (link.hypothesis, link.premise) if side)

    return tuple(sorted(links, key=place))


def excerpt_of(first: Provision, last: Provision | None = None) -> Excerpt:
    """The text and place of one provision, or of all from `first` to `last`."""
    if first.is_listed:
        return Excerpt(first.written, first.id)
    passage, end = first.passage, (last or first).end
    return Excerpt(
        passage.text[first.start : end],
        start=first.start,
        end=end,
        document=(passage.id and str(passage.id)) or None,
        page=passage.page_at(first.start),
        context=first.context or None,
    )


def as_written(
    links: Iterable[Link], readings: Sequence[Traced], excerpts: Sequence[Excerpt]
) -> tuple[Link, ...]:
    """With offsets in the excerpts, and without the words that these borrow from above."""

    def moved(phrase: Phrase | None, side: int) -> Phrase | None:
        if not (phrase and (extent := readings[side].extent(phrase.start, phrase.end))):
            return None
        start, end = (place - (excerpts[side].start or 0) for place in extent)
        return Phrase(start, end, excerpts[side].text[start:end])

    written = (
        replace(k, premise=moved(k.premise, 0), hypothesis=moved(k.hypothesis, 1)) for k in links
    )
    return tuple(link for link in written if link.premise or link.hypothesis)
