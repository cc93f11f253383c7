"""Verdicts against gold labels: accuracy, per-label scores, confusions and intervals."""

from collections import Counter
from collections.abc import Callable
from math import sqrt
from statistics import NormalDist
from typing import Any

import numpy
from numpy.typing import ArrayLike, NDArray

from ..logic.labels import Gold, Label

_Z = NormalDist().inv_cdf(0.975)
_THREE_WAY = tuple(Gold(label.value) for label in Label)
_TWO_WAY = (Gold.ENTAILMENT, Gold.NOT_ENTAILMENT)


def wilson_interval(correct: int, total: int) -> tuple[float, float]:
    """The 95% interval of a proportion. Unlike the normal one, it holds near 0 and 1."""
    centre = correct + _Z**2 / 2
    margin = _Z * sqrt(correct * (total - correct) / total + _Z**2 / 4)
    scale = total + _Z**2
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)


class Confusions:
    """How often each gold label got each verdict."""

    def __init__(self) -> None:
        self._counts = Counter[tuple[Gold, Gold]]()

    def add(self, gold: Gold, verdict: Label) -> None:
        self._counts[gold, Gold(verdict.value)] += 1

    def __len__(self) -> int:
        return self._counts.total()

    @property
    def gold_labels(self) -> set[Gold]:
        return {gold for gold, _ in self._counts}

    def scores(self, *, two_way: bool = False) -> dict[str, Any]:
        """Proportions from 0 to 1, and None where there is nothing to divide by.

        Any gold label of not_entailment makes the scoring two-way.
        """
        two_way = two_way or Gold.NOT_ENTAILMENT in self.gold_labels
        labels = _TWO_WAY if two_way else _THREE_WAY
        matrix = {gold: dict.fromkeys(labels, 0) for gold in labels}
        for (gold, verdict), count in self._counts.items():
            if two_way:
                gold, verdict = gold.two_way, verdict.two_way
            matrix[gold][verdict] += count
        correct = sum(matrix[label][label] for label in labels)
        return {
            "pairs": len(self),
            "two_way": two_way,
            "accuracy": correct / len(self),
            "interval": wilson_interval(correct, len(self)),
            "labels": {label: _label_scores(matrix, label) for label in labels},
            "confusion": matrix,
        }


def _label_scores(matrix: dict[Gold, dict[Gold, int]], label: Gold) -> dict[str, float | None]:
    hits, wanted = matrix[label][label], sum(matrix[label].values())
    guessed = sum(verdicts[label] for verdicts in matrix.values())
    return {
        "precision": hits / guessed if guessed else None,
        "recall": hits / wanted if wanted else None,
        "f1": 2 * hits / (guessed + wanted) if guessed + wanted else None,
        "pairs": wanted,
    }


def bootstrap_interval(
    n_items: int, statistic: Callable[[NDArray[numpy.int64]], ArrayLike], resamples: int = 1000
) -> list[Any]:
    """The 95% percentile interval, as [low, high], of `statistic(indices of a resample)`.

    A statistic that returns several scores gets a list of intervals.
    """
    generator = numpy.random.default_rng(0)
    values = [statistic(generator.integers(n_items, size=n_items)) for _ in range(resamples)]
    return list(numpy.percentile(numpy.array(values), [2.5, 97.5], axis=0).T.round(2).tolist())
