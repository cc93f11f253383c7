"""The one boundary to the Hugging Face hub: pinned revisions, downloaded once."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ... import MissingModelError

CROSS_ENCODER = "cross-encoder/nli-deberta-v3-xsmall"
BASE_CROSS_ENCODER = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
LARGE_CROSS_ENCODER = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MPNET = "sentence-transformers/all-mpnet-base-v2"

PINNED_REVISIONS = {
    CROSS_ENCODER: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    BASE_CROSS_ENCODER: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    LARGE_CROSS_ENCODER: "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    MINILM: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MPNET: "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    "distilbert/distilgpt2": "2290a62682d06624634c1f46a6ad5be0f47f38aa",
    "openai-community/gpt2": "607a30d783dfa663caf39e06633721c8d4cfcd7e",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
}

# Only these are downloaded with the weights, since repositories also hold copies for other
# frameworks.
_SETTINGS = ["*.json", "*.txt", "*.model"]
_UNWANTED = ["onnx/*", "openvino/*", "coreml/*"]
# In transformers' order of preference. An index beside one of these names lists its shards.
_WEIGHTS = ["model.safetensors", "pytorch_model.bin"]
_VOCABULARIES = ["tokenizer.json", "vocab.*", "*.model"]


def model_folder(name: str, revision: str | None = None) -> Path:
    """The local folder of a hub model, or `name` itself if that is a folder.

    It holds a config, weights and a tokenizer, or MissingModelError says which it lacks.
    """
    if Path(name).is_dir():
        folder = Path(name)
        advice = "Save the model and its tokenizer in one folder, with save_pretrained."
    elif Path(name).is_absolute() or name.startswith("."):
        raise MissingModelError(f"there is no model at {name}: expected a folder")
    else:
        revision = revision or PINNED_REVISIONS.get(name)
        folder, advice = _from_hub(name, revision), _how_to_download(name, revision)
    if missing := " and no ".join(_missing_parts(folder)):
        raise MissingModelError(f"{name} is not a whole model: it has no {missing}\n{advice}")
    return folder


def last_saved(name: str) -> int | None:
    """When a model's folder was last written, to notice a new save. None for a hub name."""
    return max((file.stat().st_mtime_ns for file in Path(name).glob("*.*")), default=None)


def weight_files(folder: Path) -> list[Path]:
    """The files that transformers would read. Empty if any is absent."""
    for name in _WEIGHTS:
        if (folder / name).is_file():
            return [folder / name]
        if (index := folder / f"{name}.index.json").is_file():
            names = json.loads(index.read_bytes())["weight_map"].values()
            shards = sorted({folder / shard for shard in names})
            if all(shard.is_file() for shard in shards):
                return shards
    return []


@contextmanager
def quiet_loading() -> Iterator[None]:
    """Hide the progress bar that transformers draws even for weights that are on disk."""
    from transformers.utils import logging

    was_shown = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        if was_shown:
            logging.enable_progress_bar()


def _missing_parts(folder: Path) -> list[str]:
    found = {
        "config.json": (folder / "config.json").is_file(),
        "weights": weight_files(folder),
        "tokenizer": any(file.is_file() for name in _VOCABULARIES for file in folder.glob(name)),
    }
    return [part for part, is_there in found.items() if not is_there]


def _from_hub(name: str, revision: str | None) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import GatedRepoError, LocalEntryNotFoundError

    def snapshot(patterns: list[str], *, local: bool = False) -> Path:
        folder = snapshot_download(
            name,
            revision=revision,
            allow_patterns=patterns,
            ignore_patterns=_UNWANTED,
            local_files_only=local,
        )
        return Path(folder)

    try:
        # Another program may have cached only the files that it needed.
        with suppress(LocalEntryNotFoundError):
            if not _missing_parts(folder := snapshot(["config.json"], local=True)):
                return folder
        folder = snapshot(_SETTINGS)
        for weights in _WEIGHTS:
            if not weight_files(folder):
                snapshot([weights, weights.replace(".", "-*.")])
        return folder
    except GatedRepoError as error:
        raise MissingModelError(
            f"the model {name} is gated: its authors ask you to accept their terms first\n"
            f"Ask for access at https://huggingface.co/{name}, then run: hf auth login"
        ) from error
    # The hub client raises its HTTP library's errors as well as its own.
    except Exception as error:
        cause = str(error).partition("\n")[0]
        raise MissingModelError(
            f"the model {name} is not on this machine and could not be downloaded ({cause})\n"
            + _how_to_download(name, revision)
        ) from error


def _how_to_download(name: str, revision: str | None) -> str:
    pin = f" --revision {revision}" if revision else ""
    return f"With a network connection, run: hf download {name}{pin}"
