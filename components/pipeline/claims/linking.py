"""From what the head says of a claim's words to its evidence, its links and its marks."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from math import inf, log

import numpy as np
from spacy.tokens import Doc

from ...doc.answer import evidence_at
from ...doc.records.parts import Link, Phrase
from ...english.syntax.phrases import find_phrases
from ...logic.epr.decoding import decide, labels_implying
from ...logic.epr.induction import pooled_scores
from ...logic.labels import Label
from ...models.encoders.feature_store import Floats
from ...models.parser import Parses
from ...reading.sources.source import Source
from .cases import Case
from .weighing import Weighed

MOST_SHOWN = 3
# Of word similarity: what another sentence must add, and what a phrase needs to have a partner.
_LEAST_GAIN, _LEAST_LIKENESS = 0.5, 0.3
_BORROWED_WEIGHT = 0.3
_JOINING = ("CCONJ", "SCONJ", "PUNCT", "SPACE")


class Shown:
    """The evidence that a result shows, joined into its premise."""

    def __init__(self, source: Source, numbers: Sequence[int]) -> None:
        self.source, self.numbers = source, sorted(numbers)
        self.evidence = tuple(evidence_at(source.passages, source.places[n]) for n in self.numbers)
        self.premise = " ".join(each.text for each in self.evidence)

    def phrase(self, number: int, start: int, end: int) -> Phrase:
        """The phrase of the premise that lies at these offsets in a statement's text."""
        place = self.numbers.index(number)
        start, end = self.source.statements[number].in_passage(start, end)
        shift = (
            sum(len(each.text) + 1 for each in self.evidence[:place]) - self.evidence[place].start
        )
        return Phrase(
            start + shift, end + shift, self.premise[start + shift : end + shift], start, end
        )


def with_evidence(cases: Sequence[Case], parses: Parses) -> list[tuple[Weighed, list[int]]]:
    """Each judged claim with the statements that carry its verdict. All are parsed in one batch."""
    found = [
        (weighed, carrying_statements(weighed, case.notes.get("dispute", ())))
        for case, weighed in zip(cases, map(Weighed.of, cases), strict=True)
    ]
    stated = (each.source.statements[n].text for each, numbers in found for n in numbers)
    parses.prepare([*(case.claim.text for case in cases), *stated])
    return found


def carrying_statements(weighed: Weighed, first: Sequence[int] = ()) -> list[int]:
    """The statements to show as evidence: up to three, each covering words that the others lack."""
    statements = weighed.source.statements
    owners = np.array([number for number, _ in weighed.stated])
    weights = np.where(weighed.borrowed, _BORROWED_WEIGHT, 1)[:, None]
    likeness = (weights * weighed.similarity)[weighed.content].clip(min=0)

    def cover(*numbers: int) -> Floats:
        best: Floats = likeness[:, np.isin(owners, numbers)].max(axis=1, initial=0)
        return best

    def gain(new: Sequence[int], old: Sequence[int]) -> float:
        # A small difference between two sentences that both hold a word is noise.
        return float((cover(*new) - cover(*old) - 0.2 * bool(old)).clip(min=0).sum())

    read = {int(n): (int(n), *statements[n].needs) for n in np.unique(owners)}
    # A heading counts with what stands under it, or it would seem to head another section.
    above = {n for numbers in read.values() for n in numbers[1:] if statements[n].is_heading}
    chosen = list(dict.fromkeys(first))
    while len(chosen) < MOST_SHOWN and (left := read.keys() - above - set(chosen)):
        covered = [each for n in chosen for each in read.get(n, ())]
        gains = {n: gain(read[n], covered) for n in sorted(left)}
        best = max(gains, key=gains.__getitem__)
        if chosen and gains[best] < _LEAST_GAIN:
            break
        chosen.append(best)
    # What a statement refers back to matters only to a claim that it bears on.
    bears = decide(weighed.scores) is not Label.NEUTRAL
    contexts = (statements[n].context for n in chosen if bears)
    scopes = (s for n in chosen for s in statements[n].scope if gain([s], chosen) >= _LEAST_GAIN)
    # A call's outcome may share no word with the claim that it decides.
    frames = (each for n in chosen for each in reversed(statements[n].frame) if each in read)
    wanted = dict.fromkeys(
        [*chosen[: max(2, len(first))], *frames, *chosen, *scopes]
        + [n for n in contexts if n is not None]
    )
    return list(wanted)[: max(MOST_SHOWN, len(first))]


