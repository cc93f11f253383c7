"""Verdicts against gold labels, for pairs and for claims, with their intervals."""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import binomtest, bootstrap
from sklearn.metrics import (
    balanced_accuracy_score,
    confusion_matrix,
    precision_recall_fscore_support,
    roc_auc_score,
)

from ..logic.labels import Gold, Label

_THREE_WAY = tuple(Gold(label.value) for label in Label)
_TWO_WAY = (Gold.ENTAILMENT, Gold.NOT_ENTAILMENT)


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
        gold, verdicts = (
            [(label.two_way if two_way else label).value for label in column]
            for column in zip(*self._counts, strict=True)
        )
        options = {"labels": list(map(str, labels)), "sample_weight": [*self._counts.values()]}
        matrix = confusion_matrix(gold, verdicts, **options).astype(int)
        *shares, _ = precision_recall_fscore_support(
            gold, verdicts, zero_division=np.nan, **options
        )
        correct = int(matrix.trace())
        return {
            "pairs": len(self),
            "two_way": two_way,
            "accuracy": correct / len(self),
            "interval": tuple(
                map(float, binomtest(correct, len(self)).proportion_ci(0.95, "wilson"))
            ),
            "labels": {
                label: {
                    name: None if np.isnan(values[row]) else float(values[row])
                    for name, values in zip(("precision", "recall", "f1"), shares, strict=True)
                }
                | {"pairs": int(matrix[row].sum())}
                for row, label in enumerate(labels)
            },
            "confusion": {
                label: dict(zip(labels, row, strict=True))
                for label, row in zip(labels, matrix.tolist(), strict=True)
            },
        }


def bootstrap_interval(
    n_items: int, statistic: Callable[[NDArray[np.int64]], ArrayLike], resamples: int = 1000
) -> list[Any]:
    """The 95% percentile interval, as [low, high], of `statistic(indices of a resample)`.

    A statistic that returns several scores gets a list of intervals.
    """
    items = np.arange(n_items).repeat(2 if n_items == 1 else 1)  # scipy takes no sample of one.
    found = bootstrap((items,), statistic, n_resamples=resamples, method="percentile", rng=0)
    return list(np.array(found.confidence_interval).T.round(2).tolist())


THRESHOLDS = tuple(step / 10 for step in range(1, 10))
_BINS = 10


def support_scores(
    supported: Sequence[bool], passed: Sequence[bool], scores: Sequence[float]
) -> dict[str, Any]:
    """Accuracy, AUC and calibration for claims. None where a needed kind of claim is absent.

    `calibration_error` is the mean gap between a score and the share of such claims that are
    supported, over ten bins.
    """
    gold, verdicts, shares = np.array(supported, bool), np.array(passed, bool), np.array(scores)
    true, false = int(gold.sum()), int((~gold).sum())
    each = {
        "count": len(gold),
        "supported": true,
        "true_passed": float(verdicts[gold].mean()) if true else None,
        "false_caught": float(1 - verdicts[~gold].mean()) if false else None,
    }
    if not (true and false):
        return each | dict.fromkeys(("balanced_accuracy", "auc", "calibration_error"))
    weights = np.where(gold, 0.5 / true, 0.5 / false)
    bins = np.minimum((shares * _BINS).astype(int), _BINS - 1)
    return each | {
        "balanced_accuracy": float(balanced_accuracy_score(gold, verdicts)),
        "auc": float(roc_auc_score(gold, shares)),
        "calibration_error": float(np.abs(np.bincount(bins, weights * (shares - gold))).sum()),
    }


def marking_scores(claims: Sequence[tuple[Sequence[bool], Sequence[bool]]]) -> dict[str, float]:
    """F1 of our marked words against people's, over all words and as a mean by claim.

    Each claim is given as (people's marks, ours).
    """
    shared = [2 * sum(map(all, zip(*claim, strict=True))) for claim in claims]
    marked = [sum(theirs) + sum(ours) for theirs, ours in claims]
    return {
        "count": len(claims),
        "f1": sum(shared) / max(sum(marked), 1),
        "mean_f1": fmean(both / max(all_, 1) for both, all_ in zip(shared, marked, strict=True)),
    }
