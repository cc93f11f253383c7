"""The natural-logic paper's torch modules: its relation model and its baseline classifier."""

from enum import StrEnum
from pathlib import Path

import torch
from torch import Tensor, nn

from ...logic.labels import LABELS
from ...logic.natlog.relations import COV, NEG, RELATIONS
from .pair_pieces import PREMISE, PieceBatch

_MASKED = -1e4
_DROPOUT = 0.1


class Attention(StrEnum):
    """What a hypothesis chunk may read besides the premise."""

    CAUSAL = "causal"  # itself and the chunks before it
    MASKED = "masked"  # itself alone (A5)
    BIDIRECTIONAL = "bidirectional"  # everything (B4)


def attention_mask(batch: PieceBatch, attention: Attention) -> Tensor:
    """A mask (rows, 1, pieces, pieces) of whether one piece may attend to another."""
    allowed = batch.owners[:, :, None] == batch.owners[:, None, :]
    if attention is not Attention.BIDIRECTIONAL:
        allowed = allowed.tril()
    if attention is Attention.MASKED:
        reader, read = batch.segments[:, :, None], batch.segments[:, None, :]
        allowed = allowed & ((read == PREMISE) | (read == reader))
    return allowed[:, None].contiguous()


class PairTransformer(nn.Module):
    """A pretrained transformer under our own attention mask.

    BERT always has segment ids. With `segment_ids` GPT-2 has them too, as word pieces 0 and 1.
    """

    def __init__(
        self,
        folder: Path,
        attention: Attention,
        mixed_precision: bool = False,
        segment_ids: bool = False,
    ) -> None:
        from transformers import AutoConfig, AutoModel

        super().__init__()
        config = AutoConfig.from_pretrained(folder)
        config.use_cache = False
        is_gpt2 = config.model_type == "gpt2"
        if is_gpt2 and config.activation_function == "gelu_new":
            config.activation_function = "gelu_pytorch_tanh"  # the same function in one kernel
        self.transformer = AutoModel.from_pretrained(
            folder, config=config, attn_implementation="sdpa", dtype=torch.float32
        )
        self.attention = attention
        self.width: int = config.hidden_size
        # RoBERTa counts positions from after its padding piece's id.
        embeddings = getattr(self.transformer, "embeddings", None)
        self._first_position: int = getattr(embeddings, "padding_idx", -1) + 1
        self.max_pieces: int = config.max_position_embeddings - self._first_position
        has_own = getattr(config, "type_vocab_size", 0) > 1
        self._has_segment_ids = has_own or (segment_ids and is_gpt2)
        self._mixed_precision = mixed_precision

    def forward(self, batch: PieceBatch) -> Tensor:
        """The last layer's states, (rows, pieces, width). bfloat16 needs no loss scaling."""
        inputs = {
            "attention_mask": attention_mask(batch, self.attention),
            "position_ids": batch.positions + self._first_position,
        }
        if self._has_segment_ids:
            inputs["token_type_ids"] = (batch.segments != PREMISE).long()
        with torch.autocast(batch.ids.device.type, torch.bfloat16, enabled=self._mixed_precision):
            states: Tensor = self.transformer(batch.ids, **inputs).last_hidden_state
        return states.float()


class _ChunkNorm(nn.BatchNorm1d):
    """Standardises each feature over a batch's chunks, or by the running figures for a lone one."""

    def forward(self, input: Tensor) -> Tensor:
        if len(input) > 1:
            return super().forward(input)
        return nn.functional.batch_norm(input, self.running_mean, self.running_var, eps=self.eps)


class ChunkRelations(nn.Module):
    """Section 4.1: each chunk's first and last piece give its local relation.

    Most of a state is common to all chunks. Unless `standardize` takes that part away, the rewards
    move every chunk's policy alike, and it may settle on one relation before it tells them apart.
    """

    def __init__(self, encoder: PairTransformer, standardize: bool = False) -> None:
        super().__init__()
        self.encoder = encoder
        self.norm = _ChunkNorm(2 * encoder.width, affine=False) if standardize else nn.Identity()
        output = nn.Linear(encoder.width, len(RELATIONS))
        nn.init.zeros_(output.bias)
        if not standardize:
            # GPT-2's states are large: random weights would give a policy that never explores.
            nn.init.zeros_(output.weight)
        hidden = nn.Linear(2 * encoder.width, encoder.width)
        self.head = nn.Sequential(nn.Dropout(_DROPOUT), hidden, nn.ReLU(), output)
        self.unused = nn.Buffer(torch.tensor([relation in (NEG, COV) for relation in RELATIONS]))

    def forward(self, batch: PieceBatch) -> Tensor:
        """Logits, (chunks, 7)."""
        states = self.encoder(batch)
        row, first, last = batch.chunks.unbind(dim=1)
        ends = torch.cat([states[row, first], states[row, last]], dim=1)
        logits: Tensor = self.head(self.norm(ends))
        return logits.masked_fill(self.unused, _MASKED)


class PairClassifier(nn.Module):
    """The baseline of Tables 6 and 7. With `tag_count`, it is the one with polarity features."""

    def __init__(self, encoder: PairTransformer, tag_count: int = 0) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(encoder.width, len(LABELS)))
        self._tag_count = tag_count
        if tag_count:
            self.mixer = nn.Sequential(
                nn.Linear(encoder.width + tag_count, encoder.width),
                nn.GELU(),
                nn.Linear(encoder.width, encoder.width),
            )

    def forward(self, batch: PieceBatch) -> Tensor:
        """Logits, (pairs, 3)."""
        states = self.encoder(batch)
        row, first, last = batch.pairs.unbind(dim=1)
        if self._tag_count:
            tags = nn.functional.one_hot(batch.tags, self._tag_count)
            mixed = self.mixer(torch.cat([states, tags], dim=2))
            own = batch.owners[row] == torch.arange(len(row), device=row.device)[:, None]
            pooled = (mixed[row] * own[..., None]).sum(dim=1) / own.sum(dim=1, keepdim=True)
        else:
            reads_ahead = self.encoder.attention is Attention.BIDIRECTIONAL
            pooled = states[row, first if reads_ahead else last]
        logits: Tensor = self.head(pooled)
        return logits
