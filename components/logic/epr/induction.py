"""From parts' probabilities to the whole's: links to a pair, and words to a claim.

Each of INDUCTIONS takes the three tensors of a LinkBatch, and gives log-probabilities (pairs, 3).
"""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ..labels import LABELS, Label

_E, _C, _N = (
    LABELS.index(label) for label in (Label.ENTAILMENT, Label.CONTRADICTION, Label.NEUTRAL)
)
_IMPOSSIBLE = -1e4
# The worst odds are a soft maximum, the norm of this order, so that every part can learn.
_SHARPNESS = 4.0


class Induction(StrEnum):
    FUZZY = "fuzzy"
    MEAN = "mean"
    WEAKEST = "weakest"


class LinkBatch(NamedTuple):
    """Log-probabilities (pairs, links, 3), with masks (pairs, links)."""

    log_probs: Tensor
    present: Tensor
    aligned: Tensor

    @classmethod
    def pad(cls, logits: Tensor, aligned: Sequence[Sequence[bool]]) -> Self:
        """Pad `logits`, which has a row for each link of each pair in turn, into a batch."""
        counts = torch.tensor([len(links) for links in aligned])
        present = torch.arange(int(counts.max())) < counts[:, None]
        log_probs = logits.new_zeros((*present.shape, len(LABELS)))
        log_probs[present] = logits.log_softmax(dim=1)
        has_partner = torch.zeros_like(present)
        has_partner[present] = torch.tensor([flag for links in aligned for flag in links])
        return cls(log_probs, present, has_partner)


def fuzzy_induction(log_probs: Tensor, present: Tensor, aligned: Tensor) -> Tensor:
    """The thesis's fuzzy-logic induction (equations 3.4 to 3.7)."""
    entailment = _mean(log_probs, present)[:, _E]
    contradiction = log_probs[..., _C].masked_fill(~aligned, _IMPOSSIBLE).amax(dim=1)
    # 1 - max P(C) is the least P(E) + P(N), which keeps its precision where P(C) is near 1.
    consistent = log_probs[..., [_E, _N]].logsumexp(dim=-1).masked_fill(~aligned, 0).amin(dim=1)
    neutral = log_probs[..., _N].masked_fill(~present, _IMPOSSIBLE).amax(dim=1) + consistent
    return torch.stack([entailment, contradiction, neutral], dim=1).log_softmax(dim=1)


def mean_induction(log_probs: Tensor, present: Tensor, aligned: Tensor) -> Tensor:
    """Section 4.5's ablation: the geometric mean of the links, for every label."""
    return _mean(log_probs, present).log_softmax(dim=1)


def weakest_induction(log_probs: Tensor, present: Tensor, aligned: Tensor) -> Tensor:
    """Induce the verdict from the weakest part. In a mean, many true words outvote a false one."""
    odds = _SHARPNESS * (log_probs - log_probs[..., _E, None])
    contradiction, neutral = (
        odds[..., fault].masked_fill(~able, _IMPOSSIBLE).logsumexp(dim=1) / _SHARPNESS
        for fault, able in ((_C, aligned), (_N, present))
    )
    return torch.stack([torch.zeros_like(neutral), contradiction, neutral], dim=1).log_softmax(
        dim=1
    )


INDUCTIONS: Mapping[Induction, Callable[[Tensor, Tensor, Tensor], Tensor]] = {
    Induction.FUZZY: fuzzy_induction,
    Induction.MEAN: mean_induction,
    Induction.WEAKEST: weakest_induction,
}


def induce_from_words(log_odds: Tensor, lengths: Sequence[int]) -> Tensor:
    """Log-probabilities (texts, 3), from each word's log-odds of FAULTS against entailment."""
    logits = torch.nn.functional.pad(log_odds, (1, 0))
    return weakest_induction(*LinkBatch.pad(logits, [[True] * length for length in lengths]))


def pooled_scores(log_odds: NDArray[np.float32]) -> dict[Label, float]:
    """`induce_from_words` for one phrase or claim, as probabilities."""
    (log_probs,) = induce_from_words(torch.tensor(log_odds, dtype=torch.float64), [len(log_odds)])
    return dict(zip(LABELS, log_probs.exp().tolist(), strict=True))


def _mean(log_probs: Tensor, present: Tensor) -> Tensor:
    return log_probs.masked_fill(~present[..., None], 0).sum(dim=1) / present.sum(1, keepdim=True)
