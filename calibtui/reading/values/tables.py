"""Finds the headings of a number: its column and row in a table, or the label before it."""

import re
from dataclasses import dataclass

from calibtui.reading.markup import Span, span_at

_TABLE = re.compile(r"^(?P<head>(?=.*\|).*+)\n[ |:]*+-[-|: ]*+$(?P<body>(?:\n(?=.*\|).*+)++)", re.M)
_CELL = re.compile(r"[^|]+")
_LABEL = re.compile(r"([^\n.,;:=|]{1,60})[:=] ?(?:[~≈] ?|about )?\Z")
_LONGEST_HEADING = 60


@dataclass(frozen=True)
class Cells:
    heads: list[Span]
    """The top row of each table."""
    spans: list[Span]
    headings: dict[Span, tuple[str, str]]

    def headings_at(self, text: str, position: int) -> tuple[str, ...]:
        if cell := span_at(self.spans, position):
            return self.headings[cell]
        label = _LABEL.search(text, max(0, position - _LONGEST_HEADING), position)
        return (label[1].strip(),) if label else ()


def cells_of(text: str) -> Cells:
    """The cells of each Markdown table, with the headings of their column and their row."""
    heads, headings = [], {}
    for table in _TABLE.finditer(text):
        heads.append(table.span("head"))
        columns = [cell[0] for cell in _CELL.finditer(table["head"].strip())]
        for row in re.compile(r"\S.*").finditer(text, *table.span("body")):
            cells = list(_CELL.finditer(text, *row.span()))
            for column, cell in zip(columns, cells, strict=False):
                side = "" if cell is cells[0] else cells[0][0][:_LONGEST_HEADING].strip()
                headings[cell.span()] = (column[:_LONGEST_HEADING].strip(), side)
    return Cells(heads, list(headings), headings)
