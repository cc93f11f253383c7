"""Induction for claims: a claim is as true as its weakest link, and a link as its weakest word.

The thesis's geometric mean would let twenty true words outvote one false one.
"""

from collections.abc import Mapping, Sequence
from math import exp, log

import numpy as np
from numpy.typing import NDArray

from ..labels import FAULTS, LABELS, Label

_E = Label.ENTAILMENT
ODDS_ORDER = (_E, *FAULTS)
# The worst odds are taken softly, as their norm of this order, so that every word can learn.
SHARPNESS = 4.0
_SURE = 1e-9


def pooled_scores(log_odds: NDArray[np.float32]) -> dict[Label, float]:
    """(parts, 2): each part's odds of contradiction and of neutral, against entailment."""
    logits = np.append(
        0.0, np.logaddexp.reduce(SHARPNESS * log_odds.astype(float), axis=0) / SHARPNESS
    )
    shares = np.exp(logits - np.logaddexp.reduce(logits)).tolist()
    scores = dict(zip(ODDS_ORDER, shares, strict=True))
    return {label: scores[label] for label in LABELS}


def decide(scores: Mapping[Label, float], threshold: float | None) -> Label:
    """Entailment if its probability reaches `threshold`. Without one, the likeliest label."""
    if threshold is None:
        return max(LABELS, key=scores.__getitem__)
    return _E if scores[_E] >= threshold else max(FAULTS, key=scores.__getitem__)


def answer_score(claim_scores: Sequence[float], discount: float) -> float:
    """The probability that all claims are supported: their odds of a fault over n ** discount.

    A claim's score assumes even odds, and most sentences of a long answer are sound. With
    `discount` at 1 this is the mean of the odds, and an answer of one claim has that claim's score.
    """
    if not claim_scores:
        return 1.0
    odds = sum((1 - score) / max(score, _SURE) for score in claim_scores)
    return 1 / (1 + odds * exp(-discount * log(len(claim_scores))))
