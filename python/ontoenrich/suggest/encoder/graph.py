"""ONNX graphs with 8-bit products: a BERT-like encoder, and one product alone.

Published 8-bit exports scale a whole batch at once, so a vector depends on the rest of its batch. Here
each token has its own scale, which lets cached and fresh vectors be identical.
"""

import runpy
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from ontoenrich.suggest.encoder.architectures import ARCHITECTURES

Weights = dict[str, NDArray[np.float32]]
RUNTIME = "com.microsoft"
WEIGHT_RANGE = 63  # Processors without VNNI overflow on wider weights.
# Only the format's schema is needed, and the rest of its package takes half a second to import.
SCHEMA = runpy.run_path(str(Path(getattr(find_spec("onnx"), "origin", "")).with_name("onnx_ml_pb2.py")))
TENSOR = SCHEMA["TensorProto"]
TENSOR_TYPES = {"float32": TENSOR.FLOAT, "int8": TENSOR.INT8, "uint8": TENSOR.UINT8}
ATTRIBUTE_TYPES = {int: ("INT", "i"), float: ("FLOAT", "f"), list: ("INTS", "ints")}


def rounded(rows: NDArray[np.float32], largest: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Each row as whole multiples of a step of its own, and the steps."""
    steps = np.maximum(np.abs(rows).max(axis=1), 1e-12) / largest
    return np.rint(rows / steps[:, None]).astype(np.int8), steps


def session_of(graph: bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Parts of the work run side by side instead.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


class _Builder:
    def __init__(self, weights: Weights, epsilon: float) -> None:
        self.weights, self.epsilon = weights, epsilon
        opsets = [{"domain": "", "version": 17}, {"domain": RUNTIME, "version": 1}]
        self.model = SCHEMA["ModelProto"](ir_version=8, opset_import=opsets, graph={"name": "encoder"})

    def constant(self, value: Any) -> str:
        constants, array = self.model.graph.initializer, np.asarray(value)
        name, kind = f"c{len(constants)}", TENSOR_TYPES[array.dtype.name]
        constants.add(name=name, data_type=kind, dims=array.shape, raw_data=array.tobytes())
        return name

    def node(self, operator: str, *inputs: str, domain: str = "", **attributes: Any) -> str:
        output = f"n{len(self.model.graph.node)}"
        node = self.model.graph.node.add(op_type=operator, domain=domain, input=inputs, output=[output])
        for name, value in attributes.items():
            kind, field = ATTRIBUTE_TYPES[type(value)]
            node.attribute.add(name=name, type=kind, **{field: value})
        return output

    def finished(self, inputs: dict[str, str], output: str) -> bytes:
        """`inputs` has the type of each."""
        for name, kind in inputs.items():
            self.model.graph.input.add(name=name, type={"tensor_type": {"elem_type": TENSOR_TYPES[kind]}})
        self.model.graph.output.add(name=output, type={"tensor_type": {"elem_type": TENSOR.FLOAT}})
        return bytes(self.model.SerializeToString())

    def bias(self, *layers: str) -> str:
        return self.constant(np.concatenate([self.weights[f"{layer}.bias"] for layer in layers]))

    def products(self, states: str, *layers: str) -> list[str]:
        """The states times each layer's weights, without its bias."""
        largest = self.node("ReduceMax", self.node("Abs", states), axes=[-1])
        step, middle = self.constant(np.float32(1 / 127)), self.constant(np.uint8(128))
        codes = self.node("QuantizeLinear", self.node("Div", states, largest), step, middle)
        results = []
        for layer in layers:
            weight, scale = rounded(self.weights[f"{layer}.weight"], WEIGHT_RANGE)
            inputs = codes, self.constant(weight.T), step, self.constant(scale), middle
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
    return graph.finished(dict.fromkeys(inputs, "float32"), states)


def product_graph() -> bytes:
    """`left`, less 128, times `right`, with each column times its step."""
    graph = _Builder({}, 0.0)
    inputs = "left", "right", graph.constant(np.float32(1)), "right steps", graph.constant(np.uint8(128))
    product = graph.node("MatMulIntegerToFloat", *inputs, domain=RUNTIME)
    return graph.finished({"left": "uint8", "right": "int8", "right steps": "float32"}, product)
