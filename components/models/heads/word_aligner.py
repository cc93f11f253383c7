"""The word aligner: which words say the same, and which stand in each other's place.

It reads cosines, tags and trees, and no states, so one set of weights serves every encoder.
"""

import torch
from torch import Tensor, nn

from .weight_files import SavedModule
from .word_pairs import FEATURE_COUNT, WordPairs

_WIDTH, _SURROUNDINGS = 48, 10


class WordAligner(SavedModule):
    """A first round scores each two words alone. A second sees the links around them."""

    description = "word aligner"

    def __init__(self) -> None:
        super().__init__()
        self.alone = nn.Linear(FEATURE_COUNT, _WIDTH)
        self.guess = nn.Linear(_WIDTH, 1)
        self.together = nn.Linear(_WIDTH + _SURROUNDINGS, _WIDTH)
        self.final = nn.Linear(_WIDTH, 2)

    def forward(self, pairs: WordPairs) -> Tensor:
        """Logits (premise words, hypothesis words, 3): the first round's, a link's, a place's."""
        hidden = self.alone(torch.from_numpy(pairs.features)).relu()
        guess = self.guess(hidden)
        around = _surroundings(guess[..., 0].sigmoid(), pairs)
        hidden = self.together(torch.cat([hidden, around], dim=2)).relu()
        return torch.cat([guess, self.final(hidden)], dim=2)


def _surroundings(links: Tensor, pairs: WordPairs) -> Tensor:
    """How strongly the two words' neighbours, heads, dependents and phrases are linked."""
    sides = pairs.premise, pairs.hypothesis
    up, over = (torch.from_numpy(side.heads) for side in sides)
    mine, theirs = (torch.from_numpy(s.phrases[:, None] == s.phrases).float() for s in sides)
    padded, of_head = nn.functional.pad(links, (1, 1, 1, 1)), up @ links
    return torch.stack(
        [
            links,
            padded[:-2, :-2],
            padded[2:, 2:],
            of_head @ over.T,
            up.T @ links @ over,
            of_head + links @ over.T,
            (mine @ links @ theirs - links).log1p(),
            links.sum(dim=0) - links,
            links.sum(dim=1, keepdim=True) - links,
            (mine @ links).sum(dim=1, keepdim=True).log1p().expand_as(links),
        ],
        dim=2,
    )
