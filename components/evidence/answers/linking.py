"""From what the head says of a claim's words to its evidence, its links and its marks."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from math import log

import numpy as np
from spacy.tokens import Doc

from ...english.syntax.phrases import find_phrases
from ...logic.epr.decoding import labels_implying
from ...logic.epr.odds import pooled_scores
from ...logic.labels import Label
from ...records import Link, Phrase
from ..documents.source import Source
from .parses import Parses
from .weighing import Weighed

MOST_SHOWN = 3
# Of word similarity: what another sentence must add, and what a phrase needs to have a partner.
_LEAST_GAIN, _LEAST_LIKENESS = 0.5, 0.3
_JOINING = ("CCONJ", "SCONJ", "PUNCT", "SPACE")


class Shown:
    """The evidence that a result shows, joined into its premise."""

    def __init__(self, source: Source, numbers: Sequence[int]) -> None:
        self.source, self.numbers = source, sorted(numbers)
        passages = [source.passages[number] for number in self.numbers]
        self.evidence = tuple(Phrase(each.start, each.end, each.written) for each in passages)
        self.premise = " ".join(each.written for each in passages)

    def phrase(self, number: int, start: int, end: int) -> Phrase:
        """From offsets in a passage's text."""
        place = self.numbers.index(number)
        start, end = self.source.passages[number].in_source(start, end)
        shift = (
            sum(len(each.text) + 1 for each in self.evidence[:place]) - self.evidence[place].start
        )
        return Phrase(start + shift, end + shift, self.source.text[start:end], start, end)


def carrying_passages(source: Source, weighed: Weighed, first: Sequence[int] = ()) -> list[int]:
    """Up to three passages, each of which accounts for words that the others do not."""
    owners = np.array([number for number, _ in weighed.stated])
    likeness = weighed.similarity[weighed.content].clip(min=0)
    covers = {int(n): likeness[:, owners == n].max(axis=1) for n in np.unique(owners)}
    chosen = list(dict.fromkeys(first))
    while len(chosen) < MOST_SHOWN and (left := [n for n in covers if n not in chosen]):
        covered = np.max(
            [np.zeros(len(likeness)), *(covers.get(n, 0 * likeness[:, 0]) for n in chosen)], axis=0
        )
        # A small difference between two sentences that both hold a word is noise.
        gains = {n: (covers[n] - covered - 0.2 * bool(chosen)).clip(min=0).sum() for n in left}
        best = max(left, key=gains.__getitem__)
        if chosen and gains[best] < _LEAST_GAIN:
            break
        chosen.append(best)
    # What a passage refers back to matters only to a claim that it bears on.
    bears = max(weighed.scores, key=weighed.scores.__getitem__) is not Label.NEUTRAL
    contexts = (source.passages[number].context for number in chosen if bears)
    wanted = dict.fromkeys([*chosen, *(number for number in contexts if number is not None)])
    return list(wanted)[: max(MOST_SHOWN, len(first))]


def marked_phrases(weighed: Weighed) -> tuple[Phrase, ...]:
    """The runs of words at fault."""
    runs = groupby(zip(weighed.words, weighed.at_fault, strict=True), key=lambda pair: pair[1])
    spans = ([word for word, _ in run] for is_marked, run in runs if is_marked)
    return tuple(claim_phrase(weighed.claim, run[0].start, run[-1].end) for run in spans)


def claim_phrase(claim: str, start: int, end: int) -> Phrase:
    return Phrase(start, end, claim[start:end])


def link_claim(weighed: Weighed, verdict: Label, shown: Shown, parses: Parses) -> tuple[Link, ...]:
    """A link for each of the claim's phrases. Every word's odds count in one of them."""
    groups = _word_groups(weighed, parses.of(weighed.claim))
    scores = [pooled_scores(weighed.log_odds[rows]) for _, rows in groups]
    labels = [Label.ENTAILMENT] * len(groups)
    if verdict is not Label.ENTAILMENT:
        faulty = [n for n, (_, rows) in enumerate(groups) if weighed.at_fault[rows].any()]
        logs = [
            {
                label: -np.inf if label is Label.ENTAILMENT else log(max(share, 1e-30))
                for label, share in scores[n].items()
            }
            for n in faulty
        ]
        for number, label in zip(
            faulty, labels_implying(verdict, logs, [True] * len(faulty)), strict=True
        ):
            labels[number] = label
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
        groups.append((claim_phrase(weighed.claim, words[first].start, words[rows[-1]].end), rows))
    return groups


def _stated_phrases(
    weighed: Weighed, shown: Shown, parses: Parses
) -> list[tuple[Phrase, list[int]]]:
    """The evidence's phrases, each with its columns of `weighed.similarity`."""
    phrases = []
    for number in shown.numbers:
        passage = shown.source.passages[number]
        for place, span in enumerate(find_phrases(parses.of(passage.text)[:])):
            # A field's name counts towards the first phrase of its value.
            start = -len(passage.lead) if place == 0 else span.start_char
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
