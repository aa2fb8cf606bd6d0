"""One case of a scenario: its own folder, its own dice, and what it counted."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from tests.process import Home


class ViolationError(Exception):
    """The product broke a promise."""


@dataclass
class Trial:
    number: int
    folder: Path
    dice: random.Random
    counts: Counter = field(default_factory=Counter)

    def home(self, name="user"):
        return Home(self.folder / name)


@dataclass(frozen=True)
class Scenario:
    name: str
    cases: list[Callable[[Trial], None]]
    quick: list[Callable[[Trial], None]]


def expect(holds, promise, *evidence):
    if not holds:
        raise ViolationError("\n".join([f"Expected {promise}.", *map(str, evidence)]))


def expect_clean(ran, *codes):
    """`ran` ended with one of the codes, and Python had nothing of its own to say."""
    expect(not ran.crashed, "no traceback", ran.err)
    expect(ran.code in codes, f"an exit code among {codes}, not {ran.code}", ran.err)
