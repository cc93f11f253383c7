"""Whether the links that are shown are the reason for the verdict."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from ..doc.records.explanation import Explanation
from ..doc.records.parts import Phrase, Reasoner
from ..logic.epr.decoding import likeliest_labels
from ..logic.epr.repair import Swap, swapped
from ..logic.labels import Label, implied_label
from ..logic.natlog.relations import VERDICT, compose

Judge = Callable[[list[tuple[str, str]]], Iterable[Explanation]]


def links_imply_verdict(explanation: Explanation) -> bool:
    links = explanation.links
    if explanation.reasoner is Reasoner.EPR:
        return implied_label(link.label for link in links) is explanation.label
    states = compose([link.step.projected for link in links if link.step])
    return (VERDICT[states[-1]] if states else Label.ENTAILMENT) is explanation.label


def likeliest_links_imply_verdict(explanation: Explanation) -> bool:
    """Whether an EPR verdict follows from each link's likeliest label, before decoding."""
    aligned = [bool(link.premise and link.hypothesis) for link in explanation.links]
    labels = likeliest_labels([link.scores for link in explanation.links], aligned)
    return implied_label(labels) is explanation.label


def repaired(explanation: Explanation, *, decisive: bool) -> str:
    """The hypothesis, with its decisive phrases, or its others, replaced by their partners."""
    cited = _cited(explanation)
    swaps = {
        link.hypothesis: Swap(0, link.hypothesis.start, link.hypothesis.end, link.premise.text)
        for link in reversed(explanation.links)  # so that the closest partner stays
        if link.premise and link.hypothesis
        if link.decisive is decisive is (link.hypothesis in cited)
    }
    return swapped(explanation.hypothesis, swaps.values())


def words_cited(explanation: Explanation) -> float:
    """The share of the hypothesis's words that are in a decisive phrase."""
    cited = sum(len(phrase.text.split()) for phrase in _cited(explanation))
    return cited / len(explanation.hypothesis.split())


def _cited(explanation: Explanation) -> set[Phrase]:
    return {link.hypothesis for link in explanation.links if link.decisive and link.hypothesis}


def repair_rates(explanations: Sequence[Explanation], judge: Judge) -> dict[str, float | None]:
    """How often a repair lifts a contradiction.

    Decisive links are scored on every contradiction. The others are scored only where repairing
    them changes the hypothesis, since an unchanged pair could not be lifted.
    """
    contradictions = [each for each in explanations if each.label is Label.CONTRADICTION]
    decisive = [(each.premise, repaired(each, decisive=True)) for each in contradictions]
    others = [
        (each.premise, hypothesis)
        for each in contradictions
        if (hypothesis := repaired(each, decisive=False)).lower() != each.hypothesis.lower()
    ]

    def lifted(pairs: list[tuple[str, str]]) -> float | None:
        return fmean(e.label is not Label.CONTRADICTION for e in judge(pairs)) if pairs else None

    return {
        "contradictions": len(contradictions),
        "decisive": lifted(decisive),
        "others": lifted(others),
        "words_cited": fmean(map(words_cited, contradictions)) if contradictions else None,
    }
