"""How a sentence label trains the links."""

from enum import StrEnum

from torch import Tensor

from .induction import LinkBatch


class Supervision(StrEnum):
    SENTENCE = "sentence"  # section 3.4: through the induced verdict
    PHRASES = "phrases"  # the STP baseline: every link takes the sentence's label


def supervision_loss(
    supervision: Supervision, links: LinkBatch, pair_log_probs: Tensor, gold: Tensor
) -> Tensor:
    """`gold` (pairs, 3) marks the labels that are right: two of them for "not entailment"."""
    if supervision is Supervision.SENTENCE:
        return _cross_entropy(pair_log_probs, gold).mean()
    return _cross_entropy(links.log_probs, gold[:, None])[links.present].mean()


def anchor_loss(logits: Tensor, anchors: Tensor) -> Tensor:
    """Cross-entropy with (links, 3) distributions, over the rows that are not all zero."""
    return -(anchors * logits.log_softmax(dim=1)).sum() / anchors.sum().clamp(min=1)


def _cross_entropy(log_probs: Tensor, gold: Tensor) -> Tensor:
    return -log_probs.masked_fill(~gold, float("-inf")).logsumexp(dim=-1)
