"""Asks before something that cannot be taken back."""

import sys

DECLINED = 130
"""The exit code, as for Ctrl+C."""


def confirmed(question: str) -> bool:
    """Without a terminal there is nobody to ask, and the command itself is the consent."""
    if not (sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()):
        return True
    # Not input(): it prompts on stdout, which holds the result.
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
