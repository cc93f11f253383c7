"""The one boundary to the Hugging Face hub: pinned revisions, downloaded once."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...errors import MissingModelError

CROSS_ENCODER = "cross-encoder/nli-deberta-v3-xsmall"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MPNET = "sentence-transformers/all-mpnet-base-v2"

PINNED_REVISIONS = {
    CROSS_ENCODER: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    MINILM: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MPNET: "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    "distilbert/distilgpt2": "2290a62682d06624634c1f46a6ad5be0f47f38aa",
    "openai-community/gpt2": "607a30d783dfa663caf39e06633721c8d4cfcd7e",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
}

# Repositories also hold the same weights for other frameworks.
_WANTED = ["*.json", "*.txt", "*.model"]
_UNWANTED = ["onnx/*", "openvino/*", "coreml/*"]


def model_folder(name: str, revision: str | None = None) -> Path:
    """The local folder of a hub model, or `name` itself if that is a folder."""
    if Path(name).is_dir():
        return Path(name)
    revision = revision or PINNED_REVISIONS.get(name)
    try:
        return _cached(name, revision) or _download(name, revision)
    # The hub client raises its HTTP library's errors as well as its own.
    except Exception as error:
        command = f"hf download {name}" + (f" --revision {revision}" if revision else "")
        cause = str(error).partition("\n")[0]
        raise MissingModelError(
            f"the model {name} is not on this machine and could not be downloaded ({cause})\n"
            f"With a network connection, run: {command}"
        ) from error


@contextmanager
def quiet_loading() -> Iterator[None]:
    """transformers draws a progress bar even for weights that are on disk."""
    from transformers.utils import logging

    was_shown = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        if was_shown:
            logging.enable_progress_bar()


def _cached(name: str, revision: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    # The weights come last, so where they are, no download was left half done.
    weights = try_to_load_from_cache(name, "model.safetensors", revision=revision)
    return Path(weights).parent if isinstance(weights, str) else None


def _download(name: str, revision: str | None) -> Path:
    from huggingface_hub import hf_hub_download, snapshot_download

    snapshot_download(name, revision=revision, allow_patterns=_WANTED, ignore_patterns=_UNWANTED)
    return Path(hf_hub_download(name, "model.safetensors", revision=revision)).parent
