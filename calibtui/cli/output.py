"""Results go to stdout, and all else to stderr."""

import json
import sys
from typing import TYPE_CHECKING

from calibtui.plaintext import printable

if TYPE_CHECKING:
    from rich.console import Console


def stdout() -> "Console":
    return _console(to_stderr=False)


def stderr() -> "Console":
    return _console(to_stderr=True)


def print_json(document: object) -> None:
    """One line of ASCII, so that no encoding can spoil it and no escape can act."""
    print(json.dumps(document, allow_nan=False))


def notice(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def _console(*, to_stderr: bool) -> "Console":
    from rich.console import Console

    return Console(stderr=to_stderr, markup=False, highlight=False, emoji=False)
