"""The trained head that labels links, in plain torch.

It has two stages. The reader guesses from a link's states what the cross-encoder would say of the
two phrases alone, and on aligned links learns from nothing else. The judge corrects that reading
for the sentence, and learns from the pair's label. It sees no states, so it can move the verdict
onto the link that is read as the likeliest cause, but has little with which to invent a cause.
"""

from itertools import pairwise

import torch
from torch import Tensor, nn

from ...logic.labels import FAULTS, LABELS, Label

_NEVER = -30.0
_LOG_SCALE = 4  # brings log-probabilities near the size of the other inputs
_JUDGE_WIDTH = 64


class LinkHead(nn.Module):
    def __init__(
        self,
        state_width: int,
        fact_count: int,
        phrase_width: int,
        hidden_width: int,
        dropout: float,
        hint_count: int = 0,
    ) -> None:
        super().__init__()
        count = len(LABELS)
        self.project = projection(state_width, phrase_width, dropout)
        self.empty = nn.Parameter(torch.randn(2, phrase_width) * 0.02)
        self.reader = mlp(4 * phrase_width + fact_count + 2 * count, hidden_width, count)
        self.judge = mlp(fact_count + 7 * count + hint_count, _JUDGE_WIDTH, _JUDGE_WIDTH, count)

    def forward(
        self, states: Tensor, partners: Tensor, facts: Tensor, pairs: Tensor, context: Tensor
    ) -> Tensor:
        """Returns (links, 6): each link's logits, then its reading's.

        states: (phrases, layers, width)
        partners: (links, 2), indices of phrases; -2 and -1 are the two sides' empty phrases
        facts: (links, fact_count)
        pairs: (links,), the pair that each link belongs to
        context: (pairs, 3), the cross-encoder's log-probabilities for each whole pair
        """
        return self.labels(states, partners, self.known(facts, context[pairs]), pairs, facts[:, :0])

    @staticmethod
    def normalized(states: Tensor) -> Tensor:
        return nn.functional.layer_norm(states, states.shape[-1:]).flatten(1)

    @staticmethod
    def known(facts: Tensor, context: Tensor) -> Tensor:
        return torch.cat([facts, context / _LOG_SCALE, context.exp()], dim=1)

    def labels(
        self, states: Tensor, partners: Tensor, known: Tensor, pairs: Tensor, hints: Tensor
    ) -> Tensor:
        phrases = torch.cat([self.project(self.normalized(states)), self.empty])
        reading = self.reader(torch.cat([link_vectors(phrases, partners), known], dim=1))

        aligned = (partners >= 0).all(dim=1, keepdim=True)
        read = torch.where(aligned, reading.detach(), reading).log_softmax(dim=1)
        strongest = pool(read.masked_fill(~aligned, _NEVER), pairs, "amax")
        rivals = [(read - strongest) / _LOG_SCALE, strongest.exp()]
        mean = pool(read * aligned, pairs, "mean") / _LOG_SCALE
        seen = [known, read / _LOG_SCALE, read.exp(), *rivals, mean, hints]
        correction = self.judge(torch.cat(seen, dim=1))

        # Adding words contradicts nothing, and leaving words out keeps a sentence true.
        kept = partners[:, 1] >= 0
        possible = {
            Label.ENTAILMENT: torch.ones_like(kept),
            Label.CONTRADICTION: aligned[:, 0],
            Label.NEUTRAL: kept,
        }
        mask = torch.stack([possible[label] for label in LABELS], dim=1)
        logits = (read + correction).masked_fill(~mask, _NEVER)
        return torch.cat([logits, reading], dim=1)


def projection(state_width: int, phrase_width: int, dropout: float) -> nn.Sequential:
    return nn.Sequential(nn.Dropout(dropout), nn.Linear(state_width, phrase_width))


def link_vectors(phrases: Tensor, partners: Tensor) -> Tensor:
    """Each link's vector, from its two phrases' vectors (equation 3.3)."""
    p, h = phrases[partners[:, 0]], phrases[partners[:, 1]]
    return torch.cat([p, h, (p - h).abs(), p * h], dim=1)


def pool(values: Tensor, pairs: Tensor, how: str) -> Tensor:
    """For each link, `values` reduced over the links of its pair."""
    index = pairs[:, None].expand_as(values)
    return torch.zeros_like(values).scatter_reduce(0, index, values, how, include_self=False)[pairs]


def mlp(*widths: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs in pairwise(widths):
        layers += [nn.Linear(inputs, outputs), nn.ReLU()]
    return nn.Sequential(*layers[:-1])


_LOGIT_SCALE = 4


class CauseHead(LinkHead):
    """A link head with a pointer, which estimates the links that a repair would change.

    The pointer learns only from repairs. The judge sees only its output.
    """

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
