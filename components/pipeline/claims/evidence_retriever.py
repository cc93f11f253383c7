"""`evidence_retriever`: ranks the source's statements for each claim, by the stems they share."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...doc.claim import SHORT_ANSWER, ClaimKind
from ...reading.sources.source import Source
from ...reading.terms import find_words
from .cases import AnswerPipe, cases_of
from .exact import copies

# A term that a chosen statement has counts this much for the next.
_COVERED = 0.75
# The weight of a function word, and of a short answer's words: its question says what it is about.
_LIGHT = 0.3
_NEIGHBOUR_BONUS = 0.03
_MOST_CONSIDERED = 40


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
            notes["retrieved"] = [ranked(source, query) for query in claim.queries]
            if claim.kind is ClaimKind.SENTENCE:
                # A heading is never ranked, but a claim may copy one.
                for ranking, part in zip(notes["retrieved"], claim.parts, strict=True):
                    ranking += {*islice(copies(source, part), 1)} - {*ranking}


def ranked(source: Source, claim: str) -> list[int]:
    """The statements' numbers, each the best given those before it."""
    answer = SHORT_ANSWER.search(claim)
    own = answer.start() if answer else len(claim)
    weights = {
        word.term: source.rarity(word.term)
        * (1 if word.is_content and word.start < own else _LIGHT)
        for word in find_words(claim)
    }
    total = sum(weights.values()) or 1.0
    scores = np.zeros(len(source.statements))
    for term, weight in weights.items():
        scores[source.postings.get(term, [])] += weight / total
    scores[[*source.sections.headings, *source.sections.of_rivals(claim)]] = -np.inf
    order = []
    for _ in range(min(np.isfinite(scores).sum(), _MOST_CONSIDERED)):
        order.append(best := int(scores.argmax()))
        for term in filter(source.terms[best].__contains__, weights):
            scores[source.postings[term]] -= (1 - _COVERED) * weights[term] / total
            weights[term] *= _COVERED
        scores[max(best - 1, 0) : best + 2] += _NEIGHBOUR_BONUS
        scores[best] = -np.inf
    return order
