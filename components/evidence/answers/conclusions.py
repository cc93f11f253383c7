"""A claim's result: by its links, or by arithmetic where a repair shows that it may decide."""

from dataclasses import dataclass, replace

from ...english.quantities import settle_comparison
from ...logic.epr.odds import decide
from ...logic.labels import LABELS, Label
from ...logic.natlog.relations import EQ, FWD, VERDICT, Polarity, Relation
from ...overruling import replayed
from ...records import Explanation, Link, Phrase, Reasoner, Scores, Step
from ..documents.source import Source
from ..report import ClaimResult
from .linking import Shown, carrying_passages, claim_phrase, link_claim, marked_phrases
from .parses import Parses
from .repairs import Repair
from .weighing import Weighed

# How likely a repair must be to be supported, before arithmetic decides or it is offered.
_SURELY_ONE_THING = 0.8
_GOOD_CORRECTION = 0.6
_NOT_JUDGED = "Not judged: this claim and its evidence are too long for the model."
_NO_EVIDENCE = "Nothing in the source is about this."
# A proof stops at a step that does not agree, so that one goes last.
_STEP_ORDER = (Label.ENTAILMENT, Label.CONTRADICTION, Label.NEUTRAL)


@dataclass(frozen=True)
class Concluder:
    """Without `as_proof`, what arithmetic decides is shown as plain links."""

    source: Source
    parses: Parses
    threshold: float | None
    as_proof: bool

    def conclude(self, weighed: Weighed, tried: list[tuple[Repair, Weighed]]) -> ClaimResult:
        """`tried` has the claim's repairs, each with what the head says of it."""
        if compared := self._by_comparison(weighed):
            return compared
        good = [each for each in tried if each[1].support >= _GOOD_CORRECTION]
        if not good:
            return self._by_links(weighed, weighed.scores)
        # A repair that only respells figures leaves nothing to correct.
        repair, repaired = max(
            good, key=lambda each: (each[0].verdict is Label.ENTAILMENT, each[1].support)
        )
        result = self._by_arithmetic(weighed, repair, repaired) or self._by_links(
            weighed, weighed.scores
        )
        wrong = Repair(tuple(each for each in repair.substitutions if not each.agrees))
        if result.supported or not wrong.substitutions:
            return result
        return replace(result, correction=wrong.applied_to(weighed.claim))

    def _by_links(self, weighed: Weighed, scores: dict[Label, float]) -> ClaimResult:
        verdict = decide(scores, self.threshold) if weighed.stated else Label.NEUTRAL
        is_unrelated = verdict is Label.NEUTRAL and not weighed.shares_words
        shown = Shown(self.source, [] if is_unrelated else carrying_passages(self.source, weighed))
        links = link_claim(weighed, verdict, shown, self.parses)
        explanation = Explanation(
            shown.premise, weighed.claim, verdict, scores, Reasoner.EPR, links
        )
        marks = () if verdict is Label.ENTAILMENT else marked_phrases(weighed)
        notes = [_NO_EVIDENCE if weighed.stated else _NOT_JUDGED] * is_unrelated
        return ClaimResult(explanation, shown.evidence, marks, tuple(notes))

    def _by_arithmetic(
        self, weighed: Weighed, repair: Repair, repaired: Weighed
    ) -> ClaimResult | None:
        verdict, sure = repair.verdict, repaired.support
        if verdict is Label.ENTAILMENT:
            scores = repaired.scores  # The repair implies the claim.
        elif verdict is not None and sure >= _SURELY_ONE_THING:
            # Where the repair holds, arithmetic's verdict does. Elsewhere the head's stands.
            scores = {k: sure * (k is verdict) + (1 - sure) * weighed.scores[k] for k in LABELS}
        else:
            return None
        if decide(scores, self.threshold) is not verdict:
            return self._by_links(weighed, scores)
        passages = [each.passage for each in repair.substitutions]
        shown = Shown(self.source, carrying_passages(self.source, repaired, passages))
        exact = [
            _exact(
                shown.phrase(each.passage, each.stated.start, each.stated.stop),
                claim_phrase(weighed.claim, each.claimed.start, each.claimed.stop),
                each.relation,
                each.working,
            )
            for each in repair.substitutions
            if each.relation is not None
        ]
        exact.sort(key=lambda link: _STEP_ORDER.index(link.label))
        rest = link_claim(repaired, Label.ENTAILMENT, shown, self.parses)
        steps = [*_unchanged(rest, repair, weighed.claim), *exact]
        return self._proof(weighed.claim, shown, steps, scores, verdict)

    def _by_comparison(self, weighed: Weighed) -> ClaimResult | None:
        """A claim that says only that one stated figure is above or below another."""
        claim = self.parses.of(weighed.claim)[:]
        for number in [] if weighed.is_copied else carrying_passages(self.source, weighed)[:1]:
            text = self.source.passages[number].text
            if settled := settle_comparison(self.parses.of(text)[:], claim):
                shown = Shown(self.source, [number])
                whole = claim_phrase(weighed.claim, 0, len(weighed.claim))
                step = _exact(shown.phrase(number, 0, len(text)), whole, *settled)
                return self._proof(weighed.claim, shown, [step], step.scores, step.label)
        return None

    def _proof(
        self, claim: str, shown: Shown, steps: list[Link], scores: Scores, verdict: Label
    ) -> ClaimResult:
        links = replayed(steps)
        if not self.as_proof:
            links = tuple(replace(k, step=None, decisive=k.label is verdict) for k in links)
        faults = [k.hypothesis for k in steps if k.hypothesis and k.label is not Label.ENTAILMENT]
        reasoner = Reasoner.NATLOG if self.as_proof else Reasoner.EPR
        return ClaimResult(
            Explanation(shown.premise, claim, verdict, scores, reasoner, links),
            shown.evidence,
            tuple(sorted(faults, key=lambda phrase: phrase.start)),
            tuple(link.step.working for link in steps if link.step and link.step.working),
        )


def _unchanged(links: tuple[Link, ...], repair: Repair, claim: str) -> list[Link]:
    """The repaired claim's links that hold no substitution, as steps in the claim as written."""
    steps = []
    for link in links:
        if phrase := link.hypothesis and _as_written(link.hypothesis, repair, claim):
            is_same = link.premise and link.premise.text.lower() == phrase.text.lower()
            steps.append(replace(link, hypothesis=phrase, step=_step(EQ if is_same else FWD)))
    return steps


def _as_written(phrase: Phrase, repair: Repair, claim: str) -> Phrase | None:
    start, end = phrase.start, phrase.end
    for each in repair.substitutions:
        if end <= each.claimed.start:
            break
        if start < each.claimed.start + len(each.text):
            return None
        growth = len(each.text) - len(each.claimed)
        start, end = start - growth, end - growth
    return claim_phrase(claim, start, end)


def _exact(stated: Phrase, claimed: Phrase, relation: Relation, working: str) -> Link:
    scores = {label: float(label is VERDICT[relation]) for label in LABELS}
    return Link(stated, claimed, VERDICT[relation], scores, False, _step(relation, working))


def _step(relation: Relation, working: str | None = None) -> Step:
    return Step(relation, Polarity.UP, relation, EQ, working)
