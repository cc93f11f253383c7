"""What a pipeline's encoder says of a claim beside some evidence."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from spacy.language import Language

from ... import InputError
from ...doc.links import SideText
from ...logic.labels import LABELS
from ...models.encoders.cross_encoder import CrossEncoder, PairReading
from ...models.encoders.feature_store import Floats
from ...models.heads.act_head import Spans
from ...models.heads.claim_head import state_layers
from ...reading.terms import equal_terms, find_words
from ..judging import judge

Pair = tuple[str, str]


class WordReading(NamedTuple):
    """`states` is (claim's words, layers, width), and `similarity` (those, evidence's words)."""

    log_probs: Floats
    states: Floats
    similarity: Floats


class Reader(Protocol):
    """Pairs are (evidence, claim), with their white space collapsed."""

    @property
    def digest(self) -> str | None:
        """That of the encoder's weights, which a head with states must have been trained on."""

    @property
    def published(self) -> str | None:
        """The digest of the encoder's weights without an adapter."""

    def count_pieces(self, text: str) -> int: ...

    def span_states(
        self, texts: Sequence[tuple[str, Spans]], layers: Sequence[int]
    ) -> list[Floats]:
        """For each text, read alone: its spans' mean states, (spans, layers * width)."""

    def room_beside(self, claim: str) -> int:
        """How many word pieces of evidence can be read with the claim."""

    def verdicts(self, pairs: Sequence[Pair]) -> Floats:
        """Log-probabilities, (pairs, 3)."""

    def read(self, pairs: Sequence[Pair]) -> list[WordReading]: ...

    def word_vectors(self, words: Sequence[str]) -> Floats:
        """A row for each word. Their products say how alike two words are in meaning."""


class EncoderReader:
    # Passages can take a few more pieces when they are joined.
    _SPARE_PIECES = 16

    def __init__(self, encoder: CrossEncoder) -> None:
        self._encoder, self.digest = encoder, encoder.model.digest
        self.published = encoder.model.published_digest
        self._markers = encoder.count_pieces("", "")
        # Words are compared where the aligner compares phrases.
        self._layers = (*encoder.layers[:2], *state_layers(encoder.model.depth))

    def count_pieces(self, text: str) -> int:
        return self._encoder.count_pieces(text, "") - self._markers

    def span_states(
        self, texts: Sequence[tuple[str, Spans]], layers: Sequence[int]
    ) -> list[Floats]:
        if not layers:
            return _no_states(texts)
        sides = [(SideText(*each), SideText("", ())) for each in texts]
        return self._encoder.read_and_reduce(sides, layers, _flat_states)

    def room_beside(self, claim: str) -> int:
        return self._encoder.max_pieces - self.count_pieces(claim) - self._SPARE_PIECES

    def verdicts(self, pairs: Sequence[Pair]) -> Floats:
        return self._encoder.classify(pairs)

    def read(self, pairs: Sequence[Pair]) -> list[WordReading]:
        sides = [(_with_words(evidence), _with_words(claim)) for evidence, claim in pairs]
        packed = self._encoder.read_and_reduce(sides, self._layers, _pack)
        shape = (len(self._layers) - 2, self._encoder.width)
        start, stop = len(LABELS), len(LABELS) + shape[0] * shape[1]
        return [
            WordReading(rows[0, :start], rows[:, start:stop].reshape(-1, *shape), rows[:, stop:])
            for rows in packed
        ]

    def word_vectors(self, words: Sequence[str]) -> Floats:
        return self._encoder.word_vectors(words)


def _no_states(texts: Sequence[tuple[str, Spans]]) -> list[Floats]:
    return [np.empty((len(spans), 0), dtype=np.float32) for _, spans in texts]


def _flat_states(_: tuple[SideText, SideText], reading: PairReading) -> Floats:
    return reading.states.reshape(len(reading.states), -1)


def _with_words(text: str) -> SideText:
    return SideText(text, tuple((word.start, word.end) for word in find_words(text)))


def _pack(pair: tuple[SideText, SideText], reading: PairReading) -> Floats:
    """A row for each of the claim's words: the verdict, its states and its similarities."""
    stated, claimed = (len(side.phrases) for side in pair)
    # All states share a direction, which would make any two words look alike.
    compared = reading.states[:, :2] - reading.states[:, :2].mean(axis=0)
    compared /= np.maximum(np.linalg.norm(compared, axis=2, keepdims=True), 1e-9)
    similarity = np.einsum("hld,pld->hp", compared[stated:], compared[:stated]) / 2
    states = reading.states[stated:, 2:].reshape(claimed, -1)
    return np.hstack([np.tile(reading.log_probs, (claimed, 1)), states, similarity])


class PipelineReader:
    """For a pipeline with no cross-encoder, such as the papers': its verdict, and equal terms."""

    digest = published = None
    _PIECES = 200

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp

    def count_pieces(self, text: str) -> int:
        return len(text.encode()) // 4

    def span_states(
        self, texts: Sequence[tuple[str, Spans]], layers: Sequence[int]
    ) -> list[Floats]:
        return _no_states(texts)

    def room_beside(self, claim: str) -> int:
        return self._PIECES

    def verdicts(self, pairs: Sequence[Pair]) -> Floats:
        shares = []
        for outcome in judge(self._nlp, pairs):
            if isinstance(outcome, InputError):
                raise outcome
            shares.append([max(outcome.scores[label], 1e-9) for label in LABELS])
        return np.log(np.array(shares, dtype=np.float32).reshape(-1, len(LABELS)))

    def read(self, pairs: Sequence[Pair]) -> list[WordReading]:
        readings = []
        for pair, log_probs in zip(pairs, self.verdicts(pairs), strict=True):
            stated, claimed = (find_words(text) for text in pair)
            states = np.empty((len(claimed), 0, 0), dtype=np.float32)
            readings.append(WordReading(log_probs, states, equal_terms(claimed, stated)))
        return readings

    def word_vectors(self, words: Sequence[str]) -> Floats:
        return np.empty((len(words), 0), dtype=np.float32)
