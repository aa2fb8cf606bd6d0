"""The built-in questions, with known truths, on which a model is calibrated."""

from dataclasses import replace
from importlib import resources

from calibtui.loading import Need, Row, load_rows
from calibtui.method.probes import Role

QUICK_SIZE = 30
"""The file opens with this many questions, balanced over basis and level."""


def bank(quick: bool = False) -> list[Row]:
    with resources.as_file(resources.files("calibtui.study") / "bank.jsonl") as path:
        rows = [_with_gates(row) for row in load_rows(str(path), Need.TRUTH)]
    return rows[:QUICK_SIZE] if quick else rows


def _with_gates(row: Row) -> Row:
    """Each probe was chosen as its question's gate, whether or not they share a word."""
    return replace(row, probes=tuple(replace(each, role=Role.GATE.value) for each in row.probes))
