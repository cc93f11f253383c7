"""`evidence_retriever`: ranks the source's statements for each claim, by their words' meaning."""

from collections.abc import Sequence
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...doc.claim import SHORT_ANSWER, ClaimKind
from ...models.encoders.feature_store import Floats
from ...reading.sources.source import Source
from ...reading.terms import Word, find_words
from .cases import AnswerPipe, cases_of, judge_of
from .exact import copies
from .readers import Reader

# A term that a chosen statement has counts this much for the next.
_COVERED = 0.75
# The weight of a function word, and of a short answer's words: its question says what it is about.
_LIGHT = 0.3
_NEIGHBOUR_BONUS = 0.03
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
            if claim.kind is ClaimKind.SENTENCE:
                # A heading is never ranked, but a claim may copy one.
                for ranking, part in zip(notes["retrieved"], claim.parts, strict=True):
                    ranking += {*islice(copies(source, part), 1)} - {*ranking}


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
    bonuses[[*source.sections.headings, *source.sections.of_rivals(claim)]] = -np.inf
    order = []
    for _ in range(min(np.isfinite(bonuses).sum(), _MOST_CONSIDERED)):
        order.append(best := int((np.einsum("w,ws->s", weights, matches) + bonuses).argmax()))
        weights *= 1 - (1 - _COVERED) * matches[:, best]
        bonuses[max(best - 1, 0) : best + 2] += _NEIGHBOUR_BONUS
        bonuses[best] = -np.inf
    return order
