"""What the folder of an NLI sequence classifier says: its labels, its sizes and its tokenizer."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from hashlib import file_digest, sha256
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from safetensors import safe_open
from tokenizers import Encoding, Tokenizer
from torch import Tensor

from ... import InputError
from ...logic.labels import LABELS, Label
from .adapters import Adapter
from .feature_store import Floats
from .hub import model_folder, weight_files

MAX_PIECES = 512

_LABEL_NAMES = {
    Label.ENTAILMENT: "entailment entail entails entailed supports supported",
    Label.CONTRADICTION: "contradiction contradict contradicts refutes refuted",
    Label.NEUTRAL: "neutral notenoughinfo",
}
_MEANINGS = {name: label for label, names in _LABEL_NAMES.items() for name in names.split()}
_TWO_WAY_NO = "notentailment nonentailment notentailed notsupported unsupported".split()
_NEVER = -20.0

# The one architecture that `deberta_graph` writes out.
_DEBERTA_V3 = {
    "model_type": "deberta-v2",
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
    "norm_rel_ebd": "layer_norm",
    "position_biased_input": False,
    "relative_attention": True,
    "share_att_key": True,
    "type_vocab_size": 0,
}
_SIZES = (
    "hidden_size num_attention_heads num_hidden_layers max_position_embeddings layer_norm_eps"
).split()


def wrong_encoder(trained_for: str, given: str) -> InputError:
    given = "the weights now in its place" if given == trained_for else given
    return InputError(
        f"this pipeline was trained for the encoder {trained_for}, and cannot read {given}. "
        "Give the encoder without a pipeline to use it untrained, or train heads for it with "
        "`epr train FILE -o DIR --encoder NAME`."
    )


class Classifier:
    """An NLI classifier's folder, with its labels, sizes and tokenizer.

    Raises MissingModelError if there is no such model, and InputError if it is not for NLI.
    """

    def __init__(self, name: str, revision: str | None, adapter: str | None = None) -> None:
        self.name = name
        self.folder = model_folder(name, revision)
        self.is_local = Path(name).is_dir()
        try:
            self.settings: dict[str, Any] = json.loads((self.folder / "config.json").read_bytes())
        except ValueError as error:
            raise InputError(f"the config.json of {name} is not valid JSON: {error}") from None
        self.columns = _label_columns(name, self.settings.get("id2label") or {})
        self.is_deberta_v3 = _is_deberta_v3(self.settings, self.folder)
        config, self._tokenizer, self.takes_types, limit = (
            _open_deberta(self.settings, self.folder) if self.is_deberta_v3 else self._open()
        )
        self.width: int = config.hidden_size
        self.depth: int = config.num_hidden_layers
        positions = getattr(config, "max_position_embeddings", 0)
        self.max_pieces: int = min(MAX_PIECES, limit, positions if positions > 0 else limit)
        self.piece_count: int = self._tokenizer.get_vocab_size(with_added_tokens=False)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        added = self._tokenizer.get_added_tokens_decoder().values()
        markers = [re.escape(token.content) for token in added if token.special]
        self._marker = re.compile("|".join(markers))
        self.adapter = Adapter(adapter) if adapter else None
        if self.adapter and self.adapter.encoder_digest != self.published_digest:
            raise wrong_encoder(self.adapter.encoder_name, name)

    @property
    def digest(self) -> str:
        """A checksum of the weights and any adapter, which does not depend on paths or dates."""
        return self.published_digest + (f"+{self.adapter.digest}" if self.adapter else "")

    def adapted(self, name: str, weight: Tensor) -> Tensor:
        return self.adapter.merged(name, weight) if self.adapter else weight

    @cached_property
    def published_digest(self) -> str:
        digests = []
        for path in weight_files(self.folder):
            with path.open("rb") as file:
                digests.append(file_digest(file, "sha256").digest())
        return sha256(b"".join(digests)).hexdigest()[:16]

    def encode(self, *sides: str) -> Encoding:
        # Swap the case of a user's own "[SEP]" or "</s>", so it stays text and keeps its offsets.
        premise, hypothesis = (self._marker.sub(lambda m: m[0].swapcase(), side) for side in sides)
        return self._tokenizer.encode(premise, hypothesis)

    def pieces_of(self, words: Sequence[str]) -> list[list[int]]:
        """Each word's piece ids, as it is tokenized after a space."""
        spaced = (self._tokenizer.encode(f" {word}", add_special_tokens=False) for word in words)
        return [each.ids or [0] for each in spaced]

    def log_probs(self, logits: Floats) -> Floats:
        """(pairs, the model's labels) -> (pairs, 3), in the order of LABELS."""
        own = logits - np.logaddexp.reduce(logits, 1, keepdims=True)
        ours = np.full((len(logits), len(LABELS)), _NEVER, dtype=np.float32)
        ours[:, self.columns] = own
        return ours

    def _open(self) -> tuple[Any, Tokenizer, bool, int]:
        from transformers import AutoConfig, AutoTokenizer

        try:
            config = AutoConfig.from_pretrained(self.folder, trust_remote_code=False)
            tokenizer = AutoTokenizer.from_pretrained(self.folder, trust_remote_code=False)
            pieces = tokenizer.backend_tokenizer
        except (AttributeError, ImportError, OSError, ValueError) as error:
            raise InputError(f"transformers cannot open {self.name}: {error}") from error
        takes_types = "token_type_ids" in tokenizer.model_input_names
        return config, pieces, takes_types, tokenizer.model_max_length


