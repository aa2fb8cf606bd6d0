"""JSON Lines, and JSON that is an array of rows or one row."""

import json
import re
from collections.abc import Iterator
from typing import Any

from calibtui.errors import InputError
from calibtui.loading.numbers import Numeral
from calibtui.loading.source import MAX_JSON_DEPTH, MAX_JSON_VALUES, Source

_SPACE = re.compile(r"\s*")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.S)
_REMARKS = ("#", "//", "```")
_FENCE = re.compile(r"\n```\s*+\Z")
_BRACKET = re.compile(r"[\[\]{}]")


class Repeated:
    """Stands for a key that an object gives twice, with different values."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        found.update({key: Repeated() for key, value in pairs if found[key] != value})
    return found


# Numbers stay as written, so that a long part number keeps its digits, and a NaN is an error
# only under a key that is needed.
DECODER = json.JSONDecoder(
    parse_float=Numeral,
    parse_int=Numeral,
    parse_constant=Numeral,
    object_pairs_hook=_object,
    strict=False,
)


def check_json_size(text: str) -> None:
    """Refuses, before it is parsed, JSON that would exhaust the stack or the memory."""
    if len(text) < MAX_JSON_VALUES and text.count("[") + text.count("{") <= MAX_JSON_DEPTH:
        return
    values = depth = start = 0
    for string in _STRING.finditer(text + '"'):
        between, start = text[start : string.start()], string.end()
        values += max(between.count(",") + between.count("[") + between.count("{"), 1)
        if values > MAX_JSON_VALUES:
            raise InputError(
                f"The JSON holds over {MAX_JSON_VALUES:,} values, the limit. "
                "Save it as JSON Lines, one row a line."
            )
        for bracket in _BRACKET.finditer(between):
            depth = depth + 1 if bracket[0] in "[{" else max(depth - 1, 0)
            if depth > MAX_JSON_DEPTH:
                raise InputError(
                    f"The JSON is nested over {MAX_JSON_DEPTH} deep, the limit. Flatten it."
                )


def json_records(source: Source) -> Iterator[tuple[int, Any]]:
    """Each row with its line. Only JSON that spans lines is held in memory at once."""
    for number, line in source:
        if not line.strip() or line.startswith(_REMARKS):
            continue
        document = _Document(source, number, line)
        try:
            rows = list(document.rows())
        except json.JSONDecodeError as error:
            if not _goes_on(source, error):
                raise document.broken(error) from None
            document = _Document(source, number, _FENCE.sub("", line + source.rest()))
            try:
                yield from document.rows()
            except json.JSONDecodeError as later:
                raise document.broken(later) from None
        else:
            yield from rows


def _goes_on(source: Source, error: json.JSONDecodeError) -> bool:
    """Whether the line only stopped early, and is not a cut row with whole ones after it."""
    if error.pos < len(error.doc.rstrip()):
        return False
    number, following = next(source, (0, ""))
    source.put_back([(number, following)])
    return bool(following) and not (error.doc.startswith("{") and following.startswith("{"))


class _Document:
    def __init__(self, source: Source, line: int, text: str) -> None:
        self._source, self._first, self._text = source, line, text
        try:
            check_json_size(text)
        except InputError as error:
            raise source.error(line, str(error)) from None

    def rows(self) -> Iterator[tuple[int, Any]]:
        text, line, counted = self._text, self._first, 0
        at, in_array = self._skip(0), False
        while at < len(text):
            if text[at] == ("]" if in_array else "["):
                at, in_array = self._skip(at + 1), not in_array
                continue
            line, counted = line + text.count("\n", counted, at), at
            value, at = DECODER.raw_decode(text, at)
            yield from ((line, row) for row in _unwrapped(value))
            at = self._skip(at)
            if text.startswith(",", at):
                at = self._skip(at + 1)
        if in_array:
            raise json.JSONDecodeError("Expecting ']'", text, at)

    def broken(self, error: json.JSONDecodeError) -> InputError:
        end = len(self._text.rstrip())
        if error.pos >= end or error.msg.startswith("Unterminated"):
            line = self._text.count("\n", 0, min(error.pos, end))
            cause = "The JSON stops before its end. Close the row's quotes and brackets."
        else:
            line = error.lineno - 1
            cause = (
                f"This is not valid JSON, at column {error.colno}: {error.msg.lower()}. "
                "Check the quotes, commas and backslashes there."
            )
        return self._source.error(self._first + line, cause)

    def _skip(self, at: int) -> int:
        space = _SPACE.match(self._text, at)
        return space.end() if space else at


def _unwrapped(value: Any) -> list[Any]:
    """The rows of a wrapper such as {"rows": [...]}, or else the value itself."""
    if isinstance(value, dict) and not _has_question(value):
        lists = [v for v in value.values() if isinstance(v, list) and v and _has_question(v[0])]
        if len(lists) == 1:
            return lists[0]
    return [value]


def _has_question(value: Any) -> bool:
    return isinstance(value, dict) and any(key.strip().lower() == "question" for key in value)
