"""From the links' probabilities to the pair's: the thesis's fuzzy logic, section 3.3."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, Self

import torch
from torch import Tensor

from ..labels import LABELS, Label

_E, _C, _N = (
    LABELS.index(label) for label in (Label.ENTAILMENT, Label.CONTRADICTION, Label.NEUTRAL)
)
_IMPOSSIBLE = -1e4


class Induction(StrEnum):
    FUZZY = "fuzzy"
    MEAN = "mean"


class LinkBatch(NamedTuple):
    """Log-probabilities (pairs, links, 3), with masks (pairs, links)."""

    log_probs: Tensor
    present: Tensor
    aligned: Tensor

    @classmethod
    def pad(cls, logits: Tensor, aligned: Sequence[Sequence[bool]]) -> Self:
        """`logits` has a row for each link of each pair in turn."""
        counts = torch.tensor([len(links) for links in aligned])
        present = torch.arange(int(counts.max())) < counts[:, None]
        log_probs = logits.new_zeros((*present.shape, len(LABELS)))
        log_probs[present] = logits.log_softmax(dim=1)
        has_partner = torch.zeros_like(present)
        has_partner[present] = torch.tensor([flag for links in aligned for flag in links])
        return cls(log_probs, present, has_partner)


def fuzzy_induction(log_probs: Tensor, present: Tensor, aligned: Tensor) -> Tensor:
    """Equations 3.4 to 3.7."""
    entailment = _mean(log_probs, present)[:, _E]
    contradiction = log_probs[..., _C].masked_fill(~aligned, _IMPOSSIBLE).amax(dim=1)
    # 1 - max P(C) is the least P(E) + P(N), which keeps its precision where P(C) is near 1.
    consistent = log_probs[..., [_E, _N]].logsumexp(dim=-1).masked_fill(~aligned, 0).amin(dim=1)
    neutral = log_probs[..., _N].masked_fill(~present, _IMPOSSIBLE).amax(dim=1) + consistent
    return torch.stack([entailment, contradiction, neutral], dim=1).log_softmax(dim=1)


def mean_induction(log_probs: Tensor, present: Tensor, aligned: Tensor) -> Tensor:
    """Section 4.5's ablation: the geometric mean of the links, for every label."""
    return _mean(log_probs, present).log_softmax(dim=1)


INDUCTIONS: Mapping[Induction, Callable[[Tensor, Tensor, Tensor], Tensor]] = {
    Induction.FUZZY: fuzzy_induction,
    Induction.MEAN: mean_induction,
}


def _mean(log_probs: Tensor, present: Tensor) -> Tensor:
    return log_probs.masked_fill(~present[..., None], 0).sum(dim=1) / present.sum(1, keepdim=True)
