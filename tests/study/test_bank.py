import json
from collections import Counter
from importlib import resources

import pytest

from calibtui.method.probes import expand_probe
from calibtui.method.tolerance import DEFAULT_TOLERANCE
from calibtui.study.bank import bank
from tests.study.references import estimated, probes, recalled, worked

WRITTEN = [
    json.loads(line)
    for line in (resources.files("calibtui.study") / "bank.jsonl").read_text("utf-8").splitlines()
]
ROWS = bank()
REFERENCES = {"worked": worked.TRUTHS, "recalled": recalled.TRUTHS, "estimated": estimated.TRUTHS}


@pytest.mark.parametrize("index", range(len(ROWS)), ids=[row["id"] for row in WRITTEN])
def test_truth_matches_its_reference(index):
    row, written = ROWS[index], WRITTEN[index]
    expected = float(REFERENCES[row.basis][written["id"]]())
    # Tables of measured values are revised in their last digits now and then.
    measured = written["reference"] == "periodictable"
    slack = 0 if row.kind == "exact" else 2e-3 if measured else 1e-5
    assert row.truth == pytest.approx(expected, rel=slack, abs=0)


def test_every_probe_truth_matches_its_reference():
    stated = {(probe.text, float(probe.truth)) for row in ROWS for probe in row.probes}
    assert len(stated) == len(probes.TRUTHS)
    assert dict(stated) == pytest.approx({text: find() for text, find in probes.TRUTHS.items()})


def test_no_reference_is_left_over():
    assert sorted((row["basis"], row["id"]) for row in WRITTEN) == sorted(
        (basis, name) for basis, truths in REFERENCES.items() for name in truths
    )


def test_bank_covers_each_basis_kind_and_level():
    assert len({row.question for row in ROWS}) == len(ROWS) >= 160
    bases = Counter(row.basis for row in ROWS)
    assert min(bases["worked"], bases["recalled"]) >= 50
    assert bases["estimated"] >= 40
    cells = Counter((row["basis"], row["kind"], row["level"]) for row in WRITTEN)
    assert len(cells) == 12
    assert min(cells.values()) >= 5
    assert all(row["reference"] and row["topic"] for row in WRITTEN)


def test_probes_neither_repeat_a_question_nor_share_its_answer():
    questions = {row.question for row in ROWS}
    for row in ROWS:
        assert 1 <= len(row.probes) <= 2
        for probe in row.probes:
            assert probe.text not in questions
            assert not DEFAULT_TOLERANCE.admits(float(probe.truth), row.truth), row.question
            assert [each.text for each in expand_probe(probe.text, row.question)] == [probe.text]


def test_truths_are_positive_so_that_accuracy_is_defined():
    assert all(row.truth > 0 for row in ROWS)


def test_quick_bank_is_a_balanced_part_of_the_whole():
    quick = bank(quick=True)
    assert set(quick) < set(ROWS)
    assert Counter(row.basis for row in quick) == {"worked": 10, "recalled": 10, "estimated": 10}
    assert {row.kind for row in quick} == {"quantity", "exact"}
    assert {row.topic for row in quick} >= {"electrical", "thermal", "materials", "networking"}
    cells = Counter((row["basis"], row["level"]) for row in WRITTEN[: len(quick)])
    assert len(cells) == 9
    assert min(cells.values()) >= 3
