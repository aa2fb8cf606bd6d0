"""Keeps text from users, models and files from acting on the terminal."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")
# Control codes, and the direction overrides that would show digits in another order.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_PICTURES = 0x2400


def encodable(text: str) -> str:
    """The text with each lone surrogate replaced, so that it can be stored as UTF-8."""
    return _SURROGATE.sub("\ufffd", text)


def printable(text: str) -> str:
    """The text with each control code shown as a symbol, so that no escape takes effect."""
    return _ACTIVE.sub(_symbol, text.replace("\r\n", "\n")).replace("\t", "    ")


def one_line(text: str, width: int | None = None) -> str:
    """Printable text on a single line, cut to `width` characters with an ellipsis."""
    line = printable(" ".join(text.split()))
    return line if width is None or len(line) <= width else line[: width - 1].rstrip() + "…"


def _symbol(match: re.Match[str]) -> str:
    code = ord(match.group())
    return chr(_CONTROL_PICTURES + code) if code < 0x20 else "\ufffd"
