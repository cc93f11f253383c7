"""`verify`: testing a verdict's cause by repairing the pair, and judging it again."""

from collections.abc import Sequence
from dataclasses import replace

from spacy.tokens import Doc

from ...doc.links import candidate_links, show_links
from ...doc.pair import explanation_of, store_explanation, stored_record, to_phrase
from ...doc.records.explanation import Explanation
from ...doc.records.overruling import moved
from ...doc.records.parts import Link, Mending, Reasoner
from ...logic.epr.repair import Mended, RepairJudge, fewest_swaps
from ...logic.labels import FAULTS, LABELS, Label
from ...models.heads.link_repairs import fault_of
from .grounds import with_grounds

_LEFT_OUT = {label: float(label is Label.ENTAILMENT) for label in LABELS}


def verify(docs: Sequence[Doc], judge: RepairJudge) -> None:
    """The verdicts stay. Repairs swap linked phrases, so a Doc without links is left as it is."""
    linked = [doc for doc in docs if stored_record(doc, "phrases")]
    found = [replace(explanation_of(doc), verified=True) for doc in linked]
    faults = {n: fault_of(linked[n], e.label) for n, e in enumerate(found) if e.label in FAULTS}
    repairs = dict(zip(faults, fewest_swaps(list(faults.values()), judge), strict=True))
    for number, (doc, explanation) in enumerate(zip(linked, found, strict=True)):
        if mended := repairs.get(number):
            explanation = replace(explanation, repair=Mending(mended.hypothesis, mended.label))
        if explanation.reasoner is Reasoner.EPR:
            explanation = with_grounds(
                doc, _citing(doc, explanation, mended) if mended else explanation
            )
            store_explanation(doc, "phrases", explanation)
        store_explanation(doc, "sides", explanation)


def _citing(doc: Doc, explanation: Explanation, mended: Mended) -> Explanation:
    """Make the repaired links the decisive ones, and leave no other link in conflict."""
    verdict, phrases = explanation.label, list(map(to_phrase, doc.spans["phrases"]))
    causes = {swap.link for swap in mended.swaps}
    replaced = {swap.link for swap in mended.swaps if swap.text}
    alone = {link.premise: link for link in explanation.links if link.hypothesis is None}
    links = []
    for number, (p, h, *_) in show_links(doc, candidate_links(doc), replaced).items():
        premise = None if p is None else phrases[p]
        if h is None:
            left_out = alone.get(premise) or Link(premise, None, Label.ENTAILMENT, _LEFT_OUT, False)
            links.append(replace(left_out, decisive=False))
            continue
        link = explanation.links[number]
        bystander = Label.NEUTRAL if link.label is Label.CONTRADICTION else link.label
        if mended.label is Label.ENTAILMENT:  # It follows with this phrase as it is.
            bystander = Label.ENTAILMENT
        label = verdict if number in causes else bystander
        scores = moved(link.scores, link.label, label)
        links.append(Link(premise, link.hypothesis, label, scores, number in causes))
    return replace(explanation, links=tuple(links))
