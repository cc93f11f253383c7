"""From claims to the head's odds for each of their words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from itertools import accumulate, chain, compress, islice
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ...doc.answer import noted
from ...doc.claim import Claim, ClaimKind
from ...logic.epr.induction import pooled_scores
from ...logic.epr.repair import Replacement
from ...logic.labels import LABELS, Label
from ...models.encoders.feature_store import Floats
from ...models.heads.claim_head import ClaimHead
from ...reading.sources.source import Source
from ...reading.terms import Word, content_terms, equal_terms, find_words
from .cases import Case
from .exact import missing_from
from .readers import Reader
from .windows import WIDE_PIECES, windows
from .word_facts import word_facts

Mask = NDArray[np.bool_]
# A statement's number and a word of it. Offsets count in its text: a field's name lies before 0.
Stated = tuple[int, Word]

# In the head's logits: the doubt that marks a word, and how near the worst word does so too.
_MARKED, _NEAR_WORST = -0.2, 0.3
_SURE = 30.0
# The score from which more evidence hardly ever turns a verdict: see docs/performance.md.
_SETTLED = 0.7
_PRESENT = "The source does speak of what it is said to lack."
_MISSING = "The source does not have this {}: {}"
# How sure the encoder must be that the source has what a claim says it lacks.
_SURELY_PRESENT = 0.7
_TOPIC = re.compile(r"\b(?:mention(?:s|ed)?|about) (.+)", re.IGNORECASE)
_NAMES_A_PASSAGE = re.compile(r"\b(?:passage|doc|document|source)s? #?(\d+)", re.IGNORECASE)


@dataclass(frozen=True)
class Weighed:
    """`log_odds` is (words, 2), and `doubts` says where the fault lies if there is one.

    Offsets count in the claim's `text`. `read` has the statements that it was read with, and
    `similarity` a column for each of their words. It is empty for a claim that could not be read.
    `runs` says how many of `read` are each part's.
    `is_exact` says that no model had the last word, and `notes` say what a rule found wrong.
    """

    source: Source
    claim: Claim
    log_odds: Floats
    doubts: Floats
    read: list[int]
    similarity: Floats
    is_exact: bool = False
    notes: Sequence[str] = ()
    runs: Sequence[int] = ()

    @classmethod
    def of(cls, case: Case) -> Self:
        return cls(case.source, case.claim, **noted(case.notes, "weighed"))

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain data, without the source and the claim."""
        return {field.name: getattr(self, field.name) for field in fields(self)[2:]}

    @cached_property
    def words(self) -> list[Word]:
        return find_words(self.claim.text)

    @cached_property
    def stated(self) -> list[Stated]:
        runs = self.runs or [len(self.read)]
        ends = list(accumulate(runs))
        parts = (self.read[end - run : end] for run, end in zip(runs, ends, strict=True))
        return [each for numbers in parts for each in _stated(self.source, numbers)]

    @cached_property
    def scores(self) -> dict[Label, float]:
        return pooled_scores(self.log_odds)

    @property
    def support(self) -> float:
        return self.scores[Label.ENTAILMENT]

    @cached_property
    def at_fault(self) -> Mask:
        """At least one word of its own. Function words count only if they are among the worst."""
        doubts = np.where(self.borrowed, -np.inf, self.doubts)
        worst = doubts >= doubts.max() - _NEAR_WORST
        marked = worst | (doubts >= _MARKED)
        runs = np.cumsum(~marked)
        kept: Mask = marked & np.isin(runs, runs[marked & (worst | self.content)])
        return kept

    @cached_property
    def borrowed(self) -> Mask:
        return np.array([self.claim.reading.is_added(word.start, word.end) for word in self.words])

    @cached_property
    def content(self) -> Mask:
        """The content words, or all where there are none."""
        content = np.array([word.is_content for word in self.words])
        return content if content.any() else ~content

    @property
    def shares_words(self) -> bool:
        terms = {word.term for _, word in self.stated}
        return any(self.words[row].term in terms for row in np.flatnonzero(self.content))

    def rows(self, characters: range) -> list[int]:
        return [
            n
            for n, w in enumerate(self.words)
            if w.start < characters.stop and characters.start < w.end
        ]

    def columns(self, statement: int, start: int, end: int) -> list[int]:
        return [
            column
            for column, (number, word) in enumerate(self.stated)
            if number == statement and word.start < end and start < word.end
        ]

    def likeness(self, rows: list[int], columns: list[int]) -> float:
        """The mean, over some of the claim's words, of the likest among some stated ones."""
        rows = [row for row in rows if self.content[row]] or rows
        return (
            float(self.similarity[rows][:, columns].max(axis=1).mean()) if rows and columns else 0.0
        )

    def blaming(self, places: Iterable[Replacement]) -> Self:
        """A copy in which the words at these places are at fault, and no others."""
        doubts = np.full_like(self.doubts, -_SURE)
        doubts[[row for each in places for row in self.rows(range(each.start, each.end))]] = _SURE
        return replace(self, doubts=doubts)

    def is_marked(self, characters: range) -> bool:
        return bool(self.at_fault[self.rows(characters)].any())

    def doubt(self, characters: range) -> float:
        return float(self.doubts[self.rows(characters)].max(initial=-_SURE))


