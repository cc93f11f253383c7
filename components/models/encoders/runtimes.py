"""Two ways to run the cross-encoder on batches of equal length: tuned, and as published."""

import json
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import blake2b
from pathlib import Path
from typing import Protocol, TypeVar

import numpy as np
import torch
from filelock import FileLock
from numpy.typing import NDArray

from ...errors import InputError
from .feature_store import Floats
from .hub import quiet_loading

Ids = NDArray[np.int64]
In = TypeVar("In")
Out = TypeVar("Out")

# Part of an export's name. Raise it with any change to the graph.
GRAPH_FORMAT = 1
_WORD_EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"
_SUPPORTED = {
    "model_type": "deberta-v2",
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
    "norm_rel_ebd": "layer_norm",
    "position_biased_input": False,
    "relative_attention": True,
    "share_att_key": True,
    "type_vocab_size": 0,
}


class Runtime(Protocol):
    tokens_per_batch: int

    def run(self, ids: Ids, layers: Sequence[int]) -> tuple[Floats, list[Floats]]:
        """(batch, length) -> logits (batch, labels), and each layer's (batch, length, width)."""

    def map(self, work: Callable[[In], Out], batches: Iterable[In]) -> list[Out]: ...


class TorchRuntime:
    """The model as transformers runs it, in float32, on any device."""

    def __init__(self, folder: Path, device: torch.device) -> None:
        from transformers import AutoModelForSequenceClassification

        self.device = device
        self.tokens_per_batch = 2048 if device.type == "cpu" else 16384
        with quiet_loading():
            model = AutoModelForSequenceClassification.from_pretrained(folder)
        self.model = model.to(device).eval()

    def run(self, ids: Ids, layers: Sequence[int]) -> tuple[Floats, list[Floats]]:
        with torch.inference_mode():
            output = self.model(torch.as_tensor(ids, device=self.device), output_hidden_states=True)
        states = [output.hidden_states[layer].cpu().numpy() for layer in layers]
        return output.logits.cpu().numpy(), states

    def map(self, work: Callable[[In], Out], batches: Iterable[In]) -> list[Out]:
        return [work(batch) for batch in batches]


class OnnxRuntime:
    """The int8 graph of `deberta_graph`, with a batch on each core."""

    # Small enough for a batch's activations to stay in the processor's cache.
    tokens_per_batch = 256

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from safetensors import safe_open

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every batch shape
        self.session = onnxruntime.InferenceSession(
            exported_graph(folder), options, providers=["CPUExecutionProvider"]
        )
        with safe_open(folder / "model.safetensors", framework="pt") as weights:
            self.embeddings = weights.get_tensor(_WORD_EMBEDDINGS).numpy()
        # The table is mapped from the file. Reading it once now keeps memory level afterwards.
        self.embeddings.max()
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self.limit: int = config["max_position_embeddings"]
        self.rows = position_rows(config["position_buckets"], self.limit)

    def run(self, ids: Ids, layers: Sequence[int]) -> tuple[Floats, list[Floats]]:
        offsets = np.arange(1 - ids.shape[1], ids.shape[1] + 1)
        logits, *states = self.session.run(
            ["logits", *(f"state_{layer}" for layer in layers)],
            {
                "embeddings": self.embeddings[ids],
                "key_rows": self.rows[self.limit - offsets],
                "query_rows": self.rows[self.limit + offsets],
            },
        )
        return logits, [state.reshape(*ids.shape, -1) for state in states]

    def map(self, work: Callable[[In], Out], batches: Iterable[In]) -> list[Out]:
        with ThreadPoolExecutor(torch.get_num_threads()) as threads:
            return list(threads.map(work, batches))


def position_rows(buckets: int, limit: int) -> Ids:
    """DeBERTa's embedding row for each offset from -limit to limit: linear, then logarithmic."""
    offsets, linear = np.arange(-limit, limit + 1), buckets // 2
    distance = np.abs(offsets)
    growth = np.log(np.maximum(distance, linear) / linear) / np.log((limit - 1) / linear)
    bucket = np.where(distance <= linear, distance, np.ceil(growth * (linear - 1)) + linear)
    rows: Ids = np.clip(np.sign(offsets) * bucket + buckets, 0, 2 * buckets - 1).astype(np.int64)
    return rows


def cache_folder() -> Path:
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("EPR_CACHE") or home / "spacy-epr")


def exported_graph(folder: Path) -> Path:
    """Export once. The file gets its name only when it is whole."""
    weights = (folder / "model.safetensors").resolve()
    identity = f"{weights}:{weights.stat().st_size}:{weights.stat().st_mtime_ns}"
    digest = blake2b(identity.encode(), digest_size=8).hexdigest()
    target = cache_folder() / f"deberta-{digest}-v{GRAPH_FORMAT}.onnx"
    if target.exists():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            if not target.exists():
                with target.with_suffix(".part").open("wb") as partial:
                    partial.write(_graph_bytes(folder))
                    partial.flush()
                    os.fsync(partial.fileno())
                target.with_suffix(".part").replace(target)
    except OSError as error:
        raise InputError(
            f"cannot write the tuned model to {target.parent} ({error.strerror}): "
            "set EPR_CACHE to a folder that can be written"
        ) from error
    return target


def _graph_bytes(folder: Path) -> bytes:
    from safetensors import safe_open

    from .deberta_graph import build_graph

    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    for setting, expected in _SUPPORTED.items():
        if config.get(setting) != expected:
            raise InputError(
                f"the tuned runtime runs DeBERTa-v3 models, with {setting} = {expected!r}, "
                f"and {folder} has {config.get(setting)!r}: set tuned = false"
            )
    with safe_open(folder / "model.safetensors", framework="numpy") as stored:
        names = set(stored.keys()) - {_WORD_EMBEDDINGS}
        weights = {name: stored.get_tensor(name) for name in names}
    serialized: bytes = build_graph(config, weights).SerializeToString()
    return serialized
