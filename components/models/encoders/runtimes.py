"""Two ways to run the cross-encoder on batches of equal length: tuned, and as published."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import permutations
from typing import Protocol, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray

from ... import InputError
from .classifier import Classifier
from .exports import WORD_EMBEDDINGS, export_file, open_export
from .feature_store import Floats
from .hub import PINNED_REVISIONS, quiet_loading

Ids = NDArray[np.int64]
In = TypeVar("In")
Out = TypeVar("Out")

# Sentences for comparing int8 with float32. Each is paired with each other one, which gives sure
# and unsure verdicts of every kind.
_PROBES = (
    "Two workers in helmets are repairing the roof of an old school.",
    "Some people are working outdoors.",
    "Nobody has touched the school's roof since 1998.",
    "The council says that the repairs may cost over $40,000, unless a grant arrives by May.",
    "The repairs will be expensive.",
)
# How far int8 may move the probability of a label.
_MEAN_GAP, _WIDEST_GAP = 0.03, 0.2
# A narrow model's steps are too short to be worth sharing between cores.
_WIDEST_UNSHARED = 384


class Runtime(Protocol):
    tokens_per_batch: int

    def run(
        self, ids: Ids, layers: Sequence[int], types: Ids | None = None
    ) -> tuple[Floats, list[Floats]]:
        """(batch, length) -> logits (batch, labels), and each layer's (batch, length, width)."""

    def embed(self, ids: Ids) -> Floats:
        """Rows of the table of word pieces."""

    def map(self, work: Callable[[In], Out], batches: Iterable[In]) -> Iterator[Out]: ...


class TorchRuntime:
    """The model as transformers runs it, in float32, on any device."""

    def __init__(self, model: Classifier, device: torch.device) -> None:
        from transformers import AutoModelForSequenceClassification

        self.device = device
        self.tokens_per_batch = 2048 if device.type == "cpu" else 16384
        with quiet_loading():
            network, loading = AutoModelForSequenceClassification.from_pretrained(
                model.folder, dtype=torch.float32, trust_remote_code=False, output_loading_info=True
            )
        # transformers would fill these with random numbers.
        if missing := sorted(loading["missing_keys"]):
            raise InputError(f"{model.name} is not a sequence classifier: it lacks {missing[0]}")
        # A decoder such as GPT-2 takes a batch only if it has a padding token. We never pad.
        if getattr(network.config, "pad_token_id", None) is None:
            network.config.pad_token_id = -1
        for name, weight in network.named_parameters():
            weight.data = model.adapted(name, weight.data)
        self.network = network.to(device).eval()

    def run(
        self, ids: Ids, layers: Sequence[int], types: Ids | None = None
    ) -> tuple[Floats, list[Floats]]:
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": types}
        tensors = {
            name: torch.as_tensor(array, device=self.device)
            for name, array in inputs.items()
            if array is not None
        }
        with torch.inference_mode():
            output = self.network(**tensors, output_hidden_states=bool(layers))
        # In an encoder-decoder such as BART, only the encoder's states line up with the words.
        hidden = output.get("encoder_hidden_states") or output.get("hidden_states")
        states = [hidden[layer].cpu().numpy() for layer in layers]
        return output.logits.cpu().numpy(), states

    def embed(self, ids: Ids) -> Floats:
        rows: Floats = self.network.get_input_embeddings().weight.data[ids].cpu().numpy()
        return rows

    def map(self, work: Callable[[In], Out], batches: Iterable[In]) -> Iterator[Out]:
        return map(work, batches)


class OnnxRuntime:
    """The int8 graph of `deberta_graph`, with a batch on each core."""

    # Small enough for a batch's activations to stay in the processor's cache.
    tokens_per_batch = 256

    def __init__(self, model: Classifier) -> None:
        from safetensors import safe_open

        is_wide = model.width > _WIDEST_UNSHARED
        self.session = open_export(model, torch.get_num_threads() if is_wide else 1)
        with safe_open(model.folder / "model.safetensors", framework="pt") as weights:
            table = weights.get_tensor(WORD_EMBEDDINGS)
        self.embeddings = (table.float() if table.dtype is torch.bfloat16 else table).numpy()
        # The table is mapped from the file. Reading it once now keeps memory level afterwards.
        self.embeddings.view(np.uint8).max()
        self.limit: int = model.settings["max_position_embeddings"]
        self.depth = model.depth
        self.rows = position_rows(model.settings["position_buckets"], self.limit)

    def run(
        self, ids: Ids, layers: Sequence[int], types: Ids | None = None
    ) -> tuple[Floats, list[Floats]]:
        offsets = np.arange(1 - ids.shape[1], ids.shape[1] + 1)
        logits, *states = self.session.run(
            ["logits", *(f"state_{layer}" for layer in layers)],
            {
                "embeddings": self.embed(ids),
                "key_rows": self.rows[self.limit - offsets],
                "query_rows": self.rows[self.limit + offsets],
                "stride": np.array([1 if self.depth in layers else ids.shape[1]]),
            },
        )
        return logits, [state.reshape(*ids.shape, -1) for state in states]

    def embed(self, ids: Ids) -> Floats:
        rows: Floats = self.embeddings[ids].astype(np.float32, copy=False)
        return rows

    def map(self, work: Callable[[In], Out], batches: Iterable[In]) -> Iterator[Out]:
        with ThreadPoolExecutor(torch.get_num_threads()) as threads:
            yield from threads.map(work, batches)


def tuned_runtime(model: Classifier) -> Runtime:
    """The int8 runtime, or torch's if int8 changes this model's verdicts on the probe sentences.

    The pinned models are known to tolerate int8, and are not probed.
    """
    tuned = OnnxRuntime(model)
    if model.folder.name == PINNED_REVISIONS.get(model.name):
        return tuned
    agrees, differs = map(export_file(model).with_suffix, (".agrees", ".differs"))
    if agrees.exists():
        return tuned
    plain = TorchRuntime(model, torch.device("cpu"))
    if not differs.exists():
        ids = [np.array([model.encode(*pair).ids]) for pair in permutations(_PROBES, 2)]
        first, second = (
            np.exp([model.log_probs(each.run(row, ())[0])[0] for row in ids])
            for each in (tuned, plain)
        )
        gaps = np.abs(first - second).max(axis=1)
        is_close = gaps.mean() <= _MEAN_GAP and gaps.max() <= _WIDEST_GAP
        with suppress(OSError):  # With a read-only cache, the comparison runs at each load.
            (agrees if is_close else differs).touch()
        return tuned if is_close else plain
    return plain


def position_rows(buckets: int, limit: int) -> Ids:
    """DeBERTa's embedding row for each offset from -limit to limit: linear, then logarithmic."""
    offsets, linear = np.arange(-limit, limit + 1), buckets // 2
    distance = np.abs(offsets)
    growth = np.log(np.maximum(distance, linear) / linear) / np.log((limit - 1) / linear)
    bucket = np.where(distance <= linear, distance, np.ceil(growth * (linear - 1)) + linear)
    rows: Ids = np.clip(np.sign(offsets) * bucket + buckets, 0, 2 * buckets - 1).astype(np.int64)
    return rows
