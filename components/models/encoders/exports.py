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

# Part of an export's name. Raise it with any change to the graph.
GRAPH_FORMAT = 2
WORD_EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"


def cache_folder() -> Path:
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("EPR_CACHE") or home / "spacy-epr")


def export_file(model: Classifier) -> Path:
    identity = json.dumps([model.digest, model.settings], sort_keys=True)
    digest = blake2b(identity.encode(), digest_size=8).hexdigest()
    return cache_folder() / f"deberta-{digest}-v{GRAPH_FORMAT}.onnx"


def open_export(model: Classifier) -> Any:
    """An inference session. An export that is absent or does not open is made anew."""
    target = export_file(model)
    if session := _session_if_whole(target):
        return session
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            if session := _session_if_whole(target):
                return session
            with drafted(target, exclusive=True) as draft:
                draft.write_bytes(_graph_bytes(model))
    except OSError as error:
        raise InputError(
            f"cannot write the tuned model to {target.parent} ({error.strerror}): "
            "set EPR_CACHE to a folder that can be written"
        ) from error
    return new_session(target)


def new_session(graph: Path | bytes) -> Any:
    # Read at import. Otherwise ONNX Runtime writes a device id and queues events for upload.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # or it keeps a plan for every batch shape
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def _session_if_whole(path: Path) -> Any:
    with suppress(Exception):  # ONNX Runtime's errors share no narrower base.
        return new_session(path)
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