class Described(NamedTuple):
    """The head's input for a claim. The first arrays have a row for each word.

    `verdicts` has the encoder's log-probabilities for each part.
    """

    facts: Floats
    states: Floats
    read: list[list[int]]
    similarity: Floats
    verdicts: Floats


def weigh(reader: Reader, head: ClaimHead, cases: Sequence[Case]) -> list[Weighed]:
    """A claim is read with its close evidence, and unless that clearly supports it, with all."""
    is_read = [case.claim.kind is ClaimKind.SENTENCE for case in cases]
    read = list(compress(cases, is_read))
    first = describe(reader, read, closely=True)
    found = list(map(partial(_by_head, head), read, first))
    unsettled = {
        number: described
        for number, (each, described) in enumerate(zip(found, first, strict=True))
        if described and not _is_settled(each)
    }
    again = describe(reader, [read[n] for n in unsettled], earlier=[*unsettled.values()])
    for number, described in zip(unsettled, again, strict=True):
        found[number] = _by_head(head, read[number], described)
    stream = iter(found)
    return [
        _with_missing(next(stream) if was_read else _unread(case))
        for case, was_read in zip(cases, is_read, strict=True)
    ]


def _is_settled(closely_read: Weighed) -> bool:
    """Never for a source that can be read whole, nor a claim that is searched for a denial."""
    is_long = closely_read.source.pieces.sum() > WIDE_PIECES
    is_searched = closely_read.claim.absences or closely_read.claim.can_only_fail
    return bool(is_long and not is_searched and closely_read.support >= _SETTLED)


def describe(
    reader: Reader, cases: Sequence[Case], closely: bool = False, earlier: Sequence[Described] = ()
) -> list[Described | None]:
    """Each part of a claim is read with evidence of its own. None where that does not fit.

    `closely` reads only the close evidence. `earlier` has that reading of each case, if it is made.
    """
    plans = [
        [
            (source, part, windows(source, part.text, order, reader.room_beside(part.text)))
            for part, order in zip(claim.parts, noted(notes, "retrieved"), strict=True)
        ]
        for source, _, claim, notes in cases
    ]
    fit = [all(found for _, _, found in plan) for plan in plans]
    parts = [
        (source, part, found._replace(wide=found.close) if closely else found)
        for plan in compress(plans, fit)
        for source, part, found in plan
        if found
    ]
    wide = reader.read([(source.read(found.wide), part.text) for source, part, found in parts])
    is_narrower = [found.close != found.wide for _, _, found in parts]
    close: Iterator[Floats]
    if earlier:
        close = compress(chain(*(each.verdicts for each in earlier)), is_narrower)
    else:
        narrower = compress(parts, is_narrower)
        close = iter(reader.verdicts([(s.read(f.close), part.text) for s, part, f in narrower]))
    described = []
    for (source, part, found), reading in zip(parts, wide, strict=True):
        second = reading.log_probs if found.close == found.wide else next(close)
        facts = word_facts(source, part, found, np.stack([reading.log_probs, second]))
        verdicts = np.logaddexp(reading.log_probs, second)[None] - np.log(2, dtype=np.float32)
        described.append(
            Described(facts, reading.states, [found.wide], reading.similarity, verdicts)
        )
    stream = iter(described)
    return [
        _joined(list(islice(stream, len(plan)))) if fits else None
        for plan, fits in zip(plans, fit, strict=True)
    ]


