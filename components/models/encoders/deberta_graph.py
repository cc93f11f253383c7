"""A DeBERTa-v3 classifier as an int8 graph, in the shapes of `layer_graph`.

Relative positions are projected once, here, and a call scores only those that its length can reach.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper

from .layer_graph import Floats, LayerBuilder, Weights


class _Builder(LayerBuilder):
    def position_scores(self, content: str, table: Floats, rows: str) -> str:
        """(H, B, L, D) against each offset's embedding -> (H, B, L, L).

        Row i of the product holds offset j - i in column j - i + L - 1. Reading it as rows that
        are one shorter lines the columns up by j.
        """
        op, heads, length = self.op, self.heads, self.length
        by_head = table.reshape(-1, heads, self.head_width).transpose(1, 0, 2)
        reachable = op("Transpose", op("Gather", by_head, rows, axis=1), perm=[0, 2, 1])
        product = op("MatMul", op("Reshape", content, [heads, -1, self.head_width]), reachable)
        flat = op("Reshape", product, self.shape(heads, self.batch, -1))
        shifted = op("Slice", flat, op("Sub", length, [1]), [-1], [2])
        skewed = op("Reshape", shifted, self.shape(heads, self.batch, length, -1))
        return op("Slice", skewed, [0], length, [3])

    def attention(self, x: str, name: str, positions: Floats) -> str:
        op = self.op
        query, key, value = (
            self.parameters(f"{name}.{part}_proj") for part in ("query", "key", "value")
        )
        # Content-to-content, content-to-position and position-to-content share one scale.
        scale = np.float32(1 / math.sqrt(3 * self.head_width))
        query = (query[0] * scale, query[1] * scale)
        q, k, v = self.heads_of(x, query, key, value)
        to_position = self.position_scores(q, positions @ key[0].T + key[1], "key_rows")
        to_content = self.position_scores(k, positions @ query[0].T + query[1], "query_rows")
        return self.attend(q, k, v, to_position, op("Transpose", to_content, perm=[0, 1, 3, 2]))

    def layer(self, x: str, name: str, positions: Floats, stride: str | None = None) -> str:
        """With `stride`, the layer gives the states of only every so many tokens."""
        mixed = self.attention(x, f"{name}.attention.self", positions)
        if stride:
            x, mixed = (self.op("Slice", t, [0], self.token_count, [0], stride) for t in (x, mixed))
        output = f"{name}.attention.output"
        x = self.add_and_normalize(x, mixed, f"{output}.dense", f"{output}.LayerNorm")
        return self.feed_forward(x, name)

    def normalized_positions(self) -> Floats:
        table = self.weights("deberta.encoder.rel_embeddings.weight")
        gain, bias = self.parameters("deberta.encoder.LayerNorm")
        deviation = np.sqrt(table.var(axis=1, keepdims=True) + self.config["layer_norm_eps"])
        normalized: Floats = (table - table.mean(axis=1, keepdims=True)) / deviation * gain + bias
        return normalized


def build_graph(config: Mapping[str, Any], weights: Weights, int8: bool = True) -> onnx.ModelProto:
    """Inputs: `embeddings` (B, L, W), `key_rows` and `query_rows` (2L,), and `stride` (1,).

    The stride is 1, or L for a last layer that has only the first tokens, which the logits need.

    Outputs: `logits` (B, labels), and `state_0` (the embeddings) to `state_N`, each (T, W).
    """
    builder = _Builder(config, weights, int8)
    op, width = builder.op, builder.width
    positions = builder.normalized_positions()
    flat = op("Reshape", "embeddings", [-1, width])
    states = [builder.normalize(flat, "deberta.embeddings.LayerNorm")]
    for number in range(depth := config["num_hidden_layers"]):
        name, stride = f"deberta.encoder.layer.{number}", "stride" if number == depth - 1 else None
        states.append(builder.layer(states[-1], name, positions, stride))
    sequences = op("Reshape", states[-1], builder.shape(builder.batch, -1, width))
    first = op("Gather", sequences, np.int64(0), axis=1)
    pooled = op("Gelu", op("Gemm", first, *builder.parameters("pooler.dense"), transB=1))
    logits = op("Gemm", pooled, *builder.parameters("classifier"), transB=1)
    rows = [
        helper.make_tensor_value_info(name, TensorProto.INT64, [size])
        for name, size in (("key_rows", "offsets"), ("query_rows", "offsets"), ("stride", 1))
    ]
    by_layer = {f"state_{number}": state for number, state in enumerate(states)}
    return builder.finished(rows, {"logits": logits, **by_layer})
