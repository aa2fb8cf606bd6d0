"""A weight matrix in 8 bits, and the graph's arithmetic with it."""

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from calibtui.providers.local.graph import Graph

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
