"""How alike two passages or two words are."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Token

from ...english.syntax.content import lemma, stem
from ...models.encoders.hub import MINILM
from ...models.encoders.sentence_encoder import shared_sentence_encoder

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

SYNONYM = 0.55  # the least cosine between two words that may mean the same


class Meaning:
    def __init__(self) -> None:
        self._encoder = shared_sentence_encoder(MINILM)

    def count_pieces(self, text: str) -> int:
        return int(self._encoder.count_pieces(text))

    def fits(self, text: str, pieces: int) -> bool:
        return len(text.encode()) + 2 <= pieces or self.count_pieces(text) <= pieces

    def embed(self, texts: Sequence[str]) -> Floats:
        """Unit vectors, (texts, width)."""
        vectors = self._encoder.embed_texts(texts)
        unit: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return unit

    def likeness(self, first: Sequence[Token], second: Sequence[Token]) -> Floats:
        """(first, second): the cosine between two words, and 1 where they share a stem."""
        vectors = self.embed([lemma(token) for token in (*first, *second)])
        table: Floats = vectors[: len(first)] @ vectors[len(first) :].T
        table[np.equal.outer([stem(t) for t in first], [stem(t) for t in second])] = 1
        return table
