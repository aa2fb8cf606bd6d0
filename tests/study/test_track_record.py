from dataclasses import replace

import pytest

from calibtui.errors import InputError
from calibtui.study.track_record import overall_check, record_truth, track_record, truth_words
from tests.study.owned import asked

STEADY = ["285 hours"] * 5


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("284 hours", "the consensus was right, 0.4% off"),
        ("285", "the consensus was right"),
        ("17,100 minutes", "the consensus was right"),
        ("190", "the consensus was wrong, 50% off"),
        ("2", "the consensus was wrong, over 10 times off"),
        ("0", "the consensus was wrong"),
    ],
)
def test_truth_is_held_against_the_consensus(typed, words):
    assert truth_words(record_truth(asked(STEADY), typed)) == f"{typed}: {words}"


@pytest.mark.parametrize(
    ("question", "answer", "typed", "outcome"),
    [
        ("In what year did it open?", "1999", "2000", "wrong"),
        ("In what year did it open?", "1999", "1999", "right"),
        ("Who wrote Emma?", "Jane Austen", "Austen", "right"),
    ],
)
def test_years_and_names_are_right_or_wrong_with_no_near_miss(question, answer, typed, outcome):
    session = record_truth(asked([answer] * 3, question), typed)
    assert truth_words(session) == f"{typed}: the consensus was {outcome}"


def test_recording_and_clearing_change_nothing_else():
    session = asked(STEADY)
    recorded = record_truth(session, " 12 ")
    assert recorded == replace(session, truth="12")
    assert record_truth(recorded, " ") == session
    assert truth_words(session) is None


@pytest.mark.parametrize("typed", ["plenty", "284 kg", "9" * 600])
def test_truth_that_cannot_be_compared_is_refused(typed):
    with pytest.raises(InputError) as refusal:
        record_truth(asked(STEADY), typed)
    assert refusal.value.field == "truth"


def test_a_panel_counts_once_by_its_one_answer_and_each_model_is_still_checked():
    models = ("openai:a", "gemini:b", "xai:c")
    session = asked(["285"] * 6 + ["570"] * 3, models=models, truth="285")
    assert truth_words(session) == (
        "285: the consensus was right; openai:a was right; gemini:b was right; "
        "xai:c was wrong, 100% off"
    )
    [tally] = track_record([session]).tallies
    assert str(tally) == "Of 1 doubtful, 1 was right."
    assert tally.chance == session.assessment.panel.prediction.chance


@pytest.mark.parametrize(
    ("question", "answer", "right", "wrong"),
    [
        ("Is steel denser than oak?", "Yes", "yes", "no"),
        ("Which is densest? (A) steel (B) oak (C) cork", "A", "A", "B"),
    ],
)
def test_a_choice_is_right_or_wrong(question, answer, right, wrong):
    session = asked([answer] * 3, question, kind="choice")
    checks = [overall_check(record_truth(session, typed)) for typed in (right, wrong)]
    assert [check.right for check in checks] == [True, False]


def test_record_counts_the_users_own_verdicts_and_no_studys():
    supported = asked(STEADY, basis="worked", truth="285")
    record = track_record(
        [
            asked(["1", "2", "3"], truth="2"),
            supported,
            supported,
            replace(supported, truth="9"),
            replace(supported, study="bank"),
            replace(supported, truth=None),
            replace(supported, finished=False),
            asked(["I don't know."] * 3, truth="2"),
        ]
    )
    assert list(map(str, record.tallies)) == [
        "Of 3 supported, 2 were right.",
        "Of 1 doubtful, 1 was right.",
    ]
    assert record.unchecked == 2
