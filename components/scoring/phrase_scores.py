"""The thesis's five phrase F-scores (section 4.2.2), micro-averaged over word positions."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import permutations
from math import prod, sqrt
from statistics import fmean

from ..doc.records.explanation import Explanation
from ..doc.records.parts import Phrase
from ..logic.labels import Label

_WORD = re.compile(r"\b\S+\b")


class Category(StrEnum):
    """A phrase's label and side, as the authors' annotation files name them."""

    EP = "EP"
    EH = "EH"
    CP = "CP"
    CH = "CH"
    NP = "NP"
    NH = "NH"
    UP = "UP"
    UH = "UH"


# The positions, among its own side's words, of the words in each category.
WordLabels = Mapping[Category, frozenset[int]]

F_SCORES: Mapping[str, tuple[Category, ...]] = {
    "E": (Category.EP, Category.EH),
    "C": (Category.CP, Category.CH),
    "N": (Category.NP, Category.NH),
    "UP": (Category.UP,),
    "UH": (Category.UH,),
}
# The thesis's section 4.7.1 leaves neutral out for MNLI.
MNLI_F_SCORES = ("E", "C", "UP", "UH")


class PlacedLabels(dict[Category, frozenset[int]]):
    """Labels of phrases with offsets. `exact` has only the occurrences that were marked."""

    exact: WordLabels


def category_of(label: Label | None, on_premise: bool) -> Category:
    """The category for a label and a side. An unaligned phrase has the label None."""
    return Category((label[0].upper() if label else "U") + ("P" if on_premise else "H"))


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def word_labels(
    premise: str, hypothesis: str, phrases: Iterable[tuple[Category, str]]
) -> WordLabels:
    """As the authors' scorer does, mark every occurrence of each phrase's words."""
    sentences = {"P": words_of(premise), "H": words_of(hypothesis)}
    marked: dict[Category, set[int]] = {category: set() for category in Category}
    for category, text in phrases:
        sentence, phrase = sentences[category[1]], words_of(text)
        for start in range(len(sentence)):
            if sentence[start : start + len(phrase)] == phrase:
                marked[category].update(range(start, start + len(phrase)))
    return {category: frozenset(positions) for category, positions in marked.items()}


def placed_labels(
    premise: str, hypothesis: str, phrases: Sequence[tuple[Category, Phrase]]
) -> PlacedLabels:
    labels = PlacedLabels(word_labels(premise, hypothesis, ((c, p.text) for c, p in phrases)))
    words = {"P": list(_WORD.finditer(premise)), "H": list(_WORD.finditer(hypothesis))}
    labels.exact = {
        category: frozenset(
            position
            for own, phrase in phrases
            if own is category
            for position, word in enumerate(words[category[1]])
            if word.start() < phrase.end and phrase.start < word.end()
        )
        for category in Category
    }
    return labels


def predicted_word_labels(explanation: Explanation) -> WordLabels:
    phrases = [
        (category_of(link.label if link.premise and link.hypothesis else None, on_premise), p)
        for link in explanation.links
        for p, on_premise in ((link.premise, True), (link.hypothesis, False))
        if p
    ]
    return placed_labels(explanation.premise, explanation.hypothesis, phrases)


def f_scores(predicted: Sequence[WordLabels], gold: Sequence[WordLabels]) -> dict[str, float]:
    """The five F-scores against one annotator, from 0 to 1. Offsets count where both have them."""
    hits, guessed, wanted = Counter[Category](), Counter[Category](), Counter[Category]()
    for ours, theirs in zip(predicted, gold, strict=True):
        if isinstance(ours, PlacedLabels) and isinstance(theirs, PlacedLabels):
            ours, theirs = ours.exact, theirs.exact
        for category in Category:
            hits[category] += len(ours[category] & theirs[category])
            guessed[category] += len(ours[category])
            wanted[category] += len(theirs[category])

    def ratio(totals: Counter[Category], categories: tuple[Category, ...]) -> float:
        product = prod(hits[category] / max(totals[category], 1) for category in categories)
        return sqrt(product) if len(categories) == 2 else product

    scores = {}
    for name, categories in F_SCORES.items():
        precision, recall = ratio(guessed, categories), ratio(wanted, categories)
        scores[name] = 2 * precision * recall / (precision + recall) if precision else 0.0
    return scores


def average(
    each: Sequence[Mapping[str, float]], names: Sequence[str] = tuple(F_SCORES)
) -> dict[str, float]:
    """The mean of each F-score over annotators, with their arithmetic and geometric means.

    A score that none of them has is left out.
    """
    found = {name: [scores[name] for scores in each if name in scores] for name in names}
    means = {name: fmean(values) for name, values in found.items() if values}
    if not means:
        return {}
    return means | {"AM": fmean(means.values()), "GM": prod(means.values()) ** (1 / len(means))}


def phrase_scores(
    predicted: Mapping[tuple[str, str], WordLabels],
    annotators: Iterable[Mapping[tuple[str, str], WordLabels]],
    names: Sequence[str] = tuple(F_SCORES),
) -> dict[str, float]:
    """The F-scores averaged over annotators, each on the pairs that it shares with `predicted`.

    Keys are (premise, hypothesis).
    """
    return average([_on_shared_pairs(predicted, gold) for gold in annotators], names)


def agreement(
    annotators: Sequence[Mapping[tuple[str, str], WordLabels]],
) -> dict[str, float] | None:
    """The mean F-scores of each annotator against each other. None if no two share a pair."""
    each = [_on_shared_pairs(a, b) for a, b in permutations(annotators, 2) if a.keys() & b.keys()]
    return average(each) if each else None


def _on_shared_pairs(
    predicted: Mapping[tuple[str, str], WordLabels], gold: Mapping[tuple[str, str], WordLabels]
) -> dict[str, float]:
    """The F-scores on shared pairs. A label that neither uses is left out, and not scored as 0."""
    shared = predicted.keys() & gold.keys()
    ours, theirs = ([labels[pair] for pair in shared] for labels in (predicted, gold))
    used = [{c for labels in side for c in Category if labels[c]} for side in (ours, theirs)]
    return {
        name: score
        for name, score in f_scores(ours, theirs).items()
        if any(categories.issuperset(F_SCORES[name]) for categories in used)
    }


Annotations = Mapping[tuple[str, str], WordLabels]


def annotation_statistics(annotators: Sequence[Annotations]) -> dict[str, dict[str, float]]:
    """Each statistic by label, averaged over annotators. All but the counts are percentages."""
    pairs, existence, words = {}, {}, {}
    for name, categories in F_SCORES.items():
        # A label on both sides counts the mean of its words in the two.
        counts = [
            [fmean(len(labels[category]) for category in categories) for labels in each.values()]
            for each in annotators
        ]
        pairs[name] = fmean(sum(map(bool, each)) for each in counts)
        existence[name] = 100 * fmean(fmean(map(bool, each)) for each in counts)
        words[name] = fmean(map(sum, counts))
    everything = {pair: _every_label_on_every_word(*pair) for each in annotators for pair in each}
    statistics = {
        "pairs": pairs,
        "existence": existence,
        "words": words,
        "share": {name: 100 * count / sum(words.values()) for name, count in words.items()},
        "lower_bound": _percentages(phrase_scores(everything, annotators)),
        "human": _percentages(agreement(annotators) or {}),
    }
    return {
        statistic: {name: round(value, 2) for name, value in values.items()}
        for statistic, values in statistics.items()
    }


def _every_label_on_every_word(premise: str, hypothesis: str) -> WordLabels:
    lengths = {"P": len(words_of(premise)), "H": len(words_of(hypothesis))}
    return {category: frozenset(range(lengths[category[1]])) for category in Category}


def _percentages(scores: Mapping[str, float]) -> dict[str, float]:
    return {name: 100 * scores[name] for name in F_SCORES if name in scores}
