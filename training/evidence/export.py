"""Writes the trained judge as an ONNX graph that holds only what was learned.

The stock weights stay in the pinned file, which the graph names as external data. When the product first loads the
graph, ONNX Runtime folds each adapter into its matrix.

Usage: python export.py STOCK_FOLDER weights.pt judge.onnx
"""

import sys
from pathlib import Path
from typing import Any

import onnx
import torch
from network import FROZEN_LAYERS, TAPS, Adapted, Judge, Stock
from onnx import TensorProto, helper
from torch import Tensor

# The name by which the product hands the pinned file to the runtime.
STOCK_FILE = "stock"
# As in the stock file: seven bits, so that no processor's sums overflow.
STEPS = 64.0


class Graph:
    """Appends to the stock graph."""

    def __init__(self, stock: Stock) -> None:
        self.graph, self.count = stock.model.graph, 0
        self.stock_nodes = list(self.graph.node)
        self.added: list[Any] = []
        content = stock.file.read_bytes()
        for tensor in (tensor for tensor in self.graph.initializer if len(tensor.raw_data) >= 384):
            onnx.external_data_helper.set_external_data(
                tensor, STOCK_FILE, content.index(tensor.raw_data), len(tensor.raw_data)
            )
            tensor.ClearField("raw_data")

    def name(self) -> str:
        self.count += 1
        return f"judge_{self.count}"

    def apply(self, operator: str, *inputs: str, output: str = "", **attributes: object) -> str:
        output = output or self.name()
        self.added.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def constant(self, tensor: Tensor) -> str:
        name = self.name()
        self.graph.initializer.append(onnx.numpy_helper.from_array(tensor.detach().half().numpy(), name))
        return self.apply("Cast", name, to=TensorProto.FLOAT)

    def fold(self, matrix: str, adapted: Adapted) -> None:
        steps, scale = f"{matrix}_quantized", f"{matrix}_scale"
        stock = self.apply("Mul", self.apply("Cast", steps, to=TensorProto.FLOAT), scale)
        change = self.apply("MatMul", self.constant(adapted.narrow), self.constant(adapted.widen))
        weight = self.apply("Add", stock, change)
        largest = self.apply("ReduceMax", self.apply("Abs", weight), axes=[0], keepdims=0)
        new_scale = self.apply("Div", largest, self.constant(torch.tensor(STEPS)))
        new_steps = self.apply("Cast", self.apply("Round", self.apply("Div", weight, new_scale)), to=TensorProto.INT8)
        for node in self.stock_nodes:
            node.input[:] = [{steps: new_steps, scale: new_scale}.get(name, name) for name in node.input]

    def after_layer(self, number: int) -> str:
        """The states of the one text, a row for each token."""
        bias = f"encoder.layer.{number - 1}.output.LayerNorm.bias"
        return self.apply("Squeeze", next(node for node in self.stock_nodes if bias in node.input).output[0], axes=[0])

    def add_heads(self, judge: Judge) -> None:
        taps = [self.after_layer(tap) for tap in TAPS]
        states = self.apply("Concat", *taps, axis=1)
        self.apply("LpNormalization", self.apply("ReduceMean", taps[-1], axes=[0]), output="gist")
        self.apply("LpNormalization", self.apply("MatMul", states, self.constant(judge.project)), output="tokens")
        noticed = self.apply("Relu", self.apply("MatMul", states, self.constant(judge.notice)))
        self.apply("MatMul", noticed, self.constant(judge.mark), output="marks")
        pooled = self.apply(
            "Concat", *(self.apply(f"Reduce{how}", noticed, axes=[0]) for how in ("Mean", "Max")), axis=1
        )
        self.apply("MatMul", pooled, self.constant(judge.trait), output="traits")
        del self.graph.output[:]
        for name in ("gist", "tokens", "marks", "traits"):
            self.graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))


def main(stock_folder: str, weights: str, output: str) -> None:
    stock = Stock(Path(stock_folder))
    judge = Judge(stock)
    judge.load_state_dict(torch.load(weights))
    graph = Graph(stock)
    for adapted in (each for layer in judge.layers[FROZEN_LAYERS:] for each in layer.of.values()):
        graph.fold(stock.matrix_names[adapted.name], adapted)
    graph.add_heads(judge)
    graph.graph.node.extend(graph.added)
    del graph.graph.value_info[:]
    Path(output).write_bytes(stock.model.SerializeToString())
    names = ("gist", "duty_covered", "passage_used", "intercept", "among_few")
    for name, value in zip(names, [*judge.blend.tolist(), judge.few.item()], strict=True):
        print(f"{name} = {10 * value:.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
