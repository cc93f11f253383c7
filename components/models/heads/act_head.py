"""The head that tells what a clause of an answer does: whether it asserts anything."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from zlib import crc32

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from ..encoders.feature_store import Floats
from .claim_head import ANY_ENCODER
from .weight_files import SavedModule

BUNDLED_ACTS = Path(__file__).parents[2] / "bundled" / "acts"
Spans = tuple[tuple[int, int], ...]

_BUCKETS = 2**14
_TOKEN = re.compile(r"[^\W\d]+|\d+|\S")
# To err on the side of checking, a clause counts as asserting or affirming from this probability
# on.
_LEAST_LIKELY = 0.2


class Act(IntEnum):
    ASSERTS = 0
    TALK = 1
    AFFIRMS = 2  # "Of course!", which is a yes if something was asked
    TOPIC = 3  # it names what the lines under it are about
    ABSENT = 4  # it says that the source lacks something


class ActHead(SavedModule):
    """A linear model of a clause's words, and of its mean states at `layers`.

    Those layers lie below the adapters, so one head serves an encoder with any adapter. With no
    layers it serves any encoder.
    """

    description = "act head"
    read_layers: Tensor
    mean: Tensor
    scale: Tensor

    def __init__(self, layers: Sequence[int], width: int) -> None:
        super().__init__()
        self.register_buffer("read_layers", torch.tensor(layers, dtype=torch.long))
        self.register_buffer("mean", torch.zeros(len(layers) * width))
        self.register_buffer("scale", torch.ones(len(layers) * width))
        self.by_words = nn.Parameter(torch.zeros(_BUCKETS, len(Act)))
        self.by_states = nn.Parameter(torch.zeros(len(layers) * width, len(Act)))

    @property
    def layers(self) -> list[int]:
        return self.read_layers.tolist()

    def forward(self, words: Sequence[Sequence[int]], states: Tensor) -> Tensor:
        """Logits, (clauses, acts). `words` has each clause's `word_features`."""
        starts = torch.tensor([0, *accumulate(map(len, words[:-1]))])
        flat = torch.tensor([each for own in words for each in own])
        by_words = nn.functional.embedding_bag(flat, self.by_words, starts, mode="sum")
        return by_words + (states - self.mean) / self.scale @ self.by_states

    def acts(self, text: str, spans: Spans, states: Floats) -> list[Act]:
        return list(map(self.act_of, word_features(text, spans), torch.tensor(states).float()))

    def act_of(self, words: Sequence[int], states: Tensor) -> Act:
        with torch.inference_mode():
            (shares,) = self([words], states[None]).softmax(dim=1)
        careful = (act for act in (Act.ASSERTS, Act.AFFIRMS) if shares[act] >= _LEAST_LIKELY)
        return next(careful, Act(int(shares.argmax())))


def word_features(text: str, spans: Spans) -> list[list[int]]:
    """For each clause, hashed features of its words, word pairs and the text on either side."""
    features = []
    for start, end in spans:
        tokens = _TOKEN.findall(text[start:end].replace("’", "'"))
        words = ["0" if token.isdigit() else token.lower() for token in tokens]
        before, following = (_TOKEN.findall(each.lower()) for each in (text[:start], text[end:]))
        names = {
            "",
            *words,
            *map(" ".join, pairwise(["^", *words, "$"])),
            *(f"{word[:5]}~" for word in words),
            *(f"<{word}" for word in (*before[:1], *before[-3:]) or "^"),
            *(f">{word}" for word in (*following[:3], *following[-1:]) or "$"),
            f"capitals {min(sum(token[0].isupper() for token in tokens[1:]), 3)}",
            f"length {min(len(words), 12) // 2}",
        }
        features.append(sorted(crc32(name.encode()) % _BUCKETS for name in names))
    return features


@cache
def bundled_acts(published: str | None) -> ActHead:
    """The bundled act head for the encoder with this published digest, or else the generic one."""
    path = BUNDLED_ACTS / f"{published}.safetensors"
    path = path if path.is_file() else BUNDLED_ACTS / f"{ANY_ENCODER}.safetensors"
    weights = load_file(path)
    layers = weights["read_layers"].tolist()
    return ActHead(layers, len(weights["mean"]) // max(len(layers), 1)).from_disk(path)
