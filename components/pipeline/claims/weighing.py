"""From claims to the head's odds for each of their words."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import compress, islice
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ...doc.answer import noted
from ...doc.claim import Claim, ClaimKind
from ...logic.epr.induction import pooled_scores
from ...logic.labels import Label
from ...models.encoders.feature_store import Floats
from ...models.heads.claim_head import ClaimHead
from ...reading.sources.source import Source
from ...reading.terms import Word, equal_terms, find_words
from .cases import Case
from .exact import copied_statements, missing_code
from .readers import Reader
from .windows import windows
from .word_facts import word_facts

Mask = NDArray[np.bool_]
# A statement's number and a word of it. Offsets count in its text: a field's name lies before 0.
Stated = tuple[int, Word]

# In the head's logits: the doubt that marks a word, and how near the worst word does so too.
_MARKED, _NEAR_WORST = -0.2, 0.3
_SURE = 30.0


@dataclass(frozen=True)
class Weighed:
    """`log_odds` is (words, 2), and `doubts` says where the fault lies if there is one.

    Offsets count in the claim's `text`. `read` has the statements that it was read with, and
    `similarity` a column for each of their words. It is empty for a claim that could not be read.
    `is_exact` says that no model had the last word.
    """

    source: Source
    claim: Claim
    log_odds: Floats
    doubts: Floats
    read: list[int]
    similarity: Floats
    is_exact: bool = False
    missing_code: Sequence[str] = ()

    @classmethod
    def of(cls, case: Case) -> Self:
        return cls(case.source, case.claim, **noted(case.notes, "weighed"))

    def to_dict(self) -> dict[str, Any]:
        """All but the source and the claim."""
        return {field.name: getattr(self, field.name) for field in fields(self)[2:]}

    @cached_property
    def words(self) -> list[Word]:
        return find_words(self.claim.text)

    @cached_property
    def stated(self) -> list[Stated]:
        return _stated(self.source, self.read)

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

    def is_marked(self, characters: range) -> bool:
        return bool(self.at_fault[self.rows(characters)].any())

    def doubt(self, characters: range) -> float:
        return float(self.doubts[self.rows(characters)].max(initial=-_SURE))


class Described(NamedTuple):
    """The head's input for a claim. Every array has a row for each word."""

    facts: Floats
    states: Floats
    read: list[int]
    similarity: Floats


def weigh(reader: Reader, head: ClaimHead, cases: Sequence[Case]) -> list[Weighed]:
    exact = list(map(_without_model, cases))
    others = [case for case, done in zip(cases, exact, strict=True) if done is None]
    described = iter(describe(reader, others))
    return [
        _with_missing_code(done or _by_head(head, case, next(described)))
        for case, done in zip(cases, exact, strict=True)
    ]


def describe(reader: Reader, cases: Sequence[Case]) -> list[Described | None]:
    """Each part of a claim is read with evidence of its own. None where that does not fit."""
    plans = [
        [
            (source, part, windows(source, part.text, order, reader.room_beside(part.text)))
            for part, order in zip(claim.parts, noted(notes, "retrieved"), strict=True)
        ]
        for source, _, claim, notes in cases
    ]
    fit = [all(found for _, _, found in plan) for plan in plans]
    parts = [(s, part, found) for plan in compress(plans, fit) for s, part, found in plan if found]
    wide = reader.read([(source.read(found.wide), part.text) for source, part, found in parts])
    narrower = [(s.read(f.close), part.text) for s, part, f in parts if f.close != f.wide]
    close = iter(reader.verdicts(narrower))
    described = []
    for (source, part, found), reading in zip(parts, wide, strict=True):
        second = reading.log_probs if found.close == found.wide else next(close)
        facts = word_facts(source, part, found, np.stack([reading.log_probs, second]))
        described.append(Described(facts, reading.states, found.wide, reading.similarity))
    stream = iter(described)
    return [
        _joined(list(islice(stream, len(plan)))) if fits else None
        for plan, fits in zip(plans, fit, strict=True)
    ]


def _stated(source: Source, numbers: Sequence[int]) -> list[Stated]:
    return [
        (number, word._replace(start=word.start - shift, end=word.end - shift))
        for number in numbers
        for shift in [len(source.statements[number].lead)]
        for word in find_words(source.statements[number].reading)
    ]


def _joined(parts: list[Described]) -> Described:
    from scipy.linalg import block_diag

    facts, states, read, similarities = zip(*parts, strict=True)
    every = [number for numbers in read for number in numbers]
    return Described(np.vstack(facts), np.vstack(states), every, block_diag(*similarities))


def _by_head(head: ClaimHead, case: Case, described: Described | None) -> Weighed:
    if described is None:
        return _certain(case, [], neutral=_SURE)
    facts, states, read, similarity = described
    return Weighed(case.source, case.claim, *head.judge(facts, states), read, similarity)


def _without_model(case: Case) -> Weighed | None:
    if case.claim.kind is ClaimKind.CODE:
        best = {number for ranking in noted(case.notes, "retrieved") for number in ranking[:1]}
        return _certain(case, sorted(best), neutral=-_SURE if best else _SURE)
    numbers = copied_statements(case)
    return None if numbers is None else _certain(case, numbers, neutral=-_SURE)


def _certain(case: Case, numbers: list[int], neutral: float) -> Weighed:
    source, claim, words = case.source, case.claim, find_words(case.claim.text)
    log_odds = np.tile(np.array([-_SURE, neutral], dtype=np.float32), (len(words), 1))
    similarity = equal_terms(words, [word for _, word in _stated(source, numbers)])
    return Weighed(source, claim, log_odds, log_odds[:, 1].copy(), numbers, similarity, neutral < 0)


def _with_missing_code(weighed: Weighed) -> Weighed:
    """Its words are unsupported, whatever the head says."""
    missing = missing_code(weighed.source, weighed.claim)
    if not missing:
        return weighed
    starts = weighed.claim.reading.places[[word.start for word in weighed.words], 0]
    is_missing = np.isin(starts, np.concatenate([code.places[:, 0] for code in missing]))
    log_odds, doubts = weighed.log_odds.copy(), weighed.doubts.copy()
    log_odds[is_missing, 1] = doubts[is_missing] = _SURE
    texts = tuple(code.text for code in missing)
    return replace(weighed, log_odds=log_odds, doubts=doubts, is_exact=True, missing_code=texts)
