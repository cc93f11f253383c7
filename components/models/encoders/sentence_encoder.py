"""A frozen Sentence-BERT model, which gives the thesis's local and global phrase embeddings."""

import json
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
import torch
from spacy.util import registry
from thinc.util import get_torch_default_device

from ...doc.links import SideText
from ...doc.pair import SIDE_NAMES
from ...english.syntax.spacing import collapse
from ..turns import prepare_for_forks
from .encoding import PairText, PhraseVectors, equal_length_batches, pooling_matrix, too_long
from .exports import Session
from .feature_store import FeatureCache, FeatureStore, Floats
from .hub import MPNET, model_folder, quiet_loading


class SentenceEncoder:
    """Embeds texts and phrases as plain means of the last layer's states, not normalised.

    With `tuned`, an MPNet on a CPU runs in int8. Any other model runs as published.
    """

    def __init__(self, name: str, revision: str | None, tuned: bool, device: torch.device) -> None:
        prepare_for_forks()
        self.name, self.revision, self.device = name, revision, device
        self.folder = model_folder(name, revision)
        self.settings = json.loads((self.folder / "config.json").read_bytes())
        is_mpnet = self.settings.get("model_type") == "mpnet"
        self.tuned = tuned and device.type == "cpu" and is_mpnet
        identity = f"{name}@{self.folder.name}{':int8' if self.tuned else ''}"
        self._texts = FeatureCache(f"{identity}:text", entries=16384)
        self._sides = FeatureCache(f"{identity}:side", entries=4096)

    def __reduce__(self) -> tuple[Callable[..., "SentenceEncoder"], tuple[object, ...]]:
        return shared_sentence_encoder, (self.name, self.revision, self.tuned)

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
        encoded = self.model.tokenizer(list(texts), return_offsets_mapping=True, verbose=False)
        ids, offsets = encoded["input_ids"], encoded["offset_mapping"]
        self._check("a text", max(map(len, ids)))
        run = self._run_in_int8 if self.tuned else self._run_as_published
        pieces_per_batch = 512 if self.device.type == "cpu" else 16384
        states: dict[int, Floats] = {}
        with torch.inference_mode():
            for batch in equal_length_batches(list(map(len, ids)), pieces_per_batch):
                rows = torch.tensor([ids[index] for index in batch], device=self.device)
                states.update(zip(batch, run(rows), strict=True))
        return [(states[index], offsets[index]) for index in range(len(texts))]

    def _run_as_published(self, ids: torch.Tensor) -> Floats:
        output = self.model[0].auto_model(input_ids=ids, attention_mask=torch.ones_like(ids))
        states: Floats = output.last_hidden_state.cpu().numpy()
        return states

    def _run_in_int8(self, ids: torch.Tensor) -> Floats:
        network = self.model[0].auto_model
        embeddings = network.embeddings(input_ids=ids)
        positions = network.encoder.compute_position_bias(embeddings[:1]).transpose(0, 1)
        inputs = {"embeddings": embeddings.numpy(), "position_scores": positions.numpy()}
        states: Floats = self._session.run(None, inputs)[0]
        return states.reshape(embeddings.shape)

    @cached_property
    def _session(self) -> Session:
        from .mpnet_graph import build_graph

        weights = self.model[0].auto_model.state_dict()
        graph = build_graph(self.settings, lambda name: weights[name].numpy())
        return Session(graph.SerializeToString(), threads=torch.get_num_threads())

    def _check(self, name: str, pieces: int) -> None:
        if pieces > self.max_pieces:
            raise too_long(
                f"{name} is too long: it takes {pieces} word pieces", self.name, self.max_pieces
            )


_shared = cache(SentenceEncoder)


@registry.misc("spacy_epr.SentenceEncoder.v1")
def shared_sentence_encoder(
    name: str = MPNET, revision: str | None = None, tuned: bool = False
) -> SentenceEncoder:
    return _shared(name, revision, tuned, get_torch_default_device())
