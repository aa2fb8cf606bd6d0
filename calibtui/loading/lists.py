"""A list in one cell: JSON, or Python's spelling, which pandas writes."""

import ast
import json
import re
import warnings
from typing import Any

from calibtui.errors import InputError
from calibtui.loading.json_rows import DECODER, check_json_size

_START = re.compile(
    r"""\s*+\[\s*+(?:["'{\]]|(?:[-+.\deE]++|null|None|nan|NaN|[tT]rue|[fF]alse)"""
    r"""\s*+(?:[,;]|\]\s*+$))"""
)
# Python's own parser takes far more memory than the JSON one.
_LONGEST_PYTHON = 200_000


def looks_like_list(cell: str) -> bool:
    """A reply that opens with a citation, as in "[1] says...", does not."""
    return _START.match(cell) is not None


def list_in_cell(cell: str) -> list[Any]:
    cell = cell.strip()
    check_json_size(cell)
    if not re.search("[\"']", cell) and ", " in cell and re.search(r"\d,\d", cell):
        raise InputError(
            "A list has commas both inside and between its numbers. Write it as [1200, 1.5]."
        )
    try:
        listed = DECODER.decode(cell)
    except ValueError:
        listed = _python_list(cell) if len(cell) <= _LONGEST_PYTHON else None
    if not isinstance(listed, list):
        raise InputError(
            'A cell starts a list that cannot be read. Write it as JSON: [284, "284 hours", null].'
        )
    return listed


def _python_list(cell: str) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return DECODER.decode(json.dumps(ast.literal_eval(cell)))
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return None
