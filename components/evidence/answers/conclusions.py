"""From the pipeline's verdict and the rules' findings to a claim's result."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...logic.labels import LABELS, Label
from ...logic.natlog.relations import EQ, FWD, VERDICT, Polarity
from ...overruling import moved, replayed, withdraw
from ...records import Explanation, Link, Phrase, Reasoner, Scores, Step
from ...second_opinion import TwoOpinions
from ..report import ClaimResult
from .findings import Case, Exact, Range


class _Places:
    """Turns offsets in the source into phrases of the joined evidence."""

    def __init__(self, source: str, spans: Sequence[Range]) -> None:
        self.source = source
        self.evidence = tuple(_phrase(source, span) for span in spans)
        self.premise = " ".join(passage.text for passage in self.evidence)

    def phrase(self, span: Range) -> Phrase:
        offset = 0
        for passage in self.evidence:
            if span[0] < passage.end:
                start, end = span[0], min(span[1], passage.end)
                shift = offset - passage.start
                return Phrase(start + shift, end + shift, self.source[start:end], start, end)
            offset += len(passage.text) + 1
        raise AssertionError("a phrase lies outside the evidence")


def conclude(
    source: str, case: Case, judged: TwoOpinions | None, *, as_proof: bool = True
) -> ClaimResult:
    """`judged` is the pipeline's verdict on the case's readings, where it was asked for one."""
    places = _Places(source, case.evidence.spans if case.evidence else ())
    notes = list(case.evidence.notes if case.evidence else ["Nothing in the source is about this."])
    if judged is not None:
        explanation = _weigh(_relocated(judged, case, places), case, _is_supported(judged))
    else:
        label = Label.ENTAILMENT if case.exact else Label.NEUTRAL
        phrases = [] if case.exact else case.phrases
        links = tuple(
            Link(None, _phrase(case.claim, p), label, _certain(label), True) for p in phrases
        )
        explanation = Explanation(
            places.premise, case.claim, label, _certain(label), Reasoner.EPR, links
        )
    exact = case.exact if explanation.label is Label.ENTAILMENT else []
    # A proof has weighed the negation already: "not open on Sundays" does not deny "open".
    undecided = judged and judged.reasoner is Reasoner.EPR and not _is_supported(judged)
    if case.denial and undecided and explanation.label is Label.NEUTRAL:
        exact = [case.denial]
    if exact:
        explanation = _proof(explanation, exact, places)
        notes += [step.working for step in exact]
        if not as_proof:
            explanation = _without_steps(explanation)
    unsupported: list[Range] = []
    if explanation.label is Label.NEUTRAL:
        notes += [doubt.note for doubt in case.doubts if doubt.note]
        unsupported = [*case.missing, *(doubt.claim for doubt in case.doubts)] or [
            (link.hypothesis.start, link.hypothesis.end)
            for link in explanation.links
            if link.hypothesis and link.label is Label.NEUTRAL
        ]
    words = tuple(_phrase(case.claim, span) for span in _merged(unsupported))
    return ClaimResult(explanation, places.evidence, words, tuple(notes))


def _phrase(text: str, span: Range) -> Phrase:
    return Phrase(*span, text[span[0] : span[1]])


def _certain(label: Label) -> Scores:
    return {other: float(other is label) for other in LABELS}


def _merged(spans: Iterable[Range]) -> list[Range]:
    merged: list[Range] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1] + 1:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged


def _overlaps(phrase: Phrase | None, spans: Iterable[Range]) -> bool:
    return phrase is not None and any(s < phrase.end and phrase.start < e for s, e in spans)


def _relocated(judged: Explanation, case: Case, places: _Places) -> Explanation:
    """The same verdict, with its phrases in the user's own words."""
    assert case.evidence is not None
    stated, claimed = case.evidence.reading, case.hypothesis
    links = tuple(
        replace(
            link,
            premise=(p := link.premise) and places.phrase(stated.origin(p.start, p.end)),
            hypothesis=(h := link.hypothesis)
            and _phrase(case.claim, claimed.origin(h.start, h.end)),
        )
        for link in judged.links
    )
    verdict = judged.label, judged.scores, judged.reasoner
    return Explanation(places.premise, case.claim, *verdict, links)


def _is_supported(judged: TwoOpinions) -> bool:
    """Links alone can miss who does what, so without a proof the encoder must agree with them."""
    whole_pair = max(LABELS, key=judged.encoder_scores.__getitem__)
    agreed = judged.reasoner is Reasoner.NATLOG or whole_pair is Label.ENTAILMENT
    return agreed and judged.label is Label.ENTAILMENT


def _weigh(explanation: Explanation, case: Case, supported: bool) -> Explanation:
    # What contradicts a claim read with the source's name or figure need not contradict the claim.
    as_written = all(step.relation is EQ for step in case.exact)
    if explanation.label is Label.CONTRADICTION and case.may_conflict and as_written:
        return explanation
    if supported and not case.doubts:
        return explanation
    doubted = [doubt.claim for doubt in case.doubts] or case.missing
    return withdraw(explanation, lambda link: _overlaps(link.hypothesis, doubted))


def _proof(supported: Explanation, exact: Sequence[Exact], places: _Places) -> Explanation:
    """The model's links as steps, then the exact ones: those that agree, and the worst other."""
    order = (Label.ENTAILMENT, Label.CONTRADICTION, Label.NEUTRAL)
    ranked = sorted(exact, key=lambda step: order.index(VERDICT[step.projected]))
    agreeing = sum(VERDICT[step.projected] is Label.ENTAILMENT for step in ranked)
    claimed = [step.claim for step in exact]
    links = [_as_step(link) for link in supported.links if not _overlaps(link.hypothesis, claimed)]
    for step in ranked[: agreeing + 1]:
        label = VERDICT[step.projected]
        phrases = places.phrase(step.source), _phrase(supported.hypothesis, step.claim)
        shown = Step(step.relation, step.polarity, step.projected, EQ, step.working)
        links.append(Link(*phrases, label, _certain(label), False, shown))
    scores = moved(supported.scores, supported.label, label)
    return replace(
        supported, label=label, scores=scores, reasoner=Reasoner.NATLOG, links=replayed(links)
    )


def _as_step(link: Link) -> Link:
    """A link of a supported claim holds in the sentence as it stands."""
    if link.step and link.label is Label.ENTAILMENT:
        return link
    same = (
        link.premise
        and link.hypothesis
        and link.premise.text.lower() == link.hypothesis.text.lower()
    )
    relation = EQ if same else FWD
    scores = moved(link.scores, link.label, Label.ENTAILMENT)
    return replace(
        link, label=Label.ENTAILMENT, scores=scores, step=Step(relation, Polarity.UP, relation, EQ)
    )


def _without_steps(proof: Explanation) -> Explanation:
    links = (replace(link, step=None, decisive=link.label is proof.label) for link in proof.links)
    return replace(proof, reasoner=Reasoner.EPR, links=tuple(links))
