"""The thesis's Tables 4.3 and 4.6: what the annotators labelled, and the bounds on each F-score."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from .phrase_scores import F_SCORES, Category, WordLabels, agreement, phrase_scores, words_of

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
