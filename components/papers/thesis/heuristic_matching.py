"""The thesis's link classifier, equation 3.3. Plain torch."""

import torch
from torch import Tensor, nn

EMPTY = -1


class HeuristicMatcher(nn.Module):
    """An MLP with two hidden layers as wide as the embeddings, and two learned empty phrases."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.empty_premise = nn.Parameter(torch.randn(1, width) / width**0.5)
        self.empty_hypothesis = nn.Parameter(torch.randn(1, width) / width**0.5)
        self.mlp = nn.Sequential(
            nn.Linear(4 * width, width),
            nn.ReLU(),
            nn.Linear(width, width),
            nn.ReLU(),
            nn.Linear(width, 3),
        )

    def forward(self, phrases: Tensor, links: Tensor) -> Tensor:
        """Logits (links, 3), from phrases (phrases, width) and links (links, 2).

        A link is the rows of its premise and hypothesis phrases, with EMPTY for a missing one.
        """
        links = links.long()
        p = torch.cat([phrases, self.empty_premise])[links[:, 0]]
        h = torch.cat([phrases, self.empty_hypothesis])[links[:, 1]]
        logits: Tensor = self.mlp(torch.cat([p, h, (p - h).abs(), p * h], dim=1))
        return logits
