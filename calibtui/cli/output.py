"""Results go to stdout. Notices and questions go to stderr."""

import json
import sys

from rich.console import Console

from calibtui.plaintext import printable

DECLINED = 130
"""The exit code when the user says no, as for Ctrl+C."""


def stdout() -> Console:
    return Console(markup=False, highlight=False, emoji=False)


def print_json(document: object) -> None:
    """One line of ASCII, so that no encoding can spoil it and no escape can act."""
    print(json.dumps(document, allow_nan=False))


def notice(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def confirmed(question: str) -> bool:
    """Without a terminal there is nobody to ask, and the command itself is the consent."""
    if not (sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()):
        return True
    # Not input(): it prompts on stdout, which holds the result.
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
