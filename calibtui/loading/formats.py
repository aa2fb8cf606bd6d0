"""Tells a file's format from what it holds. Its name only settles a doubt."""

import re
from collections.abc import Iterator

from calibtui.loading.header import Header, essential, find_header
from calibtui.loading.json_rows import json_records
from calibtui.loading.pasted import is_rule, pasted_records
from calibtui.loading.record import Record
from calibtui.loading.rows import Need
from calibtui.loading.source import Line, Source
from calibtui.loading.table import table_records

_JSON = re.compile(r"""\s*+(?:\{\s*+(?:["'}]|\w++:|$)|\[\s*+(?:[\[{"\]]|$))""")
_ROW_KEY = re.compile(r'"(?:question|replies|answers|panel)"\s*+:', re.I)
_HEADER_WITHIN = 50
_RULE_WITHIN = 2000


def records(source: Source, need: Need, question: str | None) -> Iterator[Record]:
    first = source.peek(1)
    if not first:
        return iter(())
    starts_as_json = _JSON.match(first[0][1]) is not None
    # Deciding on one line lets a pipe be answered as its rows arrive.
    if starts_as_json and (need is not Need.REPEATS or _ROW_KEY.search(first[0][1])):
        return _json(source)
    head = source.peek(_RULE_WITHIN)
    header = None if starts_as_json else find_header(head[:_HEADER_WITHIN])
    if need is Need.REPEATS and _is_pasted(head, header):
        return pasted_records(source, question)
    if header and (len(header.known) > 1 or not _holds_json(source, head)):
        return table_records(source, header, need, question)
    if starts_as_json or _holds_json(source, head):
        return _json(source)
    pasted = ", or replies between --- lines" if need is Need.REPEATS else ""
    raise source.error(
        first[0][0],
        "Cannot tell the file's format. Give JSON Lines, JSON, or a table whose header has "
        f'"question" and {essential(need)} columns{pasted}.',
    )


def _json(source: Source) -> Iterator[Record]:
    return (Record(source.where(line), value) for line, value in json_records(source))


def _holds_json(source: Source, head: list[Line]) -> bool:
    named = source.name.lower().endswith((".json", ".jsonl", ".ndjson"))
    return named or _ROW_KEY.search("".join(line for _, line in head[:10])) is not None


def _is_pasted(head: list[Line], header: Header | None) -> bool:
    """A reply may hold a line that looks like a header, and a cell may hold a --- line."""
    rule = next((number for number, line in head if is_rule(line)), None)
    labelled = head[0][1].lstrip("#*_ ").lower().startswith("question:")
    if rule is None:
        # A first reply that is longer than what was looked at.
        return header is None and labelled
    if header is None or header.line > rule or not header.has("reply", "answer"):
        return labelled or not (header and header.has("question") and header.has("reply", "answer"))
    if header.delimiter == "|":
        return rule > header.line + 1
    quotes = sum(line.count('"') for number, line in head if header.line <= number < rule)
    return len(header.known) < 2 and quotes % 2 == 0
