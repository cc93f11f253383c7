"""The link head that also points at the links whose repair would change the verdict."""

import torch
from torch import Tensor, nn

from ...logic.labels import FAULTS, LABELS
from .link_head import LinkHead, link_vectors, mlp, pool, projection

_LOGIT_SCALE = 4


class CauseHead(LinkHead):
    """The pointer learns from repairs alone. The judge is told where it points, and no more."""

    def __init__(
        self,
        state_width: int,
        fact_count: int,
        phrase_width: int,
        hidden_width: int,
        dropout: float,
    ) -> None:
        hints = 3 * len(FAULTS)
        super().__init__(state_width, fact_count, phrase_width, hidden_width, dropout, hints)
        self.project_causes = projection(state_width, phrase_width, dropout)
        self.describe = mlp(4 * phrase_width + fact_count + 2 * len(LABELS), hidden_width)
        self.point = mlp(3 * hidden_width, hidden_width, len(FAULTS))

    def forward(
        self, states: Tensor, partners: Tensor, facts: Tensor, pairs: Tensor, context: Tensor
    ) -> Tensor:
        """Returns (links, 8): as LinkHead does, then each link's logits as a cause of FAULTS."""
        known = self.known(facts, context[pairs])
        phrases = nn.functional.pad(self.project_causes(self.normalized(states)), (0, 0, 0, 2))
        own = self.describe(torch.cat([link_vectors(phrases, partners), known], dim=1)).relu()
        in_hypothesis = partners[:, 1:] >= 0
        others = [pool(own * in_hypothesis, pairs, how) for how in ("amax", "mean")]
        causes = self.point(torch.cat([own, own - others[0], others[1]], dim=1))
        causes = causes.masked_fill(~in_hypothesis, -5 * _LOGIT_SCALE)

        told = causes.detach()
        behind = told - pool(told, pairs, "amax")
        hints = torch.cat([told.sigmoid(), behind / _LOGIT_SCALE, (behind == 0).float()], dim=1)
        return torch.cat([self.labels(states, partners, known, pairs, hints), causes], dim=1)
