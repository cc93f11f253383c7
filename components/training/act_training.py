"""Training an act head."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from ..models.heads.act_head import ActHead, word_features
from ..pipeline.batching import batches
from ..pipeline.claims.readers import Reader
from .corpora.act_mix import ActLine
from .fitting import fit

_STEPS, _BATCH, _LEARNING_RATE = 700, 256, 0.02
_WORD_DECAY, _STATE_DECAY = 2e-5, 2e-3


class ActExample(NamedTuple):
    line: ActLine
    clause: int
    words: list[int]
    states: Tensor

    @property
    def act(self) -> int:
        return int(self.line.acts[self.clause] or 0)


def act_examples(
    reader: Reader, lines: Sequence[ActLine], layers: Sequence[int]
) -> list[ActExample]:
    """A training example for each clause whose act is known."""
    return [
        ActExample(line, clause, words, torch.tensor(states[clause], dtype=torch.float32))
        for batch in batches(tqdm(lines, "Reading", unit="line"), 512)
        for line, states in zip(
            batch, reader.span_states([(e.text, e.spans) for e in batch], layers), strict=True
        )
        for clause, words in enumerate(word_features(line.text, line.spans))
        if line.acts[clause] is not None
    ]


def train_act_head(examples: Sequence[ActExample], layers: Sequence[int], seed: int = 0) -> ActHead:
    states = torch.stack([each.states for each in examples])
    acts = torch.tensor([each.act for each in examples])
    head = ActHead(layers, states.shape[1] // max(len(layers), 1))
    if layers:
        # Scale the states to a fixed length, so that a step moves their part as far as the words'.
        head.mean, head.scale = states.mean(dim=0), states.std(dim=0) * states.shape[1] ** 0.5 / 8

    def loss(batch: list[int]) -> Tensor:
        logits = head([examples[n].words for n in batch], states[batch])
        decay = _WORD_DECAY * head.by_words.square().sum()
        decay += _STATE_DECAY * head.by_states.square().sum()
        return nn.functional.cross_entropy(logits, acts[batch]) + decay

    drawn = np.random.default_rng(seed).integers(len(examples), size=(_STEPS, _BATCH))
    fit(torch.optim.Adam(head.parameters(), _LEARNING_RATE), drawn.tolist(), loss)
    return head
