"""The word aligner: which words say the same, and which stand in each other's place.

It reads cosines, tags and trees, and no states, so one set of weights serves every encoder.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import registry
from torch import Tensor, nn

from ...doc.links import PhraseLink
from ...logic.epr.alignment import FromWords, same_role
from ..encoders.cross_encoder import CrossEncoder
from .weight_files import BUNDLED_PARTS, SavedModule
from .word_pairs import FEATURE_COUNT, WordPairs, word_pairs

_WIDTH, _SURROUNDINGS = 48, 10


class WordAligner(SavedModule):
    """Scores each pair of words in two rounds: alone, and then with the links around it."""

    description = "word aligner"

    def __init__(self) -> None:
        super().__init__()
        self.alone = nn.Linear(FEATURE_COUNT, _WIDTH)
        self.guess = nn.Linear(_WIDTH, 1)
        self.together = nn.Linear(_WIDTH + _SURROUNDINGS, _WIDTH)
        self.final = nn.Linear(_WIDTH, 2)

    def forward(self, pairs: WordPairs) -> Tensor:
        """Logits (premise words, hypothesis words, 3): first guess, link, and same place."""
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


@dataclass(frozen=True)
class WordLinker:
    aligner: WordAligner
    matcher: FromWords

    def link(self, encoder: CrossEncoder, docs: Sequence[Doc]) -> list[list[PhraseLink]]:
        """For each pair, the links of its hypothesis's phrases, in their order."""
        with torch.inference_mode():
            return list(map(self._links, docs, word_pairs(encoder, docs)))

    def _links(self, doc: Doc, words: WordPairs) -> list[PhraseLink]:
        logits, sides = self.aligner(words), (words.premise, words.hypothesis)
        rows, columns = (np.flatnonzero(np.diff(side.phrases, prepend=-1)) for side in sides)
        same = logits[..., 1].sigmoid().numpy() * words.premise.telling[:, None]
        # Where two parties swap places, the states would link each to the other.
        twins = words.twins
        same[twins.any(axis=1, keepdims=True) & twins.any(axis=0) & ~twins] = 0
        same[twins] = np.maximum(same[twins], self.matcher.threshold)
        strength = np.maximum.reduceat(same * words.hypothesis.telling, columns, axis=1)
        strength = np.maximum.reduceat(strength, rows)
        places = logits[..., 2].softmax(dim=0).numpy() * words.hypothesis.telling
        places = np.add.reduceat(np.add.reduceat(places, columns, axis=1), rows)
        roles = doc.spans["phrases"].attrs["roles"]
        alike = same_role(roles[: len(rows)], roles[len(rows) :])
        return [
            PhraseLink(p, len(rows) + h, float(strength[p, h]), sure)
            for p, h, sure in self.matcher.match(strength, places, alike)
        ]


@registry.misc("spacy_epr.WordLinker.v1")
def create_word_linker(
    weights: str | None = None, threshold: float = 0.4, second_threshold: float = 0.6
) -> WordLinker:
    """Load the word linker. Heads are trained on its links, so new weights need a new name."""
    path = Path(weights) if weights else BUNDLED_PARTS / "aligner.v1.safetensors"
    aligner = WordAligner().from_disk(path)
    return WordLinker(aligner, FromWords(threshold, second_threshold))
