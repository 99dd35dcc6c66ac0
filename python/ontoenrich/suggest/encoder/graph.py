"""A BERT-like encoder as an ONNX graph with 8-bit products.

Published 8-bit exports scale a whole batch at once, so a vector depends on the rest of its batch. Here
each token has its own scale, which lets cached and fresh vectors be identical.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

from ontoenrich.suggest.encoder.architectures import ARCHITECTURES

Weights = dict[str, NDArray[np.float32]]
RUNTIME = "com.microsoft"
WEIGHT_RANGE = 63  # Processors without VNNI overflow on wider weights.


class _Builder:
    def __init__(self, weights: Weights, epsilon: float) -> None:
        self.weights, self.epsilon = weights, epsilon
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
        return self.constants[-1].name

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        self.nodes.append(helper.make_node(operator, inputs, [f"n{len(self.nodes)}"], **attributes))
        return f"n{len(self.nodes) - 1}"

    def bias(self, *layers: str) -> str:
        return self.constant(np.concatenate([self.weights[f"{layer}.bias"] for layer in layers]))

    def products(self, states: str, *layers: str) -> list[str]:
        """The states times each layer's weights, without its bias."""
        largest = self.node("ReduceMax", self.node("Abs", states), axes=[-1])
        step, middle = self.constant(np.float32(1 / 127)), self.constant(np.uint8(128))
        codes = self.node("QuantizeLinear", self.node("Div", states, largest), step, middle)
        results = []
        for layer in layers:
            weight = self.weights[f"{layer}.weight"]
            scale = np.maximum(np.abs(weight).max(axis=1), 1e-12) / WEIGHT_RANGE
            rounded = self.constant(np.rint(weight / scale[:, None]).astype(np.int8).T)
            inputs = codes, rounded, step, self.constant(scale), middle
            results.append(
                self.node("Mul", self.node("MatMulIntegerToFloat", *inputs, domain=RUNTIME), largest)
            )
        return results

    def normalise(self, states: str, norm: str) -> str:
        scale = self.constant(self.weights[f"{norm}.weight"])
        return self.node("LayerNormalization", states, scale, self.bias(norm), epsilon=self.epsilon)

    def residual(self, states: str, skipped: str, layer: str, norm: str) -> str:
        # Three plain operators take a quarter of the time of the fused SkipLayerNormalization.
        result = self.node("Add", *self.products(states, layer), self.bias(layer))
        return self.normalise(self.node("Add", result, skipped), norm)


def build_graph(config: dict[str, Any], weights: Weights) -> bytes:
    """From embedded `tokens` (batch, length, width), with no padding, to the last layer's states."""
    architecture = ARCHITECTURES[config["model_type"]]
    inputs = ["tokens"] + ["attention_bias"] * ("encoder.relative_attention_bias.weight" in weights)
    graph = _Builder(weights, config["layer_norm_eps"])
    states = graph.normalise("tokens", "embeddings.LayerNorm")
    for number in range(config["num_hidden_layers"]):
        layer, attention = f"encoder.layer.{number}", f"encoder.layer.{number}.attention"
        projections = [f"{attention}.{name}" for name in architecture.projections]
        attended = graph.node(
            "MultiHeadAttention",
            *graph.products(states, *projections),
            graph.bias(*projections),
            "",
            *inputs[1:],
            domain=RUNTIME,
            num_heads=config["num_attention_heads"],
        )
        states = graph.residual(
            attended, states, f"{attention}.{architecture.output}", f"{attention}.{architecture.norm}"
        )
        widen = f"{layer}.intermediate.dense"
        wide = graph.node("BiasGelu", *graph.products(states, widen), graph.bias(widen), domain=RUNTIME)
        states = graph.residual(wide, states, f"{layer}.output.dense", f"{layer}.output.LayerNorm")
    *declared, result = [helper.make_tensor_value_info(n, TensorProto.FLOAT, None) for n in [*inputs, states]]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", declared, [result], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)],
        ir_version=8,
    )
    return bytes(model.SerializeToString())