def _open_deberta(settings: Mapping[str, Any], folder: Path) -> tuple[Any, Tokenizer, bool, int]:
    """Open a DeBERTa's settings and tokenizer without transformers, which is slow to import."""
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    return SimpleNamespace(**settings), tokenizer, False, MAX_PIECES


def _is_deberta_v3(settings: Mapping[str, Any], folder: Path) -> bool:
    """Whether `deberta_graph` can run this model. Any other DeBERTa is left to transformers."""
    attends_to = settings.get("pos_att_type") or ""
    width, positions = settings.get("hidden_size"), settings.get("max_position_embeddings")
    return (
        all(settings.get(name) == value for name, value in _DEBERTA_V3.items())
        and "p2c" in attends_to
        and "c2p" in attends_to
        and settings.get("position_buckets", 0) > 0
        and not settings.get("conv_kernel_size")
        and all(name in settings for name in _SIZES)
        and settings.get("embedding_size", width) == width
        and settings.get("max_relative_positions", -1) in (-1, positions)
        and settings.get("attention_head_size") in (None, width / settings["num_attention_heads"])
        and all((folder / name).is_file() for name in ("model.safetensors", "tokenizer.json"))
        and _has_classifier(folder / "model.safetensors")
    )


def _has_classifier(weights: Path) -> bool:
    with safe_open(weights, "pt") as stored:
        return {"classifier.weight", "pooler.dense.weight"} <= set(stored.keys())


def _label_columns(model: str, id2label: Mapping[str, str]) -> list[int]:
    """Where each of the model's outputs goes in LABELS. A two-way model's "no" is neutral."""
    names = [str(id2label[column]) for column in sorted(id2label, key=int)]
    meanings = (
        _MEANINGS | dict.fromkeys(_TWO_WAY_NO, Label.NEUTRAL) if len(names) == 2 else _MEANINGS
    )
    labels = [meanings.get(re.sub(r"[\W_]", "", name.lower())) for name in names]
    columns = [LABELS.index(label) for label in labels if label is not None]
    if len(set(columns)) == len(names) > 1 and Label.ENTAILMENT in labels:
        return columns
    copying = (
        "" if Path(model).is_dir() else f"copy it with `hf download {model} --local-dir DIR`, "
    )
    raise InputError(
        f"cannot tell what the labels of {model} mean: it has {', '.join(names) or 'no names'}, "
        "and an NLI classifier has entailment, neutral and contradiction, or entailment and "
        f"not_entailment. If it is one, {copying}name its outputs in its config.json, as in "
        '"id2label": {"0": "entailment", "1": "neutral", "2": "contradiction"}, '
        "and give that folder as the encoder."
    )
