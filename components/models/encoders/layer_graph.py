"""Transformer layers written out as an ONNX graph that is quick on a CPU.

Linear layers run in int8, with one scale for each token, so that no number depends on the rest of
the batch. A graph takes no padding and has no mask.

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


class _Nodes:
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


class LayerBuilder:
    """Builds on the input `embeddings`, (B, L, W)."""

    def __init__(self, config: Mapping[str, Any], weights: Weights, int8: bool):
        self.config, self.weights, self.int8 = config, weights, int8
        self.width: int = config["hidden_size"]
        self.heads: int = config["num_attention_heads"]
        self.head_width = self.width // self.heads
        op = self.op = _Nodes()
        self.batch = op("Shape", "embeddings", start=0, end=1)
        self.length = op("Shape", "embeddings", start=1, end=2)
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
        zeros = op("Expand", np.uint8(zero), op("Shape", x, end=1))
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

    def heads_of(self, x: str, *projections: tuple[Floats, Floats]) -> list[str]:
        """Queries, keys and values, each (H, B, L, D), from one product."""
        op = self.op
        weight, bias = (np.concatenate(parts) for parts in zip(*projections, strict=True))
        split_heads = self.shape(self.batch, self.length, 3 * self.heads, self.head_width)
        stacked = op("Reshape", self.linear(x, weight, bias), split_heads)
        names = [f"{stacked}.{part}" for part in "qkv"]
        op.many("Split", names, op("Transpose", stacked, perm=[2, 0, 1, 3]), num_outputs=3)
        return names

    def attend(self, q: str, k: str, v: str, *position_scores: str) -> str:
        """Mix the values, (T, W). Each of `position_scores` is added to those of the content."""
        op = self.op
        scores = op("MatMul", q, op("Transpose", k, perm=[0, 1, 3, 2]))
        for more in position_scores:
            scores = op("Add", scores, more)
        mixed = op("MatMul", op("Softmax", scores, axis=-1), v)
        return op("Reshape", op("Transpose", mixed, perm=[1, 2, 0, 3]), [-1, self.width])

    def add_and_normalize(self, x: str, mixed: str, projection: str, norm: str) -> str:
        projected = self.linear(mixed, *self.parameters(projection))
        return self.normalize(self.op("Add", projected, x), norm)

    def feed_forward(self, x: str, layer: str) -> str:
        op = self.op
        wide = op("Gelu", self.linear(x, *self.parameters(f"{layer}.intermediate.dense")))
        narrow = self.linear(wide, *self.parameters(f"{layer}.output.dense"), after_gelu=True)
        return self.normalize(op("Add", narrow, x), f"{layer}.output.LayerNorm")

    def finished(
        self, more_inputs: Sequence[onnx.ValueInfoProto], outputs: Mapping[str, str]
    ) -> onnx.ModelProto:
        """The graph. `outputs` maps each one's name to the value that it gives."""
        op, describe = self.op, helper.make_tensor_value_info
        for name, value in outputs.items():
            op.many("Identity", [name], value)
        inputs = [describe("embeddings", TensorProto.FLOAT, ["batch", "length", self.width])]
        described = [describe(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(
            op.nodes, "encoder", [*inputs, *more_inputs], described, op.constants
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)
