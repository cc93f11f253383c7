"""A claim's result: by its links, or by arithmetic where a repair shows that it may decide."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...doc.claim import Claim, ClaimKind
from ...doc.records import Scores
from ...doc.records.explanation import Explanation
from ...doc.records.overruling import replayed
from ...doc.records.parts import Link, Phrase, Reasoner, Step
from ...doc.records.report import ClaimResult, Evidence
from ...logic.epr.decoding import decide
from ...logic.labels import LABELS, Label
from ...logic.natlog.relations import EQ, FWD, VERDICT, Polarity, Relation
from ...models.parser import Parses
from ...reading.languages import foreign_language
from ..batching import batches
from .cases import BATCH_CLAIMS, Case
from .claim_repairer import Repair
from .linking import Shown, carrying_statements, link_claim, marked_phrases, with_evidence
from .weighing import Weighed

# How likely a repair must be to be supported, before arithmetic decides.
_SURELY_ONE_THING = 0.8
_UNREFUTED = 0.5
_NOT_JUDGED = "Not judged: this claim and its evidence are too long for the model."
_TOO_LONG = "Not judged: this claim is too long. Give it in the answer's text, or split it."
_FOREIGN = "Not judged: this seems to be in {}, and only English can be checked."
_UNREAD = "Not judged: it rests on a place with {}, which could not be read."
_TRACE = "It is the model's reasoning, and no part of its answer."
_ABSENT = "The source was searched, and does not seem to say it."
_DISPUTED = "Passages {} and {} disagree about this."
_ON_ALL = re.compile(r"(?:both|all)\b", re.IGNORECASE)
_NO_EVIDENCE = "Nothing in the source is about this."
# A proof stops at a step that does not agree, so that one goes last.
_STEP_ORDER = (Label.ENTAILMENT, Label.CONTRADICTION, Label.NEUTRAL)


def _skipped(claim: Claim, note: str = "") -> ClaimResult:
    return _without_evidence(claim, note, fails=False)


def _unjudged(claim: Claim) -> ClaimResult:
    if claim.kind is ClaimKind.FOREIGN:
        return _without_evidence(claim, _FOREIGN.format(foreign_language(claim.written)))
    if claim.asserts:
        return _without_evidence(claim, _TOO_LONG)
    return _skipped(claim, _TRACE * (claim.kind is ClaimKind.TRACE))


def _without_evidence(claim: Claim, note: str, fails: bool = True) -> ClaimResult:
    scores = {label: float(label is Label.NEUTRAL) for label in LABELS}
    whole = (Phrase(0, len(claim.written), claim.written),) * fails
    links = tuple(Link(None, phrase, Label.NEUTRAL, scores, True) for phrase in whole)
    explanation = Explanation("", claim.written, Label.NEUTRAL, scores, Reasoner.EPR, links)
    explanation = explanation.with_reason(note or "It asserts nothing.")
    notes = (note,) * bool(note)
    return ClaimResult(explanation, (), whole, notes, start=claim.start, skipped=not fails)


@dataclass(frozen=True)
class Concluder:
    """Makes the claims' results. Without `as_proof`, arithmetic is shown as plain links."""

    parses: Parses
    threshold: float
    as_proof: bool

    def results(self, cases: Sequence[Case]) -> list[ClaimResult]:
        judged = (
            self._conclude(case, *found)
            for batch in batches((case for case in cases if case.claim.queries), BATCH_CLAIMS)
            for case, found in zip(batch, with_evidence(batch, self.parses), strict=True)
        )
        return [next(judged) if case.claim.queries else _unjudged(case.claim) for case in cases]

    def _conclude(self, case: Case, weighed: Weighed, carrying: list[int]) -> ClaimResult:
        claim, repair, proved = case.claim, Repair.of(case), self._by_proof(case)
        scores = _arithmetic_scores(weighed, repair) if repair else None
        verdict = scores and decide(scores, self.threshold)
        # Where a repair and a proof agree, the repair is shown: it marks the very figure.
        is_overruled = proved is not None and proved.label is not verdict
        if repair and scores and verdict is repair.verdict and not is_overruled:
            result = self._by_arithmetic(claim, repair, scores)
        else:
            # Where a correction makes the claim supported, the fault is in what it replaces.
            mended = repair.mended(claim) if repair else {}
            blamed = weighed.blaming(mended.values()) if mended else weighed
            result = proved or self._by_links(case, blamed, carrying, scores or weighed.scores)
            if mended and not (proved or result.supported):
                result = replace(result, unsupported=tuple(mended))
        if claim.can_only_fail and weighed.support >= _UNREFUTED:
            return _skipped(claim, _ABSENT * bool(claim.absences))
        result = _with_dispute(case, result)
        if result.supported and (unread := _unread_in(case, result)):
            result = _showing(_without_evidence(claim, _UNREAD.format(unread)), result.evidence)
        return replace(
            result,
            start=claim.start,
            read_as=claim.text if claim.reading.is_added(0, 1) else None,
            correction=repair.correction(claim) if repair and not result.supported else None,
        )

    def _by_links(
        self, case: Case, weighed: Weighed, carrying: list[int], scores: Scores
    ) -> ClaimResult:
        verdict = decide(scores, self.threshold) if weighed.stated else Label.NEUTRAL
        is_unrelated = verdict is Label.NEUTRAL and not weighed.shares_words
        shown = Shown(weighed.source, [] if is_unrelated else carrying)
        links = link_claim(weighed, verdict, shown, self.parses)
        explanation = Explanation(
            shown.premise, weighed.claim.written, verdict, scores, Reasoner.EPR, links
        )
        is_unread = all(case.notes["retrieved"]) and not weighed.stated
        marks = () if verdict is Label.ENTAILMENT else marked_phrases(weighed)
        notes = [_NOT_JUDGED if is_unread else _NO_EVIDENCE] * is_unrelated
        notes += weighed.notes
        return ClaimResult(explanation, shown.evidence, marks, tuple(notes))

    def _by_arithmetic(self, claim: Claim, repair: Repair, scores: Scores) -> ClaimResult:
        repaired, statements = repair.weighed, [each.statement for each in repair.substitutions]
        shown = Shown(repaired.source, carrying_statements(repaired, statements))
        exact = [
            _exact(
                shown.phrase(each.statement, each.stated_start, each.stated_end),
                claim.phrase(each.start, each.end),
                each.relation,
                each.working,
            )
            for each in repair.substitutions
            if each.relation is not None
        ]
        exact.sort(key=lambda link: _STEP_ORDER.index(link.label))
        rest = link_claim(repaired, Label.ENTAILMENT, shown, self.parses)
        return self._proof(claim, shown, [*_unchanged(rest, exact), *exact], scores)

    def _by_proof(self, case: Case) -> ClaimResult | None:
        """The prover's record, with its offsets moved to the texts as they were written."""
        if not (stored := case.notes.get("proof")):
            return None
        proof, number = Explanation.from_dict(stored["explanation"]), stored["statement"]
        if decide(proof.scores, self.threshold) is not proof.label:
            return None
        shown = Shown(case.source, [number])
        steps = [
            replace(
                link,
                premise=(p := link.premise) and shown.phrase(number, p.start, p.end),
                hypothesis=(h := link.hypothesis) and case.claim.phrase(h.start, h.end),
            )
            for link in proof.links
        ]
        return self._proof(case.claim, shown, steps, proof.scores)

    def _proof(self, claim: Claim, shown: Shown, steps: list[Link], scores: Scores) -> ClaimResult:
        links, verdict = replayed(steps), decide(scores, self.threshold)
        if not self.as_proof:
            links = tuple(replace(k, step=None, decisive=k.label is verdict) for k in links)
        faults = [k.hypothesis for k in steps if k.hypothesis and k.label is not Label.ENTAILMENT]
        reasoner = Reasoner.NATLOG if self.as_proof else Reasoner.EPR
        return ClaimResult(
            Explanation(shown.premise, claim.written, verdict, scores, reasoner, links),
            shown.evidence,
            tuple(sorted(faults, key=lambda phrase: phrase.start)),
            tuple(link.step.working for link in steps if link.step and link.step.working),
        )


