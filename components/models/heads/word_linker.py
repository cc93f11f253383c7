"""From the word aligner's links to links between phrases."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import registry

from ...links import PhraseLink
from ...logic.epr.alignment import FromWords, same_role
from ..encoders.cross_encoder import CrossEncoder
from .weight_files import BUNDLED_PARTS
from .word_aligner import WordAligner
from .word_pairs import WordPairs, word_pairs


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
    """Heads are trained on the bundled weights' links, so new weights need a new name."""
    path = Path(weights) if weights else BUNDLED_PARTS / "aligner.v1.safetensors"
    aligner = WordAligner().from_disk(path)
    return WordLinker(aligner, FromWords(threshold, second_threshold))
