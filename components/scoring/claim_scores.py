"""Scores for checked claims. Supported and unsupported ones weigh alike, whatever their numbers."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np
from scipy.stats import rankdata

_BINS = 10


def support_scores(
    supported: Sequence[bool], passed: Sequence[bool], scores: Sequence[float]
) -> dict[str, float]:
    """Needs both kinds of claim. `calibration_error` is the mean gap between a score and the share
    of such claims that are supported, over ten bins."""
    gold, verdicts, shares = np.array(supported), np.array(passed), np.array(scores)
    true, false = gold.sum(), (~gold).sum()
    weights = np.where(gold, 0.5 / true, 0.5 / false)
    bins = np.minimum((shares * _BINS).astype(int), _BINS - 1)
    return {
        "count": len(gold),
        "balanced_accuracy": float(weights @ (verdicts == gold)),
        "true_passed": float(verdicts[gold].mean()),
        "false_caught": float(1 - verdicts[~gold].mean()),
        "auc": float((rankdata(shares)[gold].sum() - true * (true + 1) / 2) / (true * false)),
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
