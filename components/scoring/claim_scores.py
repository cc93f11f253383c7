"""Scores for checked claims. Supported and unsupported ones weigh alike, whatever their numbers."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

THRESHOLDS = tuple(step / 10 for step in range(1, 10))
_BINS = 10


def support_scores(
    supported: Sequence[bool], passed: Sequence[bool], scores: Sequence[float]
) -> dict[str, Any]:
    """A measure is None if it needs a kind of claim that is not there.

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
    """From each claim's (people's marks, ours): F1 over all words, and its mean by claim."""
    shared = [2 * sum(map(all, zip(*claim, strict=True))) for claim in claims]
    marked = [sum(theirs) + sum(ours) for theirs, ours in claims]
    return {
        "count": len(claims),
        "f1": sum(shared) / max(sum(marked), 1),
        "mean_f1": fmean(both / max(all_, 1) for both, all_ in zip(shared, marked, strict=True)),
    }