def marked_phrases(weighed: Weighed) -> tuple[Phrase, ...]:
    """The runs of words at fault."""
    runs = groupby(zip(weighed.words, weighed.at_fault, strict=True), key=lambda pair: pair[1])
    spans = ([word for word, _ in run] for is_marked, run in runs if is_marked)
    return tuple(filter(None, (weighed.claim.phrase(run[0].start, run[-1].end) for run in spans)))


def link_claim(weighed: Weighed, verdict: Label, shown: Shown, parses: Parses) -> tuple[Link, ...]:
    """A link for each of the claim's phrases, but for those that are only borrowed."""
    groups = _word_groups(weighed, parses.of(weighed.claim.text))
    scores = [pooled_scores(weighed.log_odds[rows]) for _, rows in groups]
    # A phrase is entailed exactly if none of its words is at fault.
    logs = [
        {
            label: log(max(share, 1e-30)) if (label is Label.ENTAILMENT) != is_faulty else -inf
            for label, share in shares.items()
        }
        for (_, rows), shares in zip(groups, scores, strict=True)
        for is_faulty in [verdict is not Label.ENTAILMENT and weighed.at_fault[rows].any()]
    ]
    labels = labels_implying(verdict, logs, [True] * len(groups))
    stated = _stated_phrases(weighed, shown, parses)
    return tuple(
        Link(_partner(weighed, rows, stated, label), phrase, label, shares, label is verdict)
        for (phrase, rows), label, shares in zip(groups, labels, scores, strict=True)
    )


def _word_groups(weighed: Weighed, parse: Doc) -> list[tuple[Phrase, list[int]]]:
    """The thesis's phrases, each with the function words before it, such as "was not"."""
    ends = [phrase.end_char for phrase in find_phrases(parse[:])]
    joining = {token.idx for token in parse if token.pos_ in _JOINING}
    words, groups = weighed.words, []
    for _, run in groupby(
        range(len(words)), key=lambda row: min(bisect_right(ends, words[row].start), len(ends) - 1)
    ):
        rows = list(run)
        first = next(
            (r for r in rows if words[r].start not in joining or weighed.at_fault[r]), rows[0]
        )
        if phrase := weighed.claim.phrase(words[first].start, words[rows[-1]].end):
            groups.append((phrase, rows))
    return groups


def _stated_phrases(
    weighed: Weighed, shown: Shown, parses: Parses
) -> list[tuple[Phrase, list[int]]]:
    """The evidence's phrases, each with its columns of `weighed.similarity`."""
    phrases = []
    for number in shown.numbers:
        statement = shown.source.statements[number]
        for place, span in enumerate(find_phrases(parses.of(statement.text)[:])):
            # A field's name counts towards the first phrase of its value.
            start = -len(statement.lead) if place == 0 else span.start_char
            columns = weighed.columns(number, start, span.end_char)
            phrases.append((shown.phrase(number, span.start_char, span.end_char), columns))
    return phrases


def _partner(
    weighed: Weighed, rows: list[int], stated: list[tuple[Phrase, list[int]]], label: Label
) -> Phrase | None:
    """The likest phrase. Only a contradiction must have one."""
    likeness, phrase = max(
        ((weighed.likeness(rows, columns), phrase) for phrase, columns in stated),
        key=lambda option: option[0],
        default=(0.0, None),
    )
    return phrase if likeness >= _LEAST_LIKENESS or label is Label.CONTRADICTION else None