def _with_dispute(case: Case, result: ClaimResult) -> ClaimResult:
    """A claim about both or all of the sources fails where two of them disagree."""
    if not (dispute := case.notes.get("dispute")):
        return result
    sides = Shown(case.source, dispute).evidence
    note = _DISPUTED.format(*(each.passage for each in sides))
    if result.supported and _ON_ALL.match(case.claim.text):
        return _showing(_without_evidence(case.claim, note), sides)
    return _showing(replace(result, notes=(*result.notes, note)), sides)


def _showing(result: ClaimResult, more: Sequence[Evidence]) -> ClaimResult:
    """Add evidence to a result, at the end of its premise so that no link's offsets move."""
    evidence = tuple(dict.fromkeys([*result.evidence, *more]))
    premise = " ".join(each.text for each in evidence)
    return replace(
        result, evidence=evidence, explanation=replace(result.explanation, premise=premise)
    )


def _unread_in(case: Case, result: ClaimResult) -> str | None:
    """What could not be read in the claim's evidence, or in the name of its row or column."""
    passages = {passage.id: passage for passage in case.source.passages if passage.unread}
    touched = (
        place.what
        for each in result.evidence
        if (passage := passages.get(each.passage))
        for place in passage.unread
        for mark in [passage.text[place.start : place.end]]
        # A picture beside the evidence takes nothing from it.
        if each.text != mark or len(result.evidence) == 1
        if (place.start < each.end and each.start < place.end) or mark in (each.field or "")
    )
    return next(touched, None)


def _arithmetic_scores(weighed: Weighed, repair: Repair) -> Scores | None:
    """The claim's scores as arithmetic decides them, or None where it cannot."""
    verdict, sure = repair.verdict, repair.weighed.support
    if verdict is Label.ENTAILMENT:
        return repair.weighed.scores  # The repair implies the claim.
    if verdict is None or sure < _SURELY_ONE_THING:
        return None
    # Where the repair holds, arithmetic's verdict does. Elsewhere the head's stands.
    return {k: sure * (k is verdict) + (1 - sure) * weighed.scores[k] for k in LABELS}


def _unchanged(links: tuple[Link, ...], exact: list[Link]) -> list[Link]:
    """The repaired claim's links that hold no substitution, as steps."""
    changed = [link.hypothesis for link in exact if link.hypothesis]
    steps = []
    for link in links:
        phrase = link.hypothesis
        if phrase and all(phrase.end <= each.start or each.end <= phrase.start for each in changed):
            is_same = link.premise and link.premise.text.lower() == phrase.text.lower()
            steps.append(replace(link, step=_step(EQ if is_same else FWD)))
    return steps


def _exact(stated: Phrase, claimed: Phrase | None, relation: Relation, working: str) -> Link:
    scores = {label: float(label is VERDICT[relation]) for label in LABELS}
    return Link(stated, claimed, VERDICT[relation], scores, False, _step(relation, working))


def _step(relation: Relation, working: str | None = None) -> Step:
    return Step(relation, Polarity.UP, relation, EQ, working)
