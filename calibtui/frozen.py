"""Frozen dataclasses that take half as long to define.

`dataclass` compiles each method of each class at every start, which would be the largest cost of
our own before the first call. Comparing, hashing and printing need no compiling.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class", bound=type)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: _Class) -> _Class:
    """Behaves as `@dataclass(frozen=True)`."""
    # For a class without one, `dataclass` would work out a docstring from the signature.
    cls.__doc__ = cls.__doc__ or cls.__name__
    members = fields(dataclass(cls, frozen=True, eq=False, repr=False))
    compared = _values_of([each.name for each in members if each.compare])
    shown = [each.name for each in members if each.repr]

    def equals(self: object, other: object) -> Any:
        if other.__class__ is not self.__class__:
            return NotImplemented
        return compared(self) == compared(other)

    def hashed(self: object) -> int:
        return hash(compared(self))

    def described(self: object) -> str:
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
        return f"{type(self).__qualname__}({values})"

    for name, method in (("__eq__", equals), ("__hash__", hashed), ("__repr__", described)):
        if name not in vars(cls):
            setattr(cls, name, method)
    return cls


def _values_of(names: Sequence[str]) -> Callable[[object], tuple[object, ...]]:
    if len(names) > 1:
        return attrgetter(*names)
    return lambda instance: tuple(getattr(instance, name) for name in names)
