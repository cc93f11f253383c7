"""How likely each given label is to be wrong.

A given label is taken to be the true one, except that some share of labels were changed at
random. The true label's distribution is the pipeline's, recalibrated on the file itself: a
handful of weights, fitted with that share by maximum likelihood. Bayes' rule does the rest.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, logit, logsumexp

from ..logic.labels import LABELS, Label
from .gold import Gold

Floats = NDArray[np.float64]

# In SNLI's dev set, about this share of the annotators' votes is for the gold label.
VOTE_ACCURACY = 0.88
LIKELY_WRONG_ABOVE = 0.8
AMBIGUOUS_ABOVE = 0.2
# Three votes in five are a split, and four are not.
SPLIT_VOTES_BELOW = 2 / 3
# For each rival label. A pair repeated n times would otherwise list n squared conflicts.
MAX_CONFLICTS = 20

# The fit starts from, and in a small file stays near: the pipeline as it is, no help from
# siblings, no label favoured, and one label in ten wrong.
_PRIOR = np.array([1.0, 0.0, 0.0, 0.0, 0.0, 0.0, logit(0.1)])
_PRIOR_WIDTH = np.array([0.2, 1.0, 1.0, 0.3, 0.3, 0.3, 0.5])
_BOUNDS = [(0.1, None), *[(None, None)] * 5, (None, 0.0)]


class Finding(StrEnum):
    LIKELY_WRONG = "likely_wrong"
    AMBIGUOUS = "ambiguous"
    SUPPORTED = "supported"


@dataclass(frozen=True, slots=True)
class Case:
    """A labelled pair. Its sentences are `sentence_key`s, and `scores` is in LABELS' order."""

    premise: bytes
    hypothesis: bytes
    given: Gold
    scores: Sequence[float]
    votes: Mapping[Gold, int]


@dataclass(frozen=True, slots=True)
class Assessment:
    """`conflicts` holds the indices of cases that give the same pair an incompatible label."""

    suspicion: float
    finding: Finding
    conflicts: Sequence[int]


def sentence_key(text: str) -> bytes:
    """Equal for sentences that differ only in case, spacing or a final full stop."""
    plain = " ".join(text.casefold().split()).rstrip(". ")
    return blake2b(plain.encode(errors="surrogatepass"), digest_size=12).digest()


def assess(cases: Sequence[Case]) -> list[Assessment]:
    if not cases:
        return []
    agrees = np.array([_verdicts(case.given) for case in cases])
    scores = np.array([case.scores for case in cases])
    features = np.stack(
        [
            np.log(scores.clip(1e-12)),
            _sibling_means(cases, agrees / agrees.sum(axis=1, keepdims=True)),
            _sibling_means(cases, scores),
        ]
    )
    belief = _log_joint(_fit(features, agrees), features, agrees)
    copies = defaultdict[tuple[bytes, bytes], dict[Gold, list[int]]](lambda: defaultdict(list))
    for index, case in enumerate(cases):
        copies[case.premise, case.hypothesis][case.given].append(index)

    assessments = []
    for case, log_joint, agreeing in zip(cases, belief, agrees, strict=True):
        others = copies[case.premise, case.hypothesis]
        rivals = [gold for gold in others if not _compatible(gold, case.given)]
        # The given label is usually one of the votes, and must not count twice.
        votes = Counter(case.votes) - Counter([case.given]) + Counter(rivals)
        for gold, count in votes.items():
            log_joint += count * _log_likelihood(np.array([_verdicts(gold)]), 1 - VOTE_ACCURACY)[0]
        weights = np.exp(log_joint - log_joint.max())
        suspicion = float(weights[~agreeing].sum() / weights.sum())
        conflicts = sorted(index for gold in rivals for index in others[gold][:MAX_CONFLICTS])
        assessments.append(Assessment(suspicion, _finding(case, suspicion, conflicts), conflicts))
    return assessments


def _finding(case: Case, suspicion: float, conflicts: Sequence[int]) -> Finding:
    voters = sum(case.votes.values())
    support = sum(count for gold, count in case.votes.items() if _compatible(gold, case.given))
    has_majority = voters > 1 and support > voters / 2
    verdict = LABELS[int(np.argmax(case.scores))]
    if suspicion > LIKELY_WRONG_ABOVE and not has_majority:
        return Finding.LIKELY_WRONG
    is_disputed = support < SPLIT_VOTES_BELOW * voters
    is_doubted = verdict not in case.given.verdicts and not has_majority
    if suspicion > AMBIGUOUS_ABOVE or conflicts or is_disputed or is_doubted:
        return Finding.AMBIGUOUS
    return Finding.SUPPORTED


def _verdicts(gold: Gold) -> list[bool]:
    return [label in gold.verdicts for label in Label]


def _compatible(first: Gold, second: Gold) -> bool:
    return not set(first.verdicts).isdisjoint(second.verdicts)


def _sibling_means(cases: Sequence[Case], values: Floats) -> Floats:
    """Each case's mean of `values` over the other hypotheses of its premise.

    Many corpora give a premise one hypothesis of each label. The fit finds out if this one does.
    """

    def group_totals(keys: Sequence[bytes]) -> Floats:
        numbers: dict[bytes, int] = {}
        groups = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
        totals = np.zeros((len(numbers), len(LABELS)))
        np.add.at(totals, groups, values)
        return totals[groups]

    others = group_totals([case.premise for case in cases])
    others -= group_totals([case.premise + case.hypothesis for case in cases])
    means: Floats = others / others.sum(axis=1, keepdims=True).clip(1)
    return means


def _log_likelihood(agrees: NDArray[np.bool_], noise: float) -> Floats:
    """Of each given label under each true one, if `noise` of them were changed at random."""
    is_two_way = agrees.sum(axis=1, keepdims=True) > 1
    return np.log(np.where(agrees, 1 - noise, np.where(is_two_way, noise, noise / 2)))


def _log_joint(weights: Floats, features: Floats, agrees: NDArray[np.bool_]) -> Floats:
    logits = np.tensordot(weights[:3], features, axes=1) + weights[3:6]
    joint: Floats = log_softmax(logits, axis=1) + _log_likelihood(agrees, expit(weights[6]))
    return joint


def _fit(features: Floats, agrees: NDArray[np.bool_]) -> Floats:
    def loss(weights: Floats) -> float:
        evidence = logsumexp(_log_joint(weights, features, agrees), axis=1).sum()
        penalty = (((weights - _PRIOR) / _PRIOR_WIDTH) ** 2).sum() / 2
        return float(penalty - evidence) / len(agrees)

    weights: Floats = minimize(loss, _PRIOR, method="L-BFGS-B", bounds=_BOUNDS).x
    return weights
