"""The int8 graphs on disk: each is made once, and opened by ONNX Runtime."""

import json
import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

from filelock import FileLock

from ... import InputError
from ...files.output import drafted
from .classifier import Classifier
from .feature_store import Floats

# Part of an export's name. Raise it with any change to the graph.
GRAPH_FORMAT = 3
WORD_EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"
_MOST_THREADS_A_BATCH = 4


def cache_folder() -> Path:
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("EPR_CACHE") or home / "spacy-epr")


def export_file(model: Classifier) -> Path:
    identity = json.dumps([model.digest, model.settings], sort_keys=True)
    digest = blake2b(identity.encode(), digest_size=8).hexdigest()
    return cache_folder() / f"deberta-{digest}-v{GRAPH_FORMAT}.onnx"


def open_export(model: Classifier, threads: int = 1) -> "Session":
    """An inference session. An export that is absent or does not open is made anew."""
    target = export_file(model)
    if session := _session_if_whole(target, threads):
        return session
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            if session := _session_if_whole(target, threads):
                return session
            with drafted(target, exclusive=True) as draft:
                draft.write_bytes(_graph_bytes(model))
    except OSError as error:
        raise InputError(
            f"cannot write the tuned model to {target.parent} ({error.strerror}): "
            "set EPR_CACHE to a folder that can be written"
        ) from error
    return Session(target, threads)


class Session:
    """A graph in ONNX Runtime. Any thread may run it.

    With `threads` over 1, cores that have no batch of their own help with another's.
    """

    def __init__(self, graph: Path | bytes, threads: int = 1) -> None:
        self._graph, self._threads = graph, min(threads, _MOST_THREADS_A_BATCH)
        self._by_process = {os.getpid(): _open(graph, self._threads)}

    def run(self, outputs: list[str] | None, inputs: dict[str, Any]) -> list[Floats]:
        # A forked process lacks the helper threads, and could wait on them for ever.
        if self._threads > 1 and os.getpid() not in self._by_process:
            self._by_process[os.getpid()] = _open(self._graph, 1)
        results: list[Floats] = [*self._by_process.values()][-1].run(outputs, inputs)
        return results


def _open(graph: Path | bytes, threads: int) -> Any:
    # Read at import. Otherwise ONNX Runtime writes a device id and queues events for upload.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # or it keeps a plan for every batch shape
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def _session_if_whole(path: Path, threads: int) -> Session | None:
    with suppress(Exception):  # ONNX Runtime's errors share no narrower base.
        return Session(path, threads)
    return None


def _graph_bytes(model: Classifier) -> bytes:
    from safetensors import safe_open

    from .deberta_graph import build_graph

    with safe_open(model.folder / "model.safetensors", framework="pt") as stored:
        graph = build_graph(
            model.settings,
            lambda name: model.adapted(name, stored.get_tensor(name).float()).numpy(),
        )
    serialized: bytes = graph.SerializeToString()
    return serialized
