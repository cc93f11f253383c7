"""How likely each given label is to be wrong.

A given label is taken to be the true one, except that some share of labels were changed at
random. The true label's distribution combines the pipeline's and its cross-encoder's, through a
handful of weights that are fitted to the file along with that share. Bayes' rule does the rest.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, logit, logsumexp

from ..logic.labels import LABELS, Gold, Label

Floats = NDArray[np.float64]

# In SNLI's dev set, about this share of the annotators' votes is for the gold label.
VOTE_ACCURACY = 0.88
LIKELY_WRONG_ABOVE = 0.5
AMBIGUOUS_ABOVE = 0.2
# Three votes in five are a split, and four are not.
SPLIT_VOTES_BELOW = 2 / 3
# The most conflicts listed for each rival label. A pair repeated n times would otherwise list n
# squared.
MAX_CONFLICTS = 20
# Identical sentences and exact proofs are all but certain, and must not drown the other evidence.
_LEAST_SCORE = 1e-6


class _Weight(NamedTuple):
    """A fitted weight. It starts at `prior`, and in a small file stays within about `width`."""

    prior: float
    width: float
    bounds: tuple[float | None, float | None] = (None, None)


_WEIGHTS = (
    _Weight(0.3, 0.15, (0.02, None)),  # the pipeline's log-probabilities
    _Weight(0.7, 0.15, (0.0, None)),  # the encoder's
    *[_Weight(0.0, 0.1)] * len(LABELS),  # a bias for each label
    _Weight(logit(0.1), 0.5, (None, 0.0)),  # the log-odds that a label was changed
)


class Finding(StrEnum):
    LIKELY_WRONG = "likely_wrong"
    AMBIGUOUS = "ambiguous"
    SUPPORTED = "supported"


@dataclass(frozen=True, slots=True)
class AuditedPair:
    """A labelled pair. `key` is its `text_key`, and its scores are in LABELS' order."""

    key: bytes
    given: Gold
    scores: Sequence[float]
    encoder_scores: Sequence[float]
    votes: Mapping[Gold, int]


@dataclass(frozen=True, slots=True)
class Assessment:
    """`conflicts` holds the indices of cases that give the same pair an incompatible label."""

    suspicion: float
    finding: Finding
    conflicts: Sequence[int]


def text_key(*sentences: str) -> bytes:
    """A key that is equal for sentences that differ only in case, spacing or a final full stop."""
    plain = "\n".join(" ".join(text.casefold().split()).rstrip(". ") for text in sentences)
    return blake2b(plain.encode(errors="surrogatepass"), digest_size=12).digest()


def assess(cases: Sequence[AuditedPair]) -> list[Assessment]:
    if not cases:
        return []
    agrees = np.array([_verdicts(case.given) for case in cases])
    scores = [[case.scores for case in cases], [case.encoder_scores for case in cases]]
    features = np.log(np.clip(scores, _LEAST_SCORE, 1))
    belief = _log_joint(_fit(features, agrees), features, agrees)
    copies = defaultdict[bytes, dict[Gold, list[int]]](lambda: defaultdict(list))
    for index, case in enumerate(cases):
        copies[case.key][case.given].append(index)

    assessments = []
    for case, log_joint, agreeing in zip(cases, belief, agrees, strict=True):
        others = copies[case.key]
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


def _finding(case: AuditedPair, suspicion: float, conflicts: Sequence[int]) -> Finding:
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


def _log_likelihood(agrees: NDArray[np.bool_], noise: float) -> Floats:
    """The log-likelihood of each given label under each true one, if a share `noise` is changed."""
    is_two_way = agrees.sum(axis=1, keepdims=True) > 1
    return np.log(np.where(agrees, 1 - noise, np.where(is_two_way, noise, noise / 2)))


def _log_joint(weights: Floats, features: Floats, agrees: NDArray[np.bool_]) -> Floats:
    slopes, biases, (noise,) = np.split(weights, [len(features), -1])
    logits = np.tensordot(slopes, features, axes=1) + biases
    joint: Floats = log_softmax(logits, axis=1) + _log_likelihood(agrees, expit(noise))
    return joint


def _fit(features: Floats, agrees: NDArray[np.bool_]) -> Floats:
    priors, widths, bounds = zip(*_WEIGHTS, strict=True)

    def loss(weights: Floats) -> float:
        evidence = logsumexp(_log_joint(weights, features, agrees), axis=1).sum()
        penalty = (((weights - priors) / widths) ** 2).sum() / 2
        return float(penalty - evidence) / len(agrees)

    weights: Floats = minimize(loss, priors, method="L-BFGS-B", bounds=bounds).x
    return weights
