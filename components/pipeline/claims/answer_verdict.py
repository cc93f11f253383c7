"""`answer_verdict`: gives each claim its result, and the answer its report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from ...doc.answer import answer_data
from ...doc.records.parts import Reasoner
from ...doc.records.report import ClaimResult, Report
from ...models.parser import PARSER
from ...reading.limits import check_threshold
from ...reading.passages import PassageId
from ...reading.sources.source import Source
from ...reading.text.inline import plain
from ...reading.text.traced import Traced
from ..pairs.verdict import AUTO, forced_reasoner
from .cases import AnswerPipe, Case, cases_of, indexed, release_source, rerun
from .conclusions import Concluder

Key = TypeVar("Key")
# The score that a claim must reach by default. docs/accuracy.md says how it was chosen.
THRESHOLD = 0.3


@Language.factory(
    "answer_verdict",
    default_config={"parser": PARSER, "threshold": None, "reasoner": AUTO},
    requires=["span._.retrieved"],
    assigns=["doc.cats", "doc._.report", "span._.result", "span._.label", "span._.score"],
)
def make_answer_verdict(
    nlp: Language, name: str, parser: str, threshold: float | None, reasoner: str
) -> "AnswerVerdict":
    as_proof = forced_reasoner(reasoner) is not Reasoner.EPR
    return AnswerVerdict(nlp, name, parser, check_threshold(threshold), as_proof)


class AnswerVerdict(AnswerPipe):
    def __init__(
        self, nlp: Language, name: str, parser: str, threshold: float | None, as_proof: bool
    ) -> None:
        super().__init__(nlp, name, parser)
        self.threshold, self.as_proof = threshold, as_proof

    def annotate(self, docs: Sequence[Doc], threshold: float | None = None) -> None:
        given = (check_threshold(threshold), self.threshold)
        threshold = next((each for each in given if each is not None), THRESHOLD)
        concluder = Concluder(self.parses, threshold, self.as_proof)
        answers = [cases_of(self.nlp, [doc]) for doc in docs]
        cases = [case for answer in answers for case in answer]
        results = concluder.results(cases)
        orphans = _after_false_claims(answers, results)
        for number, result in self._results_again(concluder, orphans).items():
            results[number] = result
        for number, result in self._weakest_of_all(concluder, cases, results).items():
            results[number] = result
        stream = iter(self._with_miscitations(concluder, cases, results))
        for doc, answer in zip(docs, answers, strict=True):
            own = list(islice(stream, len(answer)))
            for case, result in zip(answer, own, strict=True):
                case.notes["result"] = result.to_dict()
            answer_data(doc)["verdict"] = {"threshold": threshold}
            doc.cats = {**doc.cats, "supported": Report(own).score}
            release_source(doc)

    def _results_again(
        self, concluder: Concluder, cases: dict[Key, Case]
    ) -> dict[Key, ClaimResult]:
        results = concluder.results(rerun(self.nlp, cases.values(), self.name))
        return dict(zip(cases, results, strict=True))

    def _weakest_of_all(
        self, concluder: Concluder, cases: Sequence[Case], results: Sequence[ClaimResult]
    ) -> dict[int, ClaimResult]:
        """ "Both sources say" needs each passage to support the claim by itself."""
        apart = {
            (number, passage.id): case._replace(source=indexed(self.nlp, (passage,)))
            for number, (case, result) in enumerate(zip(cases, results, strict=True))
            if case.claim.is_unanimous and result.supported and not case.source.is_conversation
            for passage in case.source.passages
            if len(case.source.passages) > 1
        }
        weakest: dict[int, ClaimResult] = {}
        for (number, name), result in self._results_again(concluder, apart).items():
            if not result.supported and result.score < weakest.get(number, results[number]).score:
                notes = (*result.notes, f"Passage {name} does not say so.")
                weakest[number] = replace(result, notes=notes)
        return weakest

    def _with_miscitations(
        self, concluder: Concluder, cases: Sequence[Case], results: Sequence[ClaimResult]
    ) -> Iterator[ClaimResult]:
        """A cited passage must hold some of the evidence, or support the claim by itself."""
        doubted = {
            (number, passage.id): case._replace(source=indexed(self.nlp, (passage,)))
            for number, (case, result) in enumerate(zip(cases, results, strict=True))
            if case.claim.cited and result.supported and not result.skipped
            for passage in case.source.passages
            if passage.id in case.claim.cited and passage.id not in _holding_evidence(result)
        }
        alone = self._results_again(concluder, doubted)
        enough = {key for key, result in alone.items() if result.supported}
        for number, (case, result) in enumerate(zip(cases, results, strict=True)):
            unfounded = (each for each in case.claim.cited if each not in _holding_evidence(result))
            wrong = [e for e in unfounded if (number, e) not in enough and not result.skipped]
            if not result.supported:  # No passage would be right, so the fault is not the citation.
                wrong = [e for e in wrong if all(e != each.id for each in case.source.passages)]
            yield _with_miscited(result, wrong, case.source)


def _after_false_claims(
    answers: Sequence[list[Case]], results: Sequence[ClaimResult]
) -> dict[int, Case]:
    """A sentence must not fail for the fault of the one that it is read after."""
    again, numbered = {}, enumerate(results)
    for answer in answers:
        failed: dict[int | None, str | None] = {}
        for case, (number, result) in zip(answer, numbered, strict=False):
            if case.claim.antecedent in failed:
                claim = case.claim.without_antecedent()
                if correction := failed[case.claim.antecedent]:
                    said = plain(Traced.of(correction)).text.text
                    claim = replace(claim, reading=Traced.join([said, claim.reading], " "))
                again[number] = case._replace(claim=claim)
            if not result.supported:
                failed[case.claim.start] = result.correction
    return again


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
