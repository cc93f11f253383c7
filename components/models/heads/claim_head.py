"""The head that `check` uses: for each word of a claim, the odds that the evidence fails it."""

import json
from functools import cache
from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load, save
from torch import Tensor, nn

from ...doc.storage import check_format
from ..encoders.feature_store import Floats

CLAIM_HEAD_FORMAT = 2
BUNDLED_HEADS = Path(__file__).parents[2] / "bundled" / "claims"
ANY_ENCODER = "any"
COMPONENTS = 64  # of each layer's states
_HIDDEN_WIDTH = 32


def state_layers(depth: int) -> tuple[int, ...]:
    """The four layers that the claim head reads, spread over the encoder's upper half."""
    return tuple(sixths * depth // 6 for sixths in (3, 4, 5, 6))


class ClaimHead(nn.Module):
    """Scores each word of a claim. With `width` 0 it reads no states, and so serves any encoder.

    The states enter linearly and through few components: given more freedom, they teach the head
    which corpus a claim is from, and it does worse on new kinds of text.
    """

    fact_mean: Tensor
    fact_scale: Tensor
    state_mean: Tensor
    basis: Tensor

    def __init__(self, fact_count: int, width: int, encoder: str) -> None:
        """`encoder` is the digest of the weights that the states come from."""
        super().__init__()
        self.encoder = encoder
        layers = len(state_layers(0))
        self.register_buffer("fact_mean", torch.zeros(fact_count))
        self.register_buffer("fact_scale", torch.ones(fact_count))
        self.register_buffer("state_mean", torch.zeros(layers, width))
        self.register_buffer("basis", torch.zeros(layers, width, COMPONENTS))
        self.hidden = nn.Linear(fact_count, _HIDDEN_WIDTH)
        # Three outputs: the log-odds of contradiction and of neutral, and the doubt.
        self.by_facts = nn.Linear(fact_count + _HIDDEN_WIDTH, 3)
        self.by_word = nn.Linear(layers * COMPONENTS, 3, bias=False)
        self.by_claim = nn.Linear(layers * COMPONENTS, 2, bias=False)
        for layer in (self.by_word, self.by_claim):
            nn.init.zeros_(layer.weight)

    def project(self, states: Tensor) -> Tensor:
        """(words, layers, width) -> (words, layers * COMPONENTS)."""
        if not self.basis.numel():
            return torch.zeros(len(states), self.by_word.in_features)
        centred = nn.functional.layer_norm(states, states.shape[-1:]) - self.state_mean
        return torch.einsum("wld,ldc->wlc", centred, self.basis).flatten(1)

    def forward(self, facts: Tensor, words: Tensor, claims: Tensor) -> tuple[Tensor, Tensor]:
        """Log-odds (words, 2), and the logit that each word is at fault if its claim is.

        `words` has each word's projected states, and `claims` their mean over its claim.
        """
        facts = (facts - self.fact_mean) / self.fact_scale
        outputs = self.by_facts(torch.cat([facts, self.hidden(facts).relu()], dim=1))
        outputs = outputs + self.by_word(words)
        return outputs[:, :2] + self.by_claim(claims), outputs[:, 2]

    def judge(self, facts: Floats, states: Floats) -> tuple[Floats, Floats]:
        """`forward`, for one claim."""
        with torch.inference_mode():
            words = self.project(torch.tensor(states))
            log_odds, doubts = self(torch.tensor(facts), words, words.mean(dim=0))
        return log_odds.numpy(), doubts.numpy()

    def to_bytes(self) -> bytes:
        metadata = {"format": str(CLAIM_HEAD_FORMAT), "encoder": self.encoder}
        return save({name: each.contiguous() for name, each in self.state_dict().items()}, metadata)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        # safetensors reads metadata only from a file. It is in the JSON after the first 8 bytes.
        metadata = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])["__metadata__"]
        check_format(metadata.get("format"), CLAIM_HEAD_FORMAT, "this claim head")
        weights = load(data)
        weights.pop("answer_discount", None)  # Version 1 pooled an answer's claims with it.
        head = cls(len(weights["fact_mean"]), weights["basis"].shape[1], metadata["encoder"])
        head.load_state_dict(weights)
        return head


@cache
def bundled_head(digest: str | None) -> ClaimHead:
    """The bundled claim head trained for the weights with this digest, or else the generic one."""
    files = map(Path.read_bytes, BUNDLED_HEADS.glob("*.safetensors"))
    heads = {head.encoder: head for head in map(ClaimHead.from_bytes, files)}
    return heads.get(digest or ANY_ENCODER, heads[ANY_ENCODER])
