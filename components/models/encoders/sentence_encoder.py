"""A frozen Sentence-BERT model, which gives the thesis's local and global phrase embeddings."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
import torch
from spacy.util import minibatch, registry
from thinc.util import get_torch_default_device

from ...doc.links import SideText
from ...doc.pair import SIDE_NAMES
from ...english.syntax.spacing import collapse
from ..turns import prepare_for_forks
from .encoding import PairText, PhraseVectors, pooling_matrix, too_long
from .feature_store import FeatureCache, FeatureStore, Floats
from .hub import MPNET, model_folder, quiet_loading


class SentenceEncoder:
    """Embeds texts and phrases as plain means of the last layer's states, not normalised."""

    def __init__(self, name: str, revision: str | None, device: torch.device) -> None:
        prepare_for_forks()
        self.name, self.revision, self.device = name, revision, device
        self.folder = model_folder(name, revision)
        self._batch_size = 32 if device.type == "cpu" else 512
        self._texts = FeatureCache(f"{name}@{self.folder.name}:text", entries=16384)
        self._sides = FeatureCache(f"{name}@{self.folder.name}:side", entries=4096)

    def __reduce__(self) -> tuple[Callable[..., "SentenceEncoder"], tuple[str, str | None]]:
        return shared_sentence_encoder, (self.name, self.revision)

    def prepare(self) -> None:
        _ = self.model

    @cached_property
    def model(self) -> Any:
        from sentence_transformers import SentenceTransformer

        with quiet_loading():
            return SentenceTransformer(str(self.folder), device=str(self.device)).eval()

    @property
    def width(self) -> int:
        return int(self.model[0].auto_model.config.hidden_size)

    @property
    def max_pieces(self) -> int:
        return int(self.model.max_seq_length)

    def attach(self, store: FeatureStore | None) -> None:
        self._texts.attach(store)
        self._sides.attach(store)

    def count_pieces(self, text: str) -> int:
        return len(self.model.tokenizer(text, verbose=False)["input_ids"])

    def check_length(self, premise: str, hypothesis: str) -> None:
        for name, text in zip(SIDE_NAMES, (premise, hypothesis), strict=True):
            self._check(name, self.count_pieces(text))

    def embed_texts(self, texts: Sequence[str]) -> Floats:
        """(texts, width): each text read alone."""
        collapsed = [collapse(text) for text in texts]
        rows = self._texts.fetch(
            collapsed,
            lambda missing: [
                states.mean(axis=0) for states, _ in self._states([collapsed[i] for i in missing])
            ],
        )
        return np.stack(rows) if rows else np.empty((0, self.width), dtype=np.float32)

    def phrase_vectors(self, pairs: Sequence[PairText]) -> list[PhraseVectors]:
        sides = [side for pair in pairs for side in pair]
        contextual = self._sides.fetch(
            [repr(tuple(side)) for side in sides],
            lambda missing: self._pool_in_context([sides[index] for index in missing]),
        )
        local = self.embed_texts([text for side in sides for text in side.phrase_texts()])
        ends = np.cumsum([len(first.phrases) + len(second.phrases) for first, second in pairs])
        return [
            PhraseVectors(rows, np.vstack(contextual[2 * number : 2 * number + 2]))
            for number, rows in enumerate(np.split(local, ends)[:-1])
        ]

    def _pool_in_context(self, sides: Sequence[SideText]) -> list[Floats]:
        encoded = self._states([side.text for side in sides])
        return [
            pooling_matrix(side, offsets) @ states
            for side, (states, offsets) in zip(sides, encoded, strict=True)
        ]

    def _states(self, texts: Sequence[str]) -> list[tuple[Floats, list[tuple[int, int]]]]:
        """Each text's (pieces, width) states, with the pieces' character offsets."""
        results = {}
        by_length = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        for batch in minibatch(by_length, self._batch_size):
            inputs = self.model.tokenizer(
                [texts[index] for index in batch], padding=True, return_offsets_mapping=True
            )
            offsets = inputs.pop("offset_mapping")
            self._check("a text", len(offsets[0]))
            tensors = {key: torch.tensor(rows, device=self.device) for key, rows in inputs.items()}
            with torch.inference_mode():
                states = self.model[0].auto_model(**tensors).last_hidden_state.cpu().numpy()
            for row, index in enumerate(batch):
                length = sum(inputs["attention_mask"][row])
                results[index] = (states[row, :length], offsets[row][:length])
        return [results[index] for index in range(len(texts))]

    def _check(self, name: str, pieces: int) -> None:
        if pieces > self.max_pieces:
            raise too_long(
                f"{name} is too long: it takes {pieces} word pieces", self.name, self.max_pieces
            )


_shared = cache(SentenceEncoder)


@registry.misc("spacy_epr.SentenceEncoder.v1")
def shared_sentence_encoder(name: str = MPNET, revision: str | None = None) -> SentenceEncoder:
    return _shared(name, revision, get_torch_default_device())
