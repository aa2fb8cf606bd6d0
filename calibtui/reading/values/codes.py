"""Finds versions and part numbers, whose characters matter and not their size."""

import re

from calibtui.reading.values.mention import Form, Mention

_TOKEN = re.compile(r"(?<![\w.])(?<!\w[-/])[A-Za-z\d]++(?:[-./:+_][A-Za-z\d]++)*+")
_VERSION = re.compile(r"[vV]?(\d+(?:\.\d+)+(?:[-+.]?[A-Za-z][\w.]*)?)|[vV](\d+)")
_NUMBER = re.compile(r"(?:0|[1-9]\d*)(?:\.\d+)?(?:st|nd|rd|th)?|\d+(?:\.\d+)?-[a-z-]{3,}")
# Only these lose nothing when they are also given as a number.
_DECIMAL = re.compile(r"(?:0|[1-9]\d*)(?:\.\d*[1-9])?")
_LONGEST = 60


def codes(text: str) -> list[Mention]:
    """Each word that holds a digit and is more than a number: LM317T, 4.0.6, 3.10, 02134."""
    found = []
    for token in _TOKEN.finditer(text):
        written = token[0]
        if len(written) > _LONGEST or not any(map(str.isdigit, written)):
            continue
        if version := _VERSION.fullmatch(written):
            canonical = (version[1] or version[2]).lower()
        elif _NUMBER.fullmatch(written):
            continue
        else:
            canonical = written.upper()
        value = float(canonical) if _DECIMAL.fullmatch(canonical) else None
        is_whole = canonical.isdigit() and value is not None  # v17 is 17
        found.append(Mention(*token.span(), value, Form.CODE, text=None if is_whole else canonical))
    return found
