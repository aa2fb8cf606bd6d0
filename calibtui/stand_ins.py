"""What is printed for a character that the output's encoding lacks.

Python's own stand-in is "?", which is Unproven's mark, and would hide a minus sign or a power.
"""

import codecs

STAND_INS = "calibtui.stand_ins"
"""The name of the error handler, for a text stream."""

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
