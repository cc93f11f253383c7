"""Training a low-rank adapter for the upper layers of a DeBERTa encoder."""

import random
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from .. import InputError
from ..logic.epr.supervision import label_loss
from ..logic.labels import LABELS
from ..models.encoders.adapters import Factors
from ..models.encoders.cross_encoder import CrossEncoder
from ..models.encoders.runtimes import TorchRuntime
from ..pipeline.batching import batches
from .corpora.encoder_mix import Lesson
from .fitting import fit

_ADAPTED = (
    "attention.self.value_proj attention.output.dense intermediate.dense output.dense".split()
)
_RANK, _SCALE = 16, 2.0
_LEARNING_RATE, _WARM_UP_STEPS = 6e-4, 30
# A step takes several groups of like length, since a kind of lesson tends to have one length.
_GROUP_PIECES, _GROUP_LESSONS, _GROUPS_A_STEP = 420, 12, 3
# The encoder is very sure of most pairs. Softened, its verdicts also hold their margins in place.
_TEMPERATURE = 2.5
# Labels are noisy: a lesson's target keeps this share for the wrong ones.
_DOUBT = 0.03


class _Read(NamedTuple):
    """A lesson after the frozen layers: (pieces, width) states, and the encoder's own verdict."""

    lesson: Lesson
    states: Tensor
    log_probs: Tensor


class UpperLayers(nn.Module):
    """The classifier from layer `first` on. Only the adapter's factors are its parameters."""

    def __init__(self, encoder: CrossEncoder, first: int) -> None:
        super().__init__()
        if not encoder.model.is_deberta_v3:
            raise InputError(f"adapters are trained for DeBERTa-v3, which {encoder.name} is not")
        network = TorchRuntime(encoder.model, encoder.device).network.requires_grad_(False)
        stack = network.deberta.encoder
        self._frozen: tuple[Any, ...] = (
            stack,
            stack.layer[first:],
            network.pooler,
            network.classifier,
        )
        self._order = [encoder.model.columns.index(column) for column in range(len(LABELS))]
        self._names: list[str] = []
        self.ups, self.downs = nn.ParameterList(), nn.ParameterList()
        for number in range(first, len(stack.layer)):
            for part in _ADAPTED:
                name = f"deberta.encoder.layer.{number}.{part}"
                linear = network.get_submodule(name)
                linear.register_forward_hook(partial(self._adapt, len(self._names)))
                self._names.append(f"{name}.weight")
                self.ups.append(torch.zeros(linear.out_features, _RANK))
                self.downs.append(nn.Linear(linear.in_features, _RANK).weight)
        self.to(encoder.device)

    def _adapt(self, number: int, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        change: Tensor = _SCALE * (inputs[0] @ self.downs[number].T) @ self.ups[number].T
        return output + change

    @property
    def factors(self) -> Factors:
        rows = zip(self._names, self.ups, self.downs, strict=True)
        return {name: (_SCALE * up, down) for name, up, down in rows}

    def forward(self, sequences: Sequence[Tensor]) -> Tensor:
        """Log-probabilities in the order of LABELS."""
        stack, layers, pooler, classifier = self._frozen
        states = pad_sequence(list(sequences), batch_first=True).to(self.ups[0])
        present = pad_sequence([torch.ones(len(each)) for each in sequences], batch_first=True)
        mask, offsets = stack.get_attention_mask(present.to(states)), stack.get_rel_pos(states)
        # transformers would score all 512 relative positions, of which few are within reach.
        middle = stack.position_buckets
        reach = min(states.shape[1], middle)
        positions = stack.get_rel_embedding()[middle - reach : middle + reach]
        for layer in layers:
            layer.attention.self.pos_ebd_size = reach
            states, _ = layer(states, mask, relative_pos=offsets, rel_embeddings=positions)
        logits: Tensor = classifier(pooler(states))
        return logits[:, self._order].log_softmax(dim=1)


def train_adapter(
    encoder: CrossEncoder, lessons: Sequence[Lesson], first: int, work: Path, seed: int = 0
) -> Factors:
    """Train an adapter in one pass over the lessons. A stopped run resumes from `work`."""
    torch.manual_seed(seed)
    read = [
        _Read(lesson, torch.tensor(states).half(), torch.tensor(log_probs))
        for batch in batches(tqdm(lessons, "Reading", unit="pair"), 256)
        for lesson, (states, log_probs) in zip(
            batch, encoder.piece_states([each[1:3] for each in batch], first), strict=True
        )
    ]
    model = UpperLayers(encoder, first)
    run = sha256(repr((encoder.model.digest, lessons, first, seed)).encode()).hexdigest()[:16]
    fit(
        torch.optim.AdamW(model.parameters(), _LEARNING_RATE),
        _steps(read, random.Random(seed)),
        lambda step: (
            torch.cat([_losses(model, group) for group in step]).sum()
            / (_GROUP_LESSONS * _GROUPS_A_STEP)
        ),
        warm_up=_WARM_UP_STEPS,
        checkpoint=work / f"{run}.pt",
    )
    return model.factors


def _steps(read: list[_Read], rng: random.Random) -> list[list[list[_Read]]]:
    groups: list[list[_Read]] = [[]]
    for each in sorted(rng.sample(read, len(read)), key=lambda each: len(each.states)):
        if groups[-1] and len(groups[-1]) >= min(_GROUP_LESSONS, _GROUP_PIECES // len(each.states)):
            groups.append([])
        groups[-1].append(each)
    rng.shuffle(groups)
    return list(batches(groups, _GROUPS_A_STEP))


def _losses(model: UpperLayers, group: Sequence[_Read]) -> Tensor:
    log_probs = model([each.states for each in group])
    own = torch.stack([each.log_probs for each in group]).to(log_probs)
    theirs, ours = ((each / _TEMPERATURE).log_softmax(dim=1) for each in (own, log_probs))
    drift = _TEMPERATURE**2 * (theirs.exp() * (theirs - ours)).sum(dim=1)
    golds = [each.lesson.gold for each in group]
    right = torch.tensor(
        [[not gold or label in gold.verdicts for label in LABELS] for gold in golds]
    )
    error = label_loss(log_probs, right.to(log_probs.device)) - _DOUBT * log_probs.mean(dim=1)
    return torch.where(right.all(dim=1).to(log_probs.device), drift, error)
