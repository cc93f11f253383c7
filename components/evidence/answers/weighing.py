"""From claims to the head's odds for each of their words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import block_diag

from ...links import collapse
from ...logic.epr.odds import pooled_scores
from ...logic.labels import Label
from ...models.encoders.feature_store import Floats
from ...models.heads.claim_head import ClaimHead
from ..documents.sentences import claim_ranges, sentences_within
from ..documents.source import Source
from ..retrieval import retrieve
from ..terms import Word, equal_terms, find_words
from .readers import Reader
from .word_facts import word_facts

Mask = NDArray[np.bool_]
# A passage's number and a word of it. Offsets count in its text: a field's name lies before 0.
Stated = tuple[int, Word]

# In the head's logits: the doubt that marks a word, and how near the worst word does so too.
_MARKED, _NEAR_WORST = -0.2, 0.3
_SURE = 30.0


class Described(NamedTuple):
    """The head's input for a claim. Every array has a row for each word."""

    facts: Floats
    states: Floats
    stated: list[Stated]
    similarity: Floats


@dataclass(frozen=True)
class Weighed:
    """`log_odds` is (words, 2), and `doubts` says where the fault lies if there is one.

    `stated` is empty for a claim that could not be read.
    """

    claim: str
    words: list[Word]
    log_odds: Floats
    doubts: Floats
    stated: list[Stated]
    similarity: Floats
    is_copied: bool = False

    @cached_property
    def scores(self) -> dict[Label, float]:
        return pooled_scores(self.log_odds)

    @property
    def support(self) -> float:
        return self.scores[Label.ENTAILMENT]

    @cached_property
    def at_fault(self) -> Mask:
        """At least one word. A run of function words counts only if it is among the worst."""
        worst = self.doubts >= self.doubts.max() - _NEAR_WORST
        marked = worst | (self.doubts >= _MARKED)
        runs = np.cumsum(~marked)
        kept: Mask = marked & np.isin(runs, runs[marked & (worst | self.content)])
        return kept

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

    def columns(self, passage: int, start: int, end: int) -> list[int]:
        return [
            column
            for column, (number, word) in enumerate(self.stated)
            if number == passage and word.start < end and start < word.end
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


@dataclass(frozen=True)
class Weigher:
    reader: Reader
    head: ClaimHead

    def weigh(self, source: Source, claims: Sequence[str]) -> list[Weighed]:
        copies = {claim: _as_copy(source, claim) for claim in claims}
        others = [claim for claim, copy in copies.items() if copy is None]
        described = dict(zip(others, describe(self.reader, source, others), strict=True))
        return [copies[claim] or self._weighed(claim, described[claim]) for claim in claims]

    def _weighed(self, claim: str, described: Described | None) -> Weighed:
        if described is None:
            return _certain(claim, [], neutral=_SURE)
        log_odds, doubts = self.head.judge(described.facts, described.states)
        return Weighed(
            claim, find_words(claim), log_odds, doubts, described.stated, described.similarity
        )


def describe(reader: Reader, source: Source, claims: Sequence[str]) -> list[Described | None]:
    """Each sentence of a claim is read with evidence of its own. None where that does not fit."""
    sentences = [_sentences(claim) for claim in claims]
    retrieved = {
        sentence: retrieve(source, sentence, reader.room_beside(sentence))
        for own in sentences
        for sentence in own
    }
    found = {sentence: each for sentence, each in retrieved.items() if each is not None}
    wide = reader.read([(source.read(each.wide), text) for text, each in found.items()])
    narrower = [text for text, each in found.items() if each.close != each.wide]
    verdicts = reader.verdicts([(source.read(found[text].close), text) for text in narrower])
    close = dict(zip(narrower, verdicts, strict=True))
    parts = {}
    for (text, each), reading in zip(found.items(), wide, strict=True):
        both = np.stack([reading.log_probs, close.get(text, reading.log_probs)])
        facts = word_facts(source, text, find_words(text), each, both)
        parts[text] = Described(
            facts, reading.states, _stated(source, each.wide), reading.similarity
        )
    return [
        _joined([parts[text] for text in own]) if parts.keys() >= set(own) else None
        for own in sentences
    ]


def _sentences(claim: str) -> list[str]:
    """They hold all of the claim's words between them."""
    starts = [0, *(start for start, _ in sentences_within(claim, 0, len(claim))[1:]), len(claim)]
    return [collapse(claim[start:end]) for start, end in pairwise(starts)]


def _stated(source: Source, numbers: Sequence[int]) -> list[Stated]:
    return [
        (number, word._replace(start=word.start - shift, end=word.end - shift))
        for number in numbers
        for shift in [len(source.passages[number].lead)]
        for word in find_words(source.passages[number].reading)
    ]


def _joined(parts: list[Described]) -> Described:
    facts, states, stated, similarities = zip(*parts, strict=True)
    every = [word for words in stated for word in words]
    return Described(np.vstack(facts), np.vstack(states), every, block_diag(*similarities))


def _as_copy(source: Source, claim: str) -> Weighed | None:
    """A source supports its own sentences, whatever a model makes of them."""
    copied = [source.copied(claim[start:end]) for start, end in claim_ranges(claim)]
    if not copied or not all(copied):
        return None
    numbers = sorted({number for passages in copied for number in passages or ()})
    return _certain(claim, _stated(source, numbers), neutral=-_SURE)


def _certain(claim: str, stated: list[Stated], neutral: float) -> Weighed:
    words = find_words(claim)
    log_odds = np.tile(np.array([-_SURE, neutral], dtype=np.float32), (len(words), 1))
    similarity = equal_terms(words, [word for _, word in stated])
    return Weighed(claim, words, log_odds, log_odds[:, 1], stated, similarity, neutral < 0)
