"""Reads safetensors one tensor at a time. The format's own library has no bfloat16 for NumPy."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_STORAGE = {"BF16": "<u2", "F16": "<f2", "F32": "<f4"}
_LENGTH_BYTES = 8


class Tensors:
    """Raises ValueError, with a reason for people, where a file is not what it should be."""

    def __init__(self, files: tuple[Path, ...]) -> None:
        self._places: dict[str, tuple[Path, int, dict[str, Any]]] = {}
        for path in files:
            with path.open("rb") as file:
                length = int.from_bytes(file.read(_LENGTH_BYTES), "little")
                if not 0 < length < path.stat().st_size:
                    raise ValueError(f"{path.name} is damaged, or is only a Git LFS pointer")
                header = json.loads(file.read(length))
            for name, entry in header.items():
                self._places[name] = (path, _LENGTH_BYTES + length, entry)

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        if name not in self:
            raise ValueError(f"its weights lack {name}")
        path, data_start, entry = self._places[name]
        if entry["dtype"] not in _STORAGE:
            raise ValueError(f"its weights are of type {entry['dtype']}")
        storage = np.dtype(_STORAGE[entry["dtype"]])
        start, end = (data_start + offset for offset in entry["data_offsets"])
        if end > path.stat().st_size:
            raise ValueError(f"{path.name} is cut short")
        values = np.fromfile(path, storage, (end - start) // storage.itemsize, offset=start)
        if entry["dtype"] == "BF16":
            # A bfloat16 is the upper half of a float32.
            values = np.left_shift(values, 16, dtype=np.uint32).view(np.float32)
        return values.astype(np.float32, copy=False).reshape(entry["shape"])
