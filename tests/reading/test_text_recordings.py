"""Guards the levels that the benchmarks measure on the questions kept aside."""

import pytest

from benchmarks.recordings import json_lines, rows
from calibtui.method.kinds import Basis
from calibtui.reading.questions.question import infer_basis, infer_kind
from calibtui.reading.reader import read_reply

pytestmark = pytest.mark.shared_data


def share(flags):
    flags = list(flags)
    return sum(flags) / len(flags)


def test_refusals_are_caught_with_few_false_alarms(shared_data):
    replies = rows(shared_data, "refusals", "aside")
    read = [
        (row["declined"], read_reply(row["question"], row["reply"]).declined) for row in replies
    ]
    assert share(found for declined, found in read if declined) >= 0.97
    assert share(found for declined, found in read if not declined) <= 0.02


def test_looked_up_facts_get_their_kind_and_are_never_worked(shared_data):
    questions = json_lines(shared_data / "questions.jsonl")
    assert share(infer_kind(row["question"]) == row["kind"] for row in questions) >= 0.98
    assert Basis.WORKED not in {infer_basis(row["question"]) for row in questions}


def test_statistics_that_nobody_published_are_estimated(shared_data):
    questions = {row["question"] for row in json_lines(shared_data / "samples/openestimate.jsonl")}
    assert {infer_basis(question) for question in questions} == {Basis.ESTIMATED}
