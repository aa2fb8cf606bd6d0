"""The built-in questions, with known truths, on which a model is calibrated."""

from importlib import resources

from calibtui.store.files import Need, Row, load_rows

QUICK_SIZE = 30
"""The file opens with this many questions, balanced over basis and level."""


def bank(quick: bool = False) -> list[Row]:
    with resources.as_file(resources.files("calibtui.study") / "bank.jsonl") as path:
        rows = list(load_rows(str(path), Need.TRUTH))
    return rows[:QUICK_SIZE] if quick else rows
