"""Runs a converted model in ONNX Runtime, and keeps what it has read of each text."""

import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

# The names of a converted model's files, inputs and outputs. The converter uses them too.
GRAPH = "model.onnx"
WEIGHTS = "weights.bin"

TOKENS = "tokens"
"""In: the new tokens, a row for each reply."""
POSITIONS = "positions"
"""In: where each row's last new token stands in its text."""
LONGEST = "longest"
"""In: the length of the longest text, with its new tokens."""
PAST = "past."
"""In: each name with this start holds one layer's keys or values, for the tokens read so far."""
PRESENT = "present."
"""Out: the same, with the new tokens."""
LOGITS = "logits"
"""Out: the scores of the token that comes next in each row."""


Logits = NDArray[np.float32]

_MOST_THREADS = 4
"""A model this small waits on memory, and gains nothing from more."""
_TOKENS_AT_ONCE = 128
"""A long prompt is read in parts, since the memory grows with the square of a part's length."""


class Network:
    """It writes several texts side by side: `begin`, `add` each prompt, and then `branch`."""

    def __init__(self, folder: Path) -> None:
        self._session = _load(folder)
        self._binding = self._session.io_binding()
        pasts = [each for each in self._session.get_inputs() if each.name.startswith(PAST)]
        self._names = [each.name.removeprefix(PAST) for each in pasts]
        _, self._heads, _, self._head_size = pasts[0].shape
        self._memory = np.zeros(0, np.float32)
        self.begin(0, 0)

    def begin(self, most: int, room: int) -> None:
        """Forgets every text, and makes way for up to `most`, of up to `room` tokens each."""
        shape = (len(self._names), most, self._heads, room, self._head_size)
        # Fresh memory is slow on first use, so it is kept for the next batch.
        if math.prod(shape) > self._memory.size:
            self._memory = np.zeros(math.prod(shape), np.float32)
        self._kept = self._memory[: math.prod(shape)].reshape(shape)
        self._lengths = np.zeros(most, np.int32)
        self._rows: list[int] = []
        """Where each text is kept. Together they always fill the first rows."""
        self._bound = slice(0)

    def add(self, tokens: Sequence[int], source: int = 0, shared: int = 0) -> Logits:
        """Reads a new text, and scores its next token.

        Its first `shared` tokens are those of text number `source`, and are not read again.
        """
        row = len(self._rows)
        self._rows.append(row)
        self._copy(self._rows[source], row, shared)
        for start in range(shared, len(tokens), _TOKENS_AT_ONCE):
            scores = self._run(slice(row, row + 1), [tokens[start : start + _TOKENS_AT_ONCE]])
        return scores[0]

    def branch(self, branches: Sequence[tuple[int, int]]) -> list[Logits]:
        """Replaces the texts, and scores the next token of each.

        A branch is one of the present texts, by its number, and a token to follow it.
        """
        sources = [self._rows[text] for text, _ in branches]
        free = [row for row in range(len(sources)) if row not in sources]
        self._rows = []
        for source in sources:
            stays = source < len(sources) and source not in self._rows
            self._rows.append(source if stays else free.pop())
            if not stays:
                self._copy(source, self._rows[-1], self._lengths[source])
        by_row = sorted(zip(self._rows, (token for _, token in branches), strict=True))
        scores = self._run(slice(0, len(by_row)), [[token] for _, token in by_row])
        return [scores[row] for row in self._rows]

    def _copy(self, source: int, target: int, length: int) -> None:
        self._lengths[target] = length
        for kept in self._kept:
            kept[target, :, :length] = kept[source, :, :length]

    def _run(self, rows: slice, tokens: Sequence[Sequence[int]]) -> list[Logits]:
        binding, lengths = self._binding, self._lengths[rows]
        lengths += len(tokens[0])
        if rows != self._bound:
            self._bind_kept(rows)
        inputs = {
            TOKENS: np.array(tokens, np.int64),
            POSITIONS: lengths - 1,
            LONGEST: lengths.max(keepdims=True),
        }
        for name, values in inputs.items():
            binding.bind_cpu_input(name, values)
        binding.bind_output(LOGITS)
        self._session.run_with_iobinding(binding)
        # Outputs come in the order in which they were first bound.
        return list(binding.get_outputs()[-1].numpy()[:, 0].copy())

    def _bind_kept(self, rows: slice) -> None:
        # Input and output are the same memory, so a step copies nothing of what came before.
        for name, kept in zip(self._names, self._kept[:, rows], strict=True):
            place = ("cpu", 0, np.float32, kept.shape, kept.ctypes.data)
            self._binding.bind_input(PAST + name, *place)
            self._binding.bind_output(PRESENT + name, *place)
        self._bound = rows


def _load(folder: Path) -> Any:
    # Without this the runtime reports to its maker, and keeps an id for the machine.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(_cores(), _MOST_THREADS)
    return onnxruntime.InferenceSession(folder / GRAPH, options, providers=["CPUExecutionProvider"])


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
