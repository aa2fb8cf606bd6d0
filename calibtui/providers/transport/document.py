"""JSON from a server, where any part may be missing or of the wrong type."""

import json
from collections.abc import Iterator
from typing import Any

# Far above any true count or price, and small enough for SQLite and for arithmetic.
_LARGEST = 10**15


class Document:
    """A JSON value. Looking into it never raises: what is not there is empty."""

    __slots__ = ("value",)

    def __init__(self, value: Any = None) -> None:
        self.value = value

    @classmethod
    def parse(cls, text: str) -> "Document | None":
        try:
            return cls(json.loads(text, strict=False))
        except (ValueError, RecursionError):
            return None

    def __getitem__(self, key: str) -> "Document":
        return Document(self.value.get(key) if isinstance(self.value, dict) else None)

    def __iter__(self) -> Iterator["Document"]:
        return map(Document, self.value if isinstance(self.value, list) else ())

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def is_object(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list)

    @property
    def first(self) -> "Document":
        return next(iter(self), Document())

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def amount(self) -> float | None:
        """A number that is finite and not negative."""
        is_number = isinstance(self.value, int | float) and not isinstance(self.value, bool)
        return float(self.value) if is_number and 0 <= self.value <= _LARGEST else None

    @property
    def count(self) -> int | None:
        return None if self.amount is None else int(self.amount)
