"""How a sentence label trains the links."""

from enum import StrEnum

import torch
from torch import Tensor

from ..labels import FAULTS, LABELS
from .induction import LinkBatch

# The weight of the loss for carrying the verdict. More would teach a link to carry one even where
# there is none.
_CARRYING = 0.1


class Supervision(StrEnum):
    SENTENCE = "sentence"  # section 3.4: through the induced verdict
    PHRASES = "phrases"  # the STP baseline: every link takes the sentence's label


def supervision_loss(
    supervision: Supervision, links: LinkBatch, pair_log_probs: Tensor, gold: Tensor
) -> Tensor:
    """The loss from sentence labels. `gold` (pairs, 3) marks two labels for "not entailment"."""
    if supervision is Supervision.SENTENCE:
        return label_loss(pair_log_probs, gold).mean()
    return label_loss(links.log_probs, gold[:, None])[links.present].mean()


def anchor_loss(logits: Tensor, anchors: Tensor) -> Tensor:
    """Cross-entropy with (links, 3) distributions, over the rows that are not all zero."""
    return -(anchors * logits.log_softmax(dim=1)).sum() / anchors.sum().clamp(min=1)


def cause_loss(links: LinkBatch, odds: Tensor, causes: Tensor, gold: Tensor) -> Tensor:
    """The pointer's loss. `odds` and `causes` are (links, FAULTS), with NaN for an unknown cause.

    The odds learn the causes, and the link with the best odds learns to carry the verdict.
    """
    known = ~causes.isnan()
    found = torch.nn.functional.binary_cross_entropy_with_logits(
        odds[known], causes[known], reduction="sum"
    )
    padded = odds.new_full((*links.present.shape, len(FAULTS)), -torch.inf)
    padded[links.present] = odds.detach()
    columns = [LABELS.index(label) for label in FAULTS]
    carried = links.log_probs[..., columns].gather(1, padded.argmax(dim=1, keepdim=True))[:, 0]
    certain = gold[:, columns] & (gold.sum(dim=1, keepdim=True) == 1)
    return (found - _CARRYING * carried[certain].sum()) / len(gold)


def label_loss(log_probs: Tensor, gold: Tensor) -> Tensor:
    """Cross-entropy, where any of the labels that `gold` marks is right."""
    return -log_probs.masked_fill(~gold, float("-inf")).logsumexp(dim=-1)
