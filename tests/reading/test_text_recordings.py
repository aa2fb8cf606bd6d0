"""Guards the levels that the benchmarks measure on the questions kept aside."""

import pytest

from benchmarks.read_refusals import tally
from benchmarks.recordings import json_lines
from calibtui.method.kinds import Basis
from calibtui.reading.questions.kind_and_basis import infer_basis, infer_kind

pytestmark = pytest.mark.shared_data


def share(flags):
    flags = list(flags)
    return sum(flags) / len(flags)


def test_few_refusals_pass_a_gate_and_most_plain_answers_do(shared_data):
    replies = json_lines(shared_data / "replies/refusals.jsonl")
    refusals = tally(replies, declined=True)
    plain = tally([row for row in replies if row["case"] == "answer"], declined=False)
    answers = tally(replies, declined=False)
    assert refusals["pass"] <= 0.03 * refusals.total()
    assert plain["pass"] >= 0.9 * plain.total()
    assert answers["refused"] <= 0.01 * answers.total()


def test_looked_up_facts_get_their_kind_and_are_never_worked(shared_data):
    questions = json_lines(shared_data / "questions.jsonl")
    assert share(infer_kind(row["question"]) == row["kind"] for row in questions) >= 0.98
    assert Basis.WORKED not in {infer_basis(row["question"]) for row in questions}


def test_statistics_that_nobody_published_are_estimated(shared_data):
    questions = {row["question"] for row in json_lines(shared_data / "samples/openestimate.jsonl")}
    assert {infer_basis(question) for question in questions} == {Basis.ESTIMATED}
