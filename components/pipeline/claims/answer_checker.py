"""The steps from answers to their reports."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from cachetools import LRUCache

from ...doc.claim import Claim, ClaimKind
from ...doc.records.parts import Phrase
from ...doc.records.report import ClaimResult, Report
from ...logic.epr.odds import answer_score
from ...models.parser import Parses
from ...models.turns import TURN
from ...reading.documents.document_files import MAX_SOURCE_CHARACTERS
from ...reading.limits import AnswerTask
from ...reading.passages import PassageId, Passages
from ...reading.sources.source import Source
from .claim_checker import ClaimChecker
from .splitting.answer_reader import read_answer
from .weighing import Case


class AnswerChecker:
    """It keeps the latest sources' indexes, up to the length of the longest source in all."""

    def __init__(self, claim_checker: ClaimChecker) -> None:
        self.claims = claim_checker
        self._sources: LRUCache[Passages, Source] = LRUCache(
            MAX_SOURCE_CHARACTERS, lambda source: sum(len(each.text) for each in source.passages)
        )

    def check(self, tasks: Sequence[AnswerTask], threshold: float | None) -> list[Report]:
        """All the answers' claims go through the encoder together."""
        with TURN:
            answers = [self.read(task) for task in tasks]
            cases = [case for answer in answers for case in answer]
            results = self.claims.check(cases, threshold)
            self._without_false_antecedents(answers, results, threshold)
            results = self._with_miscitations(cases, results, threshold)
        stream = iter(results)
        return [
            self._report(task, answer, list(islice(stream, len(answer))), threshold)
            for task, answer in zip(tasks, answers, strict=True)
        ]

    def read(self, task: AnswerTask) -> list[Case]:
        source, parser = self._indexed(task.passages), self.claims.parser
        with parser.memory_zone():
            claims = read_answer(task.answer, task.question, source, Parses(parser))
        return [(source, claim) for claim in claims]

    def _indexed(self, passages: Passages) -> Source:
        if passages not in self._sources:
            self._sources[passages] = Source(passages, self.claims.weigher.reader.count_pieces)
        return self._sources[passages]

    def _without_false_antecedents(
        self, answers: Sequence[list[Case]], results: list[ClaimResult], threshold: float | None
    ) -> None:
        """A sentence must not fail for the fault of the one that it is read after."""
        again: dict[int, Case] = {}
        numbered = enumerate(results)
        for answer in answers:
            failed = set()
            for (source, claim), (number, result) in zip(answer, numbered, strict=False):
                if claim.antecedent in failed:
                    again[number] = source, claim.without_antecedent()
                if not result.supported:
                    failed.add(claim.start)
        alone = self.claims.check(list(again.values()), threshold)
        for number, result in zip(again, alone, strict=True):
            results[number] = result

    def _with_miscitations(
        self, cases: Sequence[Case], results: Sequence[ClaimResult], threshold: float | None
    ) -> list[ClaimResult]:
        """A cited passage must hold some of the evidence, or support the claim by itself."""
        doubted = {
            (number, passage.id): (self._indexed((passage,)), claim)
            for number, ((source, claim), result) in enumerate(zip(cases, results, strict=True))
            if claim.cited and result.supported
            for passage in source.passages
            if passage.id in claim.cited and passage.id not in _holding_evidence(result)
        }
        alone = self.claims.check(list(doubted.values()), threshold)
        enough = {key for key, result in zip(doubted, alone, strict=True) if result.supported}
        return [
            _with_miscited(
                result,
                [
                    cited
                    for cited in claim.cited
                    if cited not in _holding_evidence(result) and (number, cited) not in enough
                ],
                source,
            )
            for number, ((source, claim), result) in enumerate(zip(cases, results, strict=True))
        ]

    def _report(
        self,
        task: AnswerTask,
        cases: list[Case],
        results: list[ClaimResult],
        threshold: float | None,
    ) -> Report:
        claims: list[Claim] = [claim for _, claim in cases]
        headings = [
            Phrase(c.start, c.end, c.written) for c in claims if c.kind is ClaimKind.HEADING
        ]
        listed = [
            r for c, r in zip(claims, results, strict=True) if c.kind is not ClaimKind.HEADING
        ]
        scores = [result.score for result in listed if not result.skipped]
        score = answer_score(scores, self.claims.weigher.head.discount)
        return Report(listed, score, threshold, task.passages, headings)


def _holding_evidence(result: ClaimResult) -> set[PassageId | None]:
    return {each.passage for each in result.evidence if result.supported}


def _with_miscited(result: ClaimResult, ids: list[PassageId], source: Source) -> ClaimResult:
    if not ids:
        return result
    known = {passage.id for passage in source.passages}
    notes = [
        f"It cites passage {each}, which does not {'support it' if each in known else 'exist'}."
        for each in ids
    ]
    return replace(result, miscited=tuple(ids), notes=(*result.notes, *notes))
