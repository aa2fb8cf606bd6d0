"""Writes an ONNX graph. Each weight goes to disk as it comes, so a model is never held whole."""

from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from calibtui.providers.local.network import WEIGHTS

_PAGE = 4096
_CONTRIB = "com.microsoft"
_CONTRIB_OPERATORS = ("GroupQueryAttention", "MatMulNBits")


class Graph:
    """Values are known by their names. Each method that makes one returns its name."""

    def __init__(self, weights: BinaryIO) -> None:
        self._file = weights
        self._nodes: list[NodeProto] = []
        self._tensors: list[TensorProto] = []
        self._constants: dict[object, str] = {}
        self._inputs: list[ValueInfoProto] = []
        self._outputs: list[ValueInfoProto] = []

    def input(self, name: str, dtype: type[np.generic], *shape: int | str) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, _type(dtype), shape))
        return name

    def output(self, name: str) -> str:
        self._outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))
        return name

    def apply(self, operator: str, *inputs: str, also: tuple[str, ...] = (), **options: Any) -> str:
        """`also` names the operator's outputs after the first."""
        name = f"value{len(self._nodes)}"
        domain = _CONTRIB if operator in _CONTRIB_OPERATORS else None
        self._nodes.append(
            helper.make_node(operator, inputs, (name, *also), domain=domain, **options)
        )
        return name

    def give(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [self.output(name)]))

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

    def constant(self, values: NDArray[Any]) -> str:
        """A small value, kept in the graph itself."""
        key = (values.dtype.str, values.shape, values.tobytes())
        if key not in self._constants:
            self._constants[key] = f"tensor{len(self._tensors)}"
            self._tensors.append(numpy_helper.from_array(values, self._constants[key]))
        return self._constants[key]

    def weight(self, values: NDArray[Any]) -> str:
        self._file.write(bytes(-self._file.tell() % _PAGE))
        place = {"location": WEIGHTS, "offset": self._file.tell(), "length": values.nbytes}
        self._file.write(np.ascontiguousarray(values).data)
        tensor = TensorProto(
            name=f"tensor{len(self._tensors)}",
            dims=values.shape,
            data_type=_type(values.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._tensors.append(tensor)
        return tensor.name

    def model(self) -> ModelProto:
        graph = helper.make_graph(self._nodes, "model", self._inputs, self._outputs, self._tensors)
        # Fixed, since the library's newest versions can be ahead of the runtime's.
        operators = [helper.make_opsetid("", 21), helper.make_opsetid(_CONTRIB, 1)]
        return helper.make_model(graph, ir_version=10, opset_imports=operators)


def _type(dtype: Any) -> int:
    return helper.np_dtype_to_tensor_dtype(np.dtype(dtype))


_BLOCK = 64
"""Values that share a scale. With one scale for a whole row, its outliers would blur the rest."""
_STEPS = 127
_ZERO = 128
_LEAST_PEAK = 1e-30
_INPUTS_IN_8_BITS = 4
"""The `accuracy_level` at which each token's vector is rounded too, in the same blocks."""


class Matrix:
    def __init__(self, graph: Graph, values: NDArray[np.float32]) -> None:
        """It overwrites `values`, to spare a copy."""
        self._graph = graph
        self.rows, self.columns = values.shape
        if short := -self.columns % _BLOCK:
            values = np.pad(values, ((0, 0), (0, short)))
        blocks = values.reshape(self.rows, -1, _BLOCK)
        scales = np.maximum(blocks.max(axis=2, initial=_LEAST_PEAK), -blocks.min(axis=2)) / _STEPS
        blocks /= scales[..., None]
        blocks += _ZERO
        self._codes = graph.weight(np.rint(blocks, out=blocks).astype(np.uint8))
        self._scales = graph.weight(scales)

    def applied_to(self, value: str) -> str:
        """Each token's vector in `value`, times the matrix's transpose."""
        return self._graph.apply(
            "MatMulNBits",
            *(value, self._codes, self._scales),
            N=self.rows,
            K=self.columns,
            bits=8,
            block_size=_BLOCK,
            accuracy_level=_INPUTS_IN_8_BITS,
        )

    def rows_at(self, tokens: str) -> str:
        """The matrix's row for each token."""
        graph = self._graph
        codes = graph.apply(
            "Cast", graph.apply("Gather", self._codes, tokens), to=TensorProto.FLOAT
        )
        steps = graph.apply("Sub", codes, graph.constant(np.array(_ZERO, np.float32)))
        scales = graph.apply("Gather", self._scales, tokens)
        blocks = graph.apply("Mul", steps, graph.apply("Unsqueeze", scales, graph.integers(-1)))
        padded = graph.apply("Reshape", blocks, graph.integers(0, 0, -1))
        return graph.apply("Slice", padded, *map(graph.integers, (0, self.columns, -1)))
