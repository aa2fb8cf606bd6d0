import re
import sqlite3
from functools import partial

from tests import commands

calibtui = commands.calibtui


class Before335(sqlite3.Connection):
    def execute(self, statement, *values):
        if re.search(r"\bRETURNING\b", statement, re.I):
            raise sqlite3.OperationalError('near "RETURNING": syntax error')
        return super().execute(statement, *values)


def test_table_is_gathered_by_a_sqlite_that_has_no_returning(calibtui, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Before335))
    rows = (f"How many {thing}?,{n}\n" for n in (1, 2, 3) for thing in ("hours", "games"))
    (tmp_path / "rows.csv").write_text("question,answer\n" + "".join(rows))
    ran = calibtui("score", tmp_path / "rows.csv", "--json")
    assert [row["models"][0]["answers"] for row in ran.lines] == [[1, 2, 3]] * 2
