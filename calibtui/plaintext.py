"""Keeps text from users, models and files whole, and from acting on the terminal."""

import codecs
import re

from calibtui.errors import InputError

_SURROGATE = re.compile("[\ud800-\udfff]")
# Control codes, and the direction overrides that would show digits in another order.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_PICTURES = 0x2400


def decoded(text: str, subject: str, field: str | None = None) -> str:
    """The text, if it is whole. It is never quoted, since a key may have been typed there."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"{subject} holds bytes that are not valid text, at character {error.start + 1}. "
            "Type it again, with the terminal or the script that it came from set to UTF-8.",
            field,
        ) from None
    return text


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


STAND_INS = "calibtui_stand_ins"
"""A stream's error handler, which prints a stand-in for a character that its encoding lacks.

Python's own stand-in is "?", which is Unproven's mark, and would hide a minus sign or a power.
"""

_MARKS = dict(zip("✓✗∅●⚑⌕·○◆◇■□▪▲△", "+x/*^@.o#&HOsAV", strict=True))
_DRAWING = dict(zip("─━╌┄═│┃┊┣┫▒•»↑↓", "----=||:[]:*>^v", strict=True))
_TEXT = dict(zip("–—−‑“”‘’×≈µμ\u00a0\u202f", "----\"\"''x~uu  ", strict=True))
_WORDS = {"…": "...", "→": "->", "⇄": "<>", "≤": "<=", "≥": ">=", "≠": "!=", "±": "+/-"}
_WORDS |= {"°": "deg", "²": "^2", "³": "^3", "Ω": "ohm", "€": "EUR", "£": "GBP"}
_KNOWN = _MARKS | _DRAWING | _TEXT | _WORDS


def _stand_in(character: str) -> str:
    if character in _KNOWN:
        return _KNOWN[character]
    # Lines, blocks and dots of a drawing keep to one cell. All else can still be looked up.
    for first, last, drawn in (("─", "╿", "+"), ("▀", "◿", "#"), ("⠀", "⠀", " "), ("⠁", "⣿", ".")):
        if first <= character <= last:
            return drawn
    return character.encode("ascii", "backslashreplace").decode()


def _replace(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


codecs.register_error(STAND_INS, _replace)
