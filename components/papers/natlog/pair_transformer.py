"""The natural-logic paper's torch modules: its relation model and its baseline classifier."""

from enum import StrEnum
from pathlib import Path

import torch
from torch import Tensor, nn

from ...logic.labels import LABELS
from ...logic.natlog.relations import COV, NEG, RELATIONS
from .pair_pieces import PADDING, PREMISE, PieceBatch

_MASKED = -1e4
_DROPOUT = 0.1


class Attention(StrEnum):
    """What a hypothesis chunk may read besides the premise."""

    CAUSAL = "causal"  # itself and the chunks before it
    MASKED = "masked"  # itself alone (A5)
    BIDIRECTIONAL = "bidirectional"  # everything (B4)


def attention_mask(segments: Tensor, attention: Attention) -> Tensor:
    """(pairs, 1, pieces, pieces): whether the row's piece may read the column's."""
    rows, columns = segments[:, :, None], segments[:, None, :]
    allowed = (columns != PADDING).expand(-1, segments.shape[1], -1)
    if attention is not Attention.BIDIRECTIONAL:
        allowed = allowed.tril()
    if attention is Attention.MASKED:
        allowed = allowed & ((columns == PREMISE) | (columns == rows))
    return allowed[:, None].contiguous()


class PairTransformer(nn.Module):
    """A pretrained transformer under our own attention mask."""

    def __init__(self, folder: Path, attention: Attention, mixed_precision: bool = False) -> None:
        from transformers import AutoModel

        super().__init__()
        self.transformer = AutoModel.from_pretrained(
            folder, attn_implementation="sdpa", dtype=torch.float32
        )
        config = self.transformer.config
        config.use_cache = False
        self.attention = attention
        self.width: int = config.hidden_size
        self.max_pieces: int = config.max_position_embeddings
        self._has_sentence_types = getattr(config, "type_vocab_size", 0) > 1
        self._mixed_precision = mixed_precision

    def forward(self, batch: PieceBatch) -> Tensor:
        """(pairs, pieces, width). bfloat16 has float32's range, so it needs no loss scaling."""
        inputs = {"attention_mask": attention_mask(batch.segments, self.attention)}
        if self._has_sentence_types:
            inputs["token_type_ids"] = (batch.segments != PREMISE).long()
        with torch.autocast(batch.ids.device.type, torch.bfloat16, enabled=self._mixed_precision):
            states: Tensor = self.transformer(batch.ids, **inputs).last_hidden_state
        return states.float()


class ChunkRelations(nn.Module):
    """Section 4.1: each chunk's first and last piece give its local relation."""

    def __init__(self, encoder: PairTransformer) -> None:
        super().__init__()
        self.encoder = encoder
        output = nn.Linear(encoder.width, len(RELATIONS))
        # GPT-2's states are large: random weights would start from a policy that never explores.
        nn.init.zeros_(output.weight)
        nn.init.zeros_(output.bias)
        hidden = nn.Linear(2 * encoder.width, encoder.width)
        self.head = nn.Sequential(nn.Dropout(_DROPOUT), hidden, nn.ReLU(), output)
        self.unused = nn.Buffer(torch.tensor([relation in (NEG, COV) for relation in RELATIONS]))

    def forward(self, batch: PieceBatch) -> Tensor:
        """Logits, (chunks, 7)."""
        states = self.encoder(batch)
        pair, first, last = batch.chunks.unbind(dim=1)
        logits: Tensor = self.head(torch.cat([states[pair, first], states[pair, last]], dim=1))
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
        states, real = self.encoder(batch), batch.segments != PADDING
        if self._tag_count:
            tags = nn.functional.one_hot(batch.tags, self._tag_count)
            mixed = self.mixer(torch.cat([states, tags], dim=2)) * real[..., None]
            pooled = mixed.sum(dim=1) / real.sum(dim=1, keepdim=True)
        elif self.encoder.attention is Attention.BIDIRECTIONAL:
            pooled = states[:, 0]
        else:
            pooled = states[torch.arange(len(states), device=states.device), real.sum(dim=1) - 1]
        logits: Tensor = self.head(pooled)
        return logits
