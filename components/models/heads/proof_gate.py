"""The gate: how likely each verdict is, given a proof and the phrase reasoner's opinion."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from spacy.util import registry
from torch import Tensor, nn

from ...doc.records import Scores
from ...logic.labels import LABELS, Label
from .proof_facts import PROOF_FACT_COUNT
from .weight_files import BUNDLED_PARTS, SavedModule

_WIDTH = 24
_LEAST_SHARE = 1e-3


class Leaning(NamedTuple):
    """What is added to the gate's trust in a proof, for a minimal pair and for any other.

    Loosely labelled text and sets that test logic disagree on pairs that look alike.
    """

    minimal: float
    rest: float


_LEANING = Leaning(minimal=0.3, rest=0.7)


class Hearing(NamedTuple):
    """A proof's facts and verdict, and the phrase reasoner's scores."""

    facts: Sequence[float]
    proved: Label
    opinion: Scores


class ProofGate(SavedModule):
    """Weighs a proof against the phrase reasoner's opinion, using the proof's facts.

    Generated pairs make it surer than real text bears out, which `temperature` undoes. It has one
    value for proofs that the opinion disputes, and one for those that it shares.
    """

    description = "proof gate"
    temperature: Tensor

    def __init__(self, leaning: Leaning = _LEANING) -> None:
        super().__init__()
        self.leaning = leaning
        known = PROOF_FACT_COUNT + len(LABELS)
        self.hidden = nn.Linear(known, _WIDTH)
        self.weigh = nn.Linear(_WIDTH + known, 2 + len(LABELS))
        self.register_buffer("temperature", torch.ones(2))

    def forward(self, facts: Tensor, proved: Tensor, opinion: Tensor) -> Tensor:
        """(proofs, 3) log-probabilities. `proved` is one-hot, and `opinion` has shares."""
        known = torch.cat([facts, opinion], dim=1)
        weights = self.weigh(torch.cat([known, self.hidden(known).tanh()], dim=1))
        trust, heed, bias = weights.split([1, 1, len(LABELS)], dim=1)
        if not self.training:
            trust = trust + torch.where(facts[:, :1] > 0, *self.leaning)
        heard = heed.sigmoid() * (opinion + _LEAST_SHARE).log()
        temperature = self.temperature[is_shared(proved, opinion).long(), None]
        logits: Tensor = 2 * trust * proved + heard + bias / 2
        return (logits / temperature).log_softmax(dim=1)

    def weigh_up(self, hearing: Hearing) -> Scores:
        with torch.inference_mode():
            (shares,) = self(*as_tensors([hearing])).double().softmax(dim=1).tolist()
        return dict(zip(LABELS, shares, strict=True))


def is_shared(proved: Tensor, opinion: Tensor) -> Tensor:
    return proved.argmax(dim=1) == opinion.argmax(dim=1)


def as_tensors(hearings: Sequence[Hearing]) -> tuple[Tensor, ...]:
    columns = (
        [each.facts for each in hearings],
        [[each.proved is label for label in LABELS] for each in hearings],
        [[each.opinion[label] for label in LABELS] for each in hearings],
    )
    return tuple(torch.tensor(column, dtype=torch.float32) for column in columns)


@registry.misc("spacy_epr.ProofGate.v2")
def create_proof_gate(weights: str | None = None) -> ProofGate:
    path = Path(weights) if weights else BUNDLED_PARTS / "gate.v2.safetensors"
    return ProofGate().from_disk(path).eval()
