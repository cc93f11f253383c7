"""Scores for proofs: accuracy by group, and the paper's explanation metrics (section 5.4)."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from ..doc.records.explanation import Explanation
from ..doc.records.parts import Phrase, Reasoner
from ..logic.labels import Gold
from ..logic.natlog.relations import EQ, FWD, Relation

Words = frozenset[int]  # positions in sentence.split()

FUNCTION_WORDS = frozenset(
    """a an the is are was were be been being am do does did has have had of to in on at by for with
    from as and or that this these those there it its his her their""".split()
)


class SwitchPoint(NamedTuple):
    """Where a gold proof takes a step, and its state afterwards."""

    premise: Words
    hypothesis: Words
    state: Relation


class ProofItem(NamedTuple):
    """A gold pair for scoring proofs. `highlights` has each annotator's hypothesis words."""

    premise: str
    hypothesis: str
    gold: Gold
    groups: tuple[str, ...] = ()
    switches: tuple[SwitchPoint, ...] = ()
    highlights: tuple[Words, ...] = ()


def score_verdicts(
    items: Sequence[ProofItem], explanations: Sequence[Explanation]
) -> dict[str, Any]:
    """Accuracy, and how often a proof decided: over all pairs, and for each of their groups."""
    groups: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    for item, explanation in zip(items, explanations, strict=True):
        outcome = explanation.label in item.gold.verdicts, explanation.reasoner is Reasoner.NATLOG
        for group in ("all", *item.groups):
            groups[group].append(outcome)
    return {
        group: {
            "pairs": len(outcomes),
            "accuracy": fmean(right for right, _ in outcomes),
            "decided_by_proof": fmean(proved for _, proved in outcomes),
            "accuracy_of_proofs": _mean(right for right, proved in outcomes if proved),
        }
        for group, outcomes in sorted(groups.items())
    }


def state_accuracy(items: Sequence[ProofItem], proofs: Sequence[Explanation]) -> float | None:
    """The share of gold switch points whose state an overlapping step has. Eq counts as fwd."""
    return _mean(
        any(
            link.step is not None
            and _merged(link.step.state) is _merged(switch.state)
            and bool(
                _words(link.hypothesis, item.hypothesis) & switch.hypothesis
                or _words(link.premise, item.premise) & switch.premise
            )
            for link in proof.links
        )
        for item, proof in zip(items, proofs, strict=True)
        for switch in item.switches
    )


def score_rationales(
    items: Sequence[ProofItem], proofs: Sequence[Explanation], *, filtered: bool
) -> dict[str, float | None]:
    """Decisive steps against the words that any annotator highlighted in the hypothesis.

    `filtered` is the authors' way: function words and the premise's words leave the prediction.
    """
    overlaps, found, recalled = [], [], []
    for item, proof in zip(items, proofs, strict=True):
        gold = frozenset[int]().union(*item.highlights)
        phrases = [
            _words(link.hypothesis, item.hypothesis) for link in proof.links if link.decisive
        ]
        if filtered:
            phrases = [phrase & _informative(item) for phrase in phrases]
        phrases = [phrase for phrase in phrases if phrase]
        overlaps.append(_iou(frozenset[int]().union(*phrases), gold))
        gold_phrases = _runs(gold)
        found += [any(_iou(own, other) >= 0.5 for other in gold_phrases) for own in phrases]
        recalled += [any(_iou(own, other) >= 0.5 for own in phrases) for other in gold_phrases]
    precision, recall = _mean(found) or 0.0, _mean(recalled) or 0.0
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    return {"iou": _mean(overlaps), "precision": precision, "recall": recall, "f1": f1}


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None


def _merged(state: Relation) -> Relation:
    return FWD if state is EQ else state


def _words(phrase: Phrase | None, sentence: str) -> Words:
    if phrase is None:
        return frozenset()
    words = enumerate(re.finditer(r"\S+", sentence))
    return frozenset(
        n for n, word in words if word.start() < phrase.end and phrase.start < word.end()
    )


def _informative(item: ProofItem) -> Words:
    premise, hypothesis = (
        [re.sub(r"^\W+|\W+$", "", word) for word in side.lower().split()]
        for side in (item.premise, item.hypothesis)
    )
    return frozenset(
        n for n, word in enumerate(hypothesis) if word not in premise and word not in FUNCTION_WORDS
    )


def _iou(first: Words, second: Words) -> float:
    return len(first & second) / len(first | second) if first or second else 1.0


def _runs(words: Words) -> list[Words]:
    """Group neighbouring words into phrases."""
    runs: list[set[int]] = []
    for word in sorted(words):
        if word - 1 not in words:
            runs.append(set())
        runs[-1].add(word)
    return [frozenset(run) for run in runs]


SURE = 0.95


class Ruling(NamedTuple):
    """One pair that has a proof. `score` is that of the proof's verdict."""

    decides: bool
    score: float
    proof_is_right: bool
    phrases_are_right: bool


def gate_scores(rulings: Sequence[Ruling]) -> dict[str, float | None]:
    deciding = [ruling for ruling in rulings if ruling.decides]
    sure = [ruling for ruling in deciding if ruling.score >= SURE]
    return {
        "proofs": len(rulings),
        "proofs_right": _mean([ruling.proof_is_right for ruling in rulings]),
        "phrases_right": _mean([ruling.phrases_are_right for ruling in rulings]),
        "deciding": len(deciding),
        "deciding_right": _mean([ruling.proof_is_right for ruling in deciding]),
        "phrases_right_there": _mean([ruling.phrases_are_right for ruling in deciding]),
        "mean_score": _mean([ruling.score for ruling in deciding]),
        "sure": len(sure),
        "sure_right": _mean([ruling.proof_is_right for ruling in sure]),
    }