def _stated(source: Source, numbers: Sequence[int]) -> list[Stated]:
    return [
        (number, word._replace(start=word.start - shift, end=word.end - shift))
        for number, (lead, text) in zip(numbers, source.readings(numbers), strict=True)
        for shift in [len(lead)]
        for word in find_words(lead + text)
    ]


def _joined(parts: list[Described]) -> Described:
    from scipy.linalg import block_diag

    facts, states, read, similarities, verdicts = zip(*parts, strict=True)
    every = [number for numbers in read for number in numbers]
    similarity = block_diag(*similarities)
    return Described(np.vstack(facts), np.vstack(states), every, similarity, np.vstack(verdicts))


def _by_head(head: ClaimHead, case: Case, described: Described | None) -> Weighed:
    if described is None:
        return _unread(case)
    log_odds, doubts = head.judge(described.facts, described.states)
    ends = np.cumsum([len(find_words(part.text)) for part in case.claim.parts])
    notes: list[str] = []
    for number in case.claim.absences:
        # The head would doubt every word that the source lacks, which here is the point.
        rows = slice(ends[number - 1] if number else 0, ends[number])
        odds = _presence(case, number, described.verdicts[number])
        log_odds[rows], doubts[rows] = (odds, -_SURE), odds
        notes = notes or [_PRESENT] * (odds > 0)
    read, runs = [*chain(*described.read)], [*map(len, described.read)]
    weighed = Weighed(case.source, case.claim, log_odds, doubts, read, described.similarity)
    return replace(weighed, is_exact=case.claim.can_only_fail, notes=notes, runs=runs)


def _presence(case: Case, part: int, verdict: Floats) -> float:
    """The log-odds that the source has what this part says it lacks, where that is sure."""
    source, text = case.source, case.claim.queries[part]
    best = noted(case.notes, "retrieved")[part][0]
    named = _NAMES_A_PASSAGE.findall(text)
    is_meant = not named or str(source.passages[source.statements[best].passage].id) in named
    share = min(float(np.exp(verdict[LABELS.index(Label.CONTRADICTION)])), 0.999)
    # The encoder takes "picnics are not allowed" to agree with "does not mention picnics".
    if (topic := _TOPIC.search(text)) and set() < content_terms(topic[1]) <= source.terms[best]:
        share = max(share, _SURELY_PRESENT + 0.2)
    is_present = share >= _SURELY_PRESENT and not content_terms(text).isdisjoint(source.terms[best])
    return float(np.log(share / (1 - share))) if is_present and is_meant else -_SURE


def _unread(case: Case) -> Weighed:
    """A claim that no model read is not supported. One that can only fail has not failed yet."""
    source, claim, words = case.source, case.claim, find_words(case.claim.text)
    rankings = noted(case.notes, "retrieved")
    passes = claim.kind is ClaimKind.EXACT or (claim.can_only_fail and not any(rankings))
    log_odds = np.full((len(words), 2), -_SURE, dtype=np.float32)
    log_odds[:, 1] = -_SURE if passes else _SURE
    numbers = sorted({number for ranking in rankings for number in ranking[:1] if passes})
    similarity = equal_terms(words, [word for _, word in _stated(source, numbers)])
    return Weighed(source, claim, log_odds, log_odds[:, 1].copy(), numbers, similarity, passes)


def _with_missing(weighed: Weighed) -> Weighed:
    """Its words are unsupported, whatever the head says. A link's target stands for them all."""
    missing = missing_from(weighed.source, weighed.claim)
    if not missing:
        return weighed
    starts = weighed.claim.reading.places[[word.start for word in weighed.words], 0]
    is_missing = np.isin(starts, np.concatenate([each.text.places[:, 0] for each in missing]))
    is_missing |= ~is_missing.any()
    log_odds, doubts = weighed.log_odds.copy(), weighed.doubts.copy()
    log_odds[is_missing, 1] = doubts[is_missing] = _SURE
    notes = [_MISSING.format(what, text.text) for what, text in missing]
    # A wrong identifier may still be corrected.
    is_exact = any(each.what != "identifier" for each in missing)
    return replace(
        weighed, log_odds=log_odds, doubts=doubts, is_exact=is_exact, notes=[*weighed.notes, *notes]
    )
