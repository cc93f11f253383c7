"""A DeBERTa-v3 classifier written out as an ONNX graph that is quick on a CPU.

Two things make it quick. Relative positions are projected once, here, and a call scores only
those that its length can reach. Linear layers run in int8, with one scale for each token, so
that no number depends on the rest of the batch. The graph takes no padding and has no mask.

Shapes: B sequences of L tokens, T = B * L, H heads of width D, W = H * D.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from scipy.linalg import hadamard

Floats = NDArray[np.float32]
# Looks up a weight by name. Each is read only when needed, since a large model's take gigabytes.
Weights = Callable[[str], Floats]

# AVX2 adds two uint8 x int8 products in 16 bits; 7-bit weights cannot overflow that.
_WEIGHT_LEVELS = 64
# GELU never goes below -0.17, so nearly all of uint8 can serve its positive side.
_GELU_MINIMUM, _GELU_ZERO_POINT = 0.17, 15
# Wider models have a few huge activations, which leave the others few of int8's levels. Rotating
# blocks of columns spreads them out, for an eighth more time. The narrow model does without.
_WIDEST_UNROTATED = 384
_BLOCK, _GELU_BLOCK = 64, 128


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def name(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        array = np.asarray(value, dtype=np.float32 if isinstance(value, float) else None)
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def many(self, op: str, outputs: Sequence[str], *inputs: Any, **attributes: Any) -> None:
        names = [self.name(value) for value in inputs]
        self.nodes.append(helper.make_node(op, names, outputs, **attributes))

    def __call__(self, op: str, *inputs: Any, **attributes: Any) -> str:
        output = f"n{len(self.nodes)}"
        self.many(op, [output], *inputs, **attributes)
        return output


class _Builder:
    def __init__(self, config: Mapping[str, Any], weights: Weights, int8: bool):
        self.config, self.weights, self.int8 = config, weights, int8
        self.width: int = config["hidden_size"]
        self.heads: int = config["num_attention_heads"]
        self.head_width = self.width // self.heads
        op = self.op = _Graph()
        self.batch = op("Shape", "embeddings", start=0, end=1)
        self.length = op("Shape", "embeddings", start=1, end=2)
        self.last = op("Sub", self.length, [1])
        self.token_count = op("Mul", self.batch, self.length)

    def shape(self, *sizes: int | str) -> str:
        return self.op("Concat", *(s if isinstance(s, str) else [s] for s in sizes), axis=0)

    def parameters(self, name: str) -> tuple[Floats, Floats]:
        return self.weights(f"{name}.weight"), self.weights(f"{name}.bias")

    def normalize(self, x: str, name: str) -> str:
        epsilon = self.config["layer_norm_eps"]
        return self.op("LayerNormalization", x, *self.parameters(name), epsilon=epsilon)

    def linear(self, x: str, weight: Floats, bias: Floats, after_gelu: bool = False) -> str:
        """A linear layer, (T, in) -> (T, out), in int8 if that is on."""
        op = self.op
        if not self.int8:
            return op("Gemm", x, weight, bias, transB=1)
        is_rotated = self.width > _WIDEST_UNROTATED
        if is_rotated:
            x, weight = self.rotate(x, weight, _GELU_BLOCK if after_gelu else _BLOCK)
        if after_gelu and not is_rotated:
            zero = _GELU_ZERO_POINT
            largest = op("Mul", op("ReduceMax", x, [1]), 1 / (255 - zero))
            scale = op("Max", largest, _GELU_MINIMUM / zero)
        else:
            zero = 128
            largest = op("ReduceMax", op("Abs", x), [1])
            scale = op("Max", op("Mul", largest, 1 / 127), 1e-8)
        zeros = op("Expand", np.uint8(zero), self.token_count)
        integers = op("QuantizeLinear", x, op("Reshape", scale, [-1]), zeros, axis=0)
        weight_scale = np.abs(weight).max(axis=1).clip(min=1e-12) / _WEIGHT_LEVELS
        rounded = np.round(weight.T / weight_scale).astype(np.int8)
        product = op(
            "MatMulIntegerToFloat",
            *(integers, rounded, 1.0, weight_scale, np.uint8(zero)),
            domain="com.microsoft",
        )
        return op("Add", op("Mul", product, scale), bias)

    def rotate(self, x: str, weight: Floats, block: int) -> tuple[str, Floats]:
        """Multiply input and weight by one orthogonal matrix, which keeps their product."""
        op, width = self.op, weight.shape[1]
        block = math.gcd(block, width)
        signs = np.random.default_rng(0).choice([-1, 1], (block, 1))
        rotation = (hadamard(block) * signs / math.sqrt(block)).astype(np.float32)
        rotated = op("Reshape", op("MatMul", op("Reshape", x, [-1, block]), rotation), [-1, width])
        return rotated, (weight.reshape(-1, block) @ rotation).reshape(weight.shape)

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
        shifted = op("Slice", flat, self.last, [-1], [2])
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
        weight, bias = (np.concatenate(parts) for parts in zip(query, key, value, strict=True))
        split_heads = self.shape(self.batch, self.length, 3 * self.heads, self.head_width)
        stacked = op("Reshape", self.linear(x, weight, bias), split_heads)
        q, k, v = (f"{name}.{part}" for part in "qkv")
        op.many("Split", [q, k, v], op("Transpose", stacked, perm=[2, 0, 1, 3]), num_outputs=3)
        to_position = self.position_scores(q, positions @ key[0].T + key[1], "key_rows")
        to_content = self.position_scores(k, positions @ query[0].T + query[1], "query_rows")
        scores = op("MatMul", q, op("Transpose", k, perm=[0, 1, 3, 2]))
        scores = op("Add", scores, to_position)
        scores = op("Add", scores, op("Transpose", to_content, perm=[0, 1, 3, 2]))
        mixed = op("MatMul", op("Softmax", scores, axis=-1), v)
        return op("Reshape", op("Transpose", mixed, perm=[1, 2, 0, 3]), [-1, self.width])

    def layer(self, x: str, name: str, positions: Floats) -> str:
        op = self.op
        mixed = self.attention(x, f"{name}.attention.self", positions)
        mixed = self.linear(mixed, *self.parameters(f"{name}.attention.output.dense"))
        x = self.normalize(op("Add", mixed, x), f"{name}.attention.output.LayerNorm")
        wide = op("Gelu", self.linear(x, *self.parameters(f"{name}.intermediate.dense")))
        narrow = self.linear(wide, *self.parameters(f"{name}.output.dense"), after_gelu=True)
        return self.normalize(op("Add", narrow, x), f"{name}.output.LayerNorm")

    def normalized_positions(self) -> Floats:
        table = self.weights("deberta.encoder.rel_embeddings.weight")
        gain, bias = self.parameters("deberta.encoder.LayerNorm")
        deviation = np.sqrt(table.var(axis=1, keepdims=True) + self.config["layer_norm_eps"])
        normalized: Floats = (table - table.mean(axis=1, keepdims=True)) / deviation * gain + bias
        return normalized


def build_graph(config: Mapping[str, Any], weights: Weights, int8: bool = True) -> onnx.ModelProto:
    """Inputs: `embeddings` (B, L, W), and `key_rows` and `query_rows` (2L,).

    Outputs: `logits` (B, labels), and `state_0` (the embeddings) to `state_N`, each (T, W).
    """
    builder = _Builder(config, weights, int8)
    op, width = builder.op, builder.width
    positions = builder.normalized_positions()
    flat = op("Reshape", "embeddings", [-1, width])
    states = [builder.normalize(flat, "deberta.embeddings.LayerNorm")]
    for number in range(config["num_hidden_layers"]):
        states.append(builder.layer(states[-1], f"deberta.encoder.layer.{number}", positions))
    sequences = op("Reshape", states[-1], op("Shape", "embeddings"))
    first = op("Gather", sequences, np.int64(0), axis=1)
    pooled = op("Gelu", op("Gemm", first, *builder.parameters("pooler.dense"), transB=1))
    op.many("Gemm", ["logits"], pooled, *builder.parameters("classifier"), transB=1)
    for number, state in enumerate(states):
        op.many("Identity", [f"state_{number}"], state)

    describe = helper.make_tensor_value_info
    inputs = [
        describe("embeddings", TensorProto.FLOAT, ["batch", "length", width]),
        describe("key_rows", TensorProto.INT64, ["offsets"]),
        describe("query_rows", TensorProto.INT64, ["offsets"]),
    ]
    names = ["logits", *(f"state_{number}" for number in range(len(states)))]
    outputs = [describe(name, TensorProto.FLOAT, None) for name in names]
    graph = helper.make_graph(op.nodes, "deberta", inputs, outputs, op.constants)
    opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=9)
