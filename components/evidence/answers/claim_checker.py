"""The steps from a source and its claims to their results."""

from collections.abc import Sequence
from dataclasses import dataclass

from spacy.language import Language

from ...logic.epr.odds import answer_score
from ...pipeline.batching import batches
from ..documents.source import Source
from ..report import ClaimResult, Report
from .conclusions import Concluder
from .linking import carrying_passages
from .parses import Parses
from .repairs import find_repairs
from .weighing import Weigher

_BATCH_CLAIMS = 64


@dataclass(frozen=True)
class ClaimChecker:
    weigher: Weigher
    parser: Language
    as_proof: bool = True

    def check(self, text: str, claims: Sequence[str], threshold: float | None) -> Report:
        source = Source(text, self.weigher.reader.count_pieces)
        results = []
        for batch in batches(claims, _BATCH_CLAIMS):
            with self.parser.memory_zone():
                results += self._results(source, batch, threshold)
        score = answer_score([result.score for result in results], self.weigher.head.discount)
        return Report(results, score, threshold)

    def _results(
        self, source: Source, claims: list[str], threshold: float | None
    ) -> list[ClaimResult]:
        weighed, parses = self.weigher.weigh(source, claims), Parses(self.parser)
        passages = [carrying_passages(source, each) for each in weighed]
        parses.prepare([*claims, *(source.passages[n].text for each in passages for n in each)])
        repairs = [
            find_repairs(each, numbers, source, parses)
            for each, numbers in zip(weighed, passages, strict=True)
        ]
        texts = [
            repair.applied_to(claim)
            for claim, own in zip(claims, repairs, strict=True)
            for repair in own
        ]
        repaired = iter(self.weigher.weigh(source, texts))
        concluder = Concluder(source, parses, threshold, self.as_proof)
        return [
            concluder.conclude(each, [(repair, next(repaired)) for repair in own])
            for each, own in zip(weighed, repairs, strict=True)
        ]
