import subprocess
import sys

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from calibtui.engine.typed import read_probe_truth, read_typed_answer
from calibtui.method.kinds import Kind
from calibtui.method.probes import Probe
from calibtui.reading.plain_values import is_plain_value
from calibtui.reading.values.unit_table import spellings
from calibtui.study.bank import bank

HOURS = "How long is the season, in hours?"
YEAR = "In what year did it open?"
UNITS = [*spellings().symbols, *spellings().words]
QUESTIONS = st.sampled_from([YEAR, "In welchem Jahr?", "When did it open?"]) | st.sampled_from(
    [row.question for row in bank()]
)
NUMBERS = st.builds(
    lambda whole, grouping, fraction: f"{whole:{grouping}}{fraction}",
    st.integers(0, 2100) | st.integers(0, 10**15 - 1),
    st.sampled_from(["", ","]),
    st.sampled_from(["", "", ".5", ".05", ".200"]),
)
VALUES = NUMBERS | st.builds("{} {}".format, NUMBERS, st.sampled_from(UNITS))


@pytest.mark.parametrize(
    ("question", "typed", "kind", "plain"),
    [
        (HOURS, "284", Kind.QUANTITY, True),
        (HOURS, "1,200.5 kWh", Kind.QUANTITY, True),
        (YEAR, "1889", Kind.EXACT, True),
        (HOURS, "284 apples", Kind.QUANTITY, False),
        (HOURS, "quite a lot", Kind.QUANTITY, False),
        (YEAR, "3.5", Kind.QUANTITY, False),
        (YEAR, "284 hours", Kind.EXACT, False),
    ],
)
def test_what_is_plain(question, typed, kind, plain):
    assert is_plain_value(question, typed, kind) is plain


@given(QUESTIONS, VALUES, st.sampled_from(Kind), st.none() | st.sampled_from(UNITS))
def test_reader_reads_every_plain_claim(question, typed, kind, unit):
    assume(is_plain_value(question, typed, kind))
    assert read_typed_answer(question, typed, kind, unit, "claim").answer is not None


@given(QUESTIONS, VALUES)
def test_reader_reads_every_plain_truth(question, typed):
    assert is_plain_value(question, typed, Kind.TEXT)
    assert read_probe_truth(Probe(question, truth=typed))[1].answer is not None


def test_reader_reads_a_number_in_every_unit():
    for unit in UNITS:
        assert read_typed_answer("How much is it?", f"12 {unit}", Kind.QUANTITY, None, "").value


def test_planning_plain_answers_loads_no_reader():
    script = f"""
import sys
from calibtui.engine.planning import Form, Settings, make_plan
make_plan(Form({HOURS!r}, "284 hours", models=("openai:m",), probes=("Score? => 31",)), Settings())
print("calibtui.reading.reader" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
