"""`evidence_retriever`: ranks the source's statements for each claim, by their words' meaning."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...doc.claim import RECALLS, SHORT_ANSWER
from ...models.encoders.feature_store import Floats
from ...reading.sources.source import Source
from ...reading.terms import Word, content_terms, find_words
from .cases import AnswerPipe, cases_of, judge_of
from .readers import Reader

# A term that a chosen statement has counts this much for the next.
_COVERED = 0.75
# The weight of a function word, and of a short answer's words: its question says what it is about.
_LIGHT = 0.3
_NEIGHBOUR_BONUS, _LATEST_BONUS, _LAST_CALL_BONUS = 0.03, 0.04, 0.15
_MOST_CONSIDERED = 40
# The cosines at which a word counts for nothing and in full, among so many nearest words.
_UNLIKE, _SYNONYM, _NEAREST = 0.1, 0.6, 8

_LEXICONS: WeakKeyDictionary[Source, "Lexicon"] = WeakKeyDictionary()


@Language.factory(
    "evidence_retriever",
    requires=["doc._.statements", "span._.queries"],
    assigns=["span._.retrieved"],
)
def make_evidence_retriever(nlp: Language, name: str) -> "EvidenceRetriever":
    return EvidenceRetriever(nlp, name)


class EvidenceRetriever(AnswerPipe):
    def annotate(self, docs: Sequence[Doc]) -> None:
        for source, _, claim, notes in cases_of(self.nlp, docs):
            if source not in _LEXICONS:
                _LEXICONS[source] = Lexicon(source, judge_of(self.nlp).reader)
            notes["retrieved"] = [
                ranked(source, _LEXICONS[source], query) for query in claim.queries
            ]


class Lexicon:
    """A source's terms, with a vector for each that is a content word."""

    def __init__(self, source: Source, reader: Reader) -> None:
        self._reader, self._postings = reader, source.postings
        self._size, spellings = len(source.statements), source.spellings
        self._terms, self._vectors = list(spellings), reader.word_vectors([*spellings.values()])

    def matches(self, word: Word) -> Floats:
        """For each statement: 1 if it has the word, or else how alike its likest word is."""
        found = np.zeros(self._size, dtype=np.float32)
        if word.is_content and not word.is_number:
            (vector,) = self._reader.word_vectors([word.text.lower()])
            # Not as a product, which would wake BLAS's threads beside the encoder's.
            cosines = np.einsum("td,d->t", self._vectors, vector)
            for near in cosines.argsort()[-_NEAREST:]:
                likeness = np.interp(cosines[near], (_UNLIKE, _SYNONYM), (0, 1))
                found[self._postings[self._terms[near]]] = likeness
        found[self._postings.get(word.term, [])] = 1
        return found


def ranked(source: Source, lexicon: Lexicon, claim: str) -> list[int]:
    """The statements' numbers, each the best given those before it."""
    answer = SHORT_ANSWER.search(claim)
    own = answer.start() if answer else len(claim)
    words = {word.term: word for word in find_words(claim)}.values()
    weights = np.array(
        [source.rarity(w.term) * (1 if w.is_content and w.start < own else _LIGHT) for w in words]
    )
    weights /= weights.sum() or 1.0
    matches = np.array([*map(lexicon.matches, words)]).reshape(len(words), len(source.statements))
    bonuses = np.zeros(len(source.statements))
    if source.is_conversation:
        bonuses[: source.hearsay.start] = np.linspace(0, _LATEST_BONUS, source.hearsay.start)
        bonuses[source.last_call] += _LAST_CALL_BONUS
        if RECALLS.search(claim):
            matches[:, source.hearsay] = [
                [word.term in source.terms[n] for n in source.hearsay] for word in words
            ] or 0
        else:
            bonuses[source.hearsay] = -np.inf
    # A heading is read with what stands under it, unless it has all of the claim itself.
    stated = content_terms(claim)
    headings = [n for n in source.sections.headings if not stated or not stated <= source.terms[n]]
    rivals = [*source.sections.of_rivals(claim), *source.sections.of_other_rows(claim)]
    bonuses[[*headings, *rivals]] = -np.inf
    if (listed := source.records >= 0).any():
        # A record is read whole, so that its other values can contradict the claim.
        records = np.zeros_like(matches)
        np.maximum.at(records.T, source.records[listed], matches.T[listed])
        bonuses[listed] += np.einsum("w,ws->s", weights, records)[source.records[listed]]
    order = []
    for _ in range(min(np.isfinite(bonuses).sum(), _MOST_CONSIDERED)):
        order.append(best := int((np.einsum("w,ws->s", weights, matches) + bonuses).argmax()))
        weights *= 1 - (1 - _COVERED) * matches[:, best]
        bonuses[max(best - 1, 0) : best + 2] += _NEIGHBOUR_BONUS
        bonuses[best] = -np.inf
    # Whatever a reply says was done, the latest call and its outcome must be read with it.
    return list(dict.fromkeys([*order[:1], *source.last_call[:1], *order]))
