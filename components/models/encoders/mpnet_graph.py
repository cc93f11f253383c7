"""MPNet's layers as an int8 graph, in the shapes of `layer_graph`."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper

from .layer_graph import LayerBuilder, Weights


def build_graph(config: Mapping[str, Any], weights: Weights, int8: bool = True) -> onnx.ModelProto:
    """Inputs: normalised `embeddings` (B, L, W), and `position_scores` (H, 1, L, L).

    Output: the last layer's `states`, (T, W).
    """
    builder = LayerBuilder(config, weights, int8)
    scale = np.float32(1 / math.sqrt(builder.head_width))
    x = builder.op("Reshape", "embeddings", [-1, builder.width])
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        query, key, value = (builder.parameters(f"{layer}.attention.attn.{p}") for p in "qkv")
        q, k, v = builder.heads_of(x, (query[0] * scale, query[1] * scale), key, value)
        mixed = builder.attend(q, k, v, "position_scores")
        x = builder.add_and_normalize(
            x, mixed, f"{layer}.attention.attn.o", f"{layer}.attention.LayerNorm"
        )
        x = builder.feed_forward(x, layer)
    shape: list[int | str] = [builder.heads, 1, "length", "length"]
    scores = helper.make_tensor_value_info("position_scores", TensorProto.FLOAT, shape)
    return builder.finished([scores], {"states": x})
