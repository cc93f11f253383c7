"""What the aligner and the link models ask of a frozen encoder."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from ... import TooLongError
from ...doc.links import SideText
from ...doc.pair import LONG_TEXT_ADVICE
from .feature_store import FeatureStore, Floats

PairText = tuple[SideText, SideText]


class PhraseVectors(NamedTuple):
    """Phrase vectors, a row each, the premise's first. The thesis calls `contextual` global."""

    local: Floats
    contextual: Floats


class PhraseEncoder(Protocol):
    def prepare(self) -> None:
        """Load the weights now, which otherwise waits for the first text."""

    def check_length(self, premise: str, hypothesis: str) -> None:
        """Raise TooLongError where the encoder would have to truncate."""

    def phrase_vectors(self, pairs: Sequence[PairText]) -> list[PhraseVectors]: ...

    def attach(self, store: FeatureStore | None) -> None:
        """Keep outputs in `store` from now on, and take those it has."""


def pooling_matrix(side: SideText, offsets: Sequence[tuple[int, int]]) -> Floats:
    """(phrases, pieces): each row averages the word pieces that overlap its phrase."""
    pieces, phrases = np.array(offsets).reshape(-1, 2), np.array(side.phrases).reshape(-1, 2)
    overlaps = (pieces[:, 0] < phrases[:, 1:]) & (pieces[:, 1] > phrases[:, :1])
    weights: Floats = overlaps / np.maximum(overlaps.sum(axis=1, keepdims=True), 1)
    return weights.astype(np.float32)


def pool_states(weights: Floats, states: Floats) -> list[Floats]:
    """The rows of `weights @ states`. As one product it would wake BLAS's threads, which then
    spin on the cores that the encoder needs."""
    return [row[row > 0] @ states[row > 0] for row in weights]


def equal_length_batches(lengths: Sequence[int], tokens_per_batch: int) -> list[list[int]]:
    """Batch the indices of equal `lengths`, longest first so that threads finish together."""
    by_length = defaultdict(list)
    for index, length in enumerate(lengths):
        by_length[length].append(index)
    batches = []
    for length, indices in sorted(by_length.items(), reverse=True):
        size = max(1, tokens_per_batch // length)
        batches += [indices[start : start + size] for start in range(0, len(indices), size)]
    return batches


def too_long(what: str, model: str, limit: int) -> TooLongError:
    return TooLongError(f"{what}, and {model} reads at most {limit}. {LONG_TEXT_ADVICE}")
