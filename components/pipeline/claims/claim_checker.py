"""The steps from claims to their results."""

from collections.abc import Sequence
from dataclasses import dataclass

from spacy.language import Language

from ...doc.claim import ClaimKind
from ...doc.records.report import ClaimResult
from ...models.parser import Parses
from ..batching import batches
from .claim_repairer import find_repairs
from .conclusions import Concluder, unjudged
from .linking import carrying_statements
from .weighing import Case, Weigher

_BATCH_CLAIMS = 64
_JUDGED = (ClaimKind.SENTENCE, ClaimKind.CODE)


@dataclass(frozen=True)
class ClaimChecker:
    weigher: Weigher
    parser: Language
    as_proof: bool = True

    def check(self, cases: Sequence[Case], threshold: float | None) -> list[ClaimResult]:
        """The claims may be of different sources."""
        results = []
        for batch in batches((case for case in cases if case[1].kind in _JUDGED), _BATCH_CLAIMS):
            with self.parser.memory_zone():
                results += self._results(batch, threshold)
        judged = iter(results)
        return [next(judged) if claim.kind in _JUDGED else unjudged(claim) for _, claim in cases]

    def _results(self, cases: list[Case], threshold: float | None) -> list[ClaimResult]:
        weighed, parses = self.weigher.weigh(cases), Parses(self.parser)
        carrying = [(each, carrying_statements(each)) for each in weighed]
        stated = (each.source.statements[n].text for each, numbers in carrying for n in numbers)
        parses.prepare([*(claim.text for _, claim in cases), *stated])
        repairs = [find_repairs(each, numbers, parses) for each, numbers in carrying]
        repaired = iter(
            self.weigher.weigh(
                [
                    (source, repair.applied_to(claim))
                    for (source, claim), own in zip(cases, repairs, strict=True)
                    for repair in own
                ]
            )
        )
        concluder = Concluder(parses, threshold, self.as_proof)
        return [
            concluder.conclude(each, numbers, [(repair, next(repaired)) for repair in own])
            for (each, numbers), own in zip(carrying, repairs, strict=True)
        ]
