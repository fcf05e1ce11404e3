"""Writes the encoder as an ONNX graph that holds only our own weights.

The base's tensors are references into its model.safetensors, whose digest is pinned. When ONNX Runtime loads the
graph, its constant folding adds the adapters to them and quantises the sums, so users need no Python.
"""

import json
from typing import Any

import numpy as np
import onnx
from encoder import Adapted, Base, Encoder, Layer
from lessons import WINDOW
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

BASE_FILE = "model.safetensors"
TYPES = {"F32": TensorProto.FLOAT, "BF16": TensorProto.BFLOAT16}

# Weights keep to seven bits, because AVX2's multiplication of bytes overflows with eight.
LARGEST_WEIGHT = 63


class Graph:
    def __init__(self, base: Base) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[TensorProto] = []
        with base.file(BASE_FILE).open("rb") as file:
            length = int.from_bytes(file.read(8), "little")
            self.index = json.loads(file.read(length))
            self.data_start = 8 + length

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def constant(self, values: Any, kind: type = np.int64) -> str:
        self.tensors.append(numpy_helper.from_array(np.asarray(values, dtype=kind), f"t{len(self.tensors)}"))
        return self.tensors[-1].name

    def own(self, values: Tensor) -> str:
        return self.as_float(self.constant(values.detach().numpy(), np.float16))

    def borrowed(self, name: str) -> str:
        entry = self.index[name]
        start, end = entry["data_offsets"]
        tensor = TensorProto(name=name, data_type=TYPES[entry["dtype"]], dims=entry["shape"])
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in (("location", BASE_FILE), ("offset", self.data_start + start), ("length", end - start)):
            tensor.external_data.add(key=key, value=str(value))
        self.tensors.append(tensor)
        return name

    def as_float(self, value: str) -> str:
        return self.node("Cast", value, to=TensorProto.FLOAT)

    def linear(self, states: str, layer: Adapted) -> str:
        base = self.node("Concat", *(self.as_float(self.borrowed(name)) for name in layer.names), axis=0)
        weights = self.node("Add", base, self.node("MatMul", self.own(layer.up), self.own(layer.down)))
        weights = self.node("Transpose", weights)
        largest = self.node("ReduceMax", self.node("Abs", weights), axes=[0], keepdims=0)
        scale = self.node("Div", largest, self.constant(LARGEST_WEIGHT, np.float32))
        rounded = self.node("Cast", self.node("Round", self.node("Div", weights, scale)), to=TensorProto.INT8)
        # A few tokens have values a hundred times the others', so each token is scaled on its own.
        sizes = self.node("ReduceMax", self.node("Abs", states), axes=[2])
        scaled = self.node("Div", states, sizes)
        product = self.node("DynamicQuantizeMatMul", scaled, rounded, scale, domain="com.microsoft")
        return self.node("Add", self.node("Mul", product, sizes), self.own(layer.bias))

    def norm(self, states: str, added: str, norm: nn.LayerNorm) -> str:
        total = self.node("Add", states, added)
        return self.node("LayerNormalization", total, self.own(norm.weight), self.own(norm.bias), epsilon=norm.eps)

    def layer(self, states: str, layer: Layer) -> str:
        projected = self.linear(states, layer.project)
        parts = [f"{projected}.{part}" for part in ("query", "key", "value")]
        self.nodes.append(helper.make_node("Split", [projected], parts, axis=2))
        attended = self.node("MultiHeadAttention", *parts, num_heads=layer.heads, domain="com.microsoft")
        states = self.norm(states, self.linear(attended, layer.merge), layer.merged_norm)
        wide = self.node("Gelu", self.linear(states, layer.widen), domain="com.microsoft")
        return self.norm(states, self.linear(wide, layer.narrow), layer.norm)


def export(encoder: Encoder, base: Base, thresholds: Tensor) -> bytes:
    """The graph takes one sequence of tokens, and gives each token's three log-odds above the thresholds."""
    graph = Graph(base)
    words = graph.as_float(graph.node("Gather", graph.borrowed("embeddings.word_embeddings.weight"), "tokens"))
    first = encoder.first_position
    positions = graph.as_float(graph.borrowed("embeddings.position_embeddings.weight"))
    types = graph.as_float(graph.borrowed("embeddings.token_type_embeddings.weight"))
    positions = graph.node("Slice", positions, graph.constant([first]), graph.constant([first + WINDOW + 2]))
    positions = graph.node("Add", positions, graph.node("Gather", types, graph.constant(0)))
    used = graph.node("Slice", positions, graph.constant([0]), graph.node("Shape", "tokens", start=1))
    states = graph.norm(words, used, encoder.norm)
    for layer in encoder.layers:
        states = graph.layer(states, layer)
    marks = graph.node("MatMul", states, graph.own(encoder.head.weight.T))
    graph.nodes.append(helper.make_node("Add", [marks, graph.own(encoder.head.bias - thresholds)], ["marks"]))
    model = helper.make_model(
        helper.make_graph(
            graph.nodes,
            "encoder",
            [helper.make_tensor_value_info("tokens", TensorProto.INT64, [1, "length"])],
            [helper.make_tensor_value_info("marks", TensorProto.FLOAT, [1, "length", 3])],
            graph.tensors,
        ),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )
    return bytes(model.SerializeToString())
