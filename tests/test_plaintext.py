import re
from pathlib import Path

import calibtui
from calibtui.plaintext import STAND_INS


def in_ascii(text):
    return text.encode("ascii", STAND_INS).decode()


def test_every_mark_stays_one_distinct_character():
    sources = (path.read_text("utf-8") for path in Path(calibtui.__file__).parent.rglob("*.py"))
    marks = {mark for source in sources for mark in re.findall(r'\bMark\("(.)"', source)}
    assert {"✓", "?", "✗", "∅", "…"} <= marks
    assert len(set(map(in_ascii, marks))) == len(marks)
    assert {len(in_ascii(mark)) for mark in marks - {"…"}} == {1}


def test_no_sign_power_or_unit_of_an_answer_is_lost():
    assert in_ascii("−5 × 10² µF ± 2, 3⁴") == "-5 x 10^2 uF +/- 2, 3\\u2074"
