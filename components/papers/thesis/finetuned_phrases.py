"""Phrase embeddings from a spacy-transformers model that is being fine-tuned.

They are pooled as the frozen encoder's are. spacy-transformers' own forward pass would pad every
phrase to the longest sentence and mix overlapping spans, so we hand its shim batches of our own.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
from spacy.tokens import Doc
from spacy_transformers.layers import TransformerModel
from spacy_transformers.span_getters import get_doc_spans
from thinc.api import ArgsKwargs, Model, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor

from ...doc.links import SideText, pair_text
from ...models.encoders.encoding import pooling_matrix

_PIECES_A_BATCH = {"cpu": 1024, "cuda": 16384}


def build_transformer(folder: Path, mixed_precision: bool) -> TransformerModel:
    return TransformerModel(str(folder), get_doc_spans, {}, {}, mixed_precision, {})


def embed_with_transformer(
    model: Model[list[Doc], Floats2d], docs: list[Doc], is_train: bool
) -> tuple[Floats2d, Callable[[Floats2d], Any]]:
    reader = _Reader(model.layers[0], is_train)
    sides = [side for doc in docs for side in pair_text(doc)]
    parts = []
    if model.attrs["local"]:
        parts.append(reader.embed([text for side in sides for text in side.phrase_texts()]))
    if model.attrs["contextual"]:
        parts.append(reader.embed(sides))
    vectors = torch.cat(parts, dim=1)

    def backprop(gradient: Floats2d) -> list[Doc]:
        # One backward pass for all batches: the shim unscales every stored gradient after each.
        gradients = [xp2torch(gradient, device=vectors.device)]
        reader.backward(ArgsKwargs((vectors,), {"grad_tensors": gradients}))
        return docs

    return model.ops.asarray2f(cast(Floats2d, torch2xp(vectors.detach()))), backprop


class _Reader:
    def __init__(self, transformer: Any, is_train: bool) -> None:
        self.tokenizer, self.shim = transformer.tokenizer, transformer.layers[0].shims[0]
        self.is_train = is_train
        self.backward: Callable[[ArgsKwargs], Any]

    def embed(self, items: Sequence[str | SideText]) -> Tensor:
        """Embed texts, a row each, or sides, a row for each phrase. Repeats are read once."""
        distinct = list(dict.fromkeys(items))
        texts = [item if isinstance(item, str) else item.text for item in distinct]
        encodings = self.tokenizer(texts, verbose=False).encodings
        rows: dict[str | SideText, range] = {}
        pooled, total = [], 0
        for batch in self._batches([len(encoding) for encoding in encodings]):
            weights = [_pooling(distinct[index], encodings[index]) for index in batch]
            pooled.append(self._pool([encodings[index].ids for index in batch], weights))
            most = max(map(len, weights))
            for index, matrix in zip(batch, weights, strict=True):
                rows[distinct[index]] = range(total, total + len(matrix))
                total += most
        return torch.cat(pooled)[self._tensor([row for item in items for row in rows[item]])]

    def _batches(self, lengths: list[int]) -> list[list[int]]:
        budget = _PIECES_A_BATCH.get(self.shim.device.type, _PIECES_A_BATCH["cpu"])
        batches: list[list[int]] = []
        for index in sorted(range(len(lengths)), key=lengths.__getitem__):
            if not batches or (len(batches[-1]) + 1) * lengths[index] > budget:
                batches.append([])
            batches[-1].append(index)
        return batches

    def _pool(self, pieces: list[list[int]], weights: list[np.ndarray]) -> Tensor:
        """Run a batch and pool its states, into (texts * the most rows of any text, width)."""
        ids = np.full((len(pieces), max(map(len, pieces))), self.tokenizer.pad_token_id)
        mask = np.zeros_like(ids)
        matrices = np.zeros((len(ids), max(map(len, weights)), ids.shape[1]), dtype=np.float32)
        for row, (text, matrix) in enumerate(zip(pieces, weights, strict=True)):
            ids[row, : len(text)], mask[row, : len(text)] = text, 1
            matrices[row, : len(matrix), : len(text)] = matrix
        inputs = {"input_ids": self._tensor(ids), "attention_mask": self._tensor(mask)}
        output, self.backward = self.shim(ArgsKwargs((), inputs), self.is_train)
        states: Tensor = output.last_hidden_state.float()
        return (self._tensor(matrices) @ states).flatten(end_dim=1)

    def _tensor(self, values: Any) -> Tensor:
        return torch.as_tensor(values, device=self.shim.device)


def _pooling(item: str | SideText, encoding: Any) -> np.ndarray:
    if isinstance(item, str):
        return np.full((1, len(encoding)), 1 / len(encoding), dtype=np.float32)
    return pooling_matrix(item, encoding.offsets)
