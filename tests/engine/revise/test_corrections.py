from dataclasses import replace

import pytest

from calibtui.engine import workflows
from calibtui.engine.revise import corrections, second_reading
from calibtui.errors import InputError
from calibtui.session.reply import Reply
from calibtui.store.sessions import SessionStore
from tests.replied import PROBE, REFUSAL, concluded

DRUG = "Which drug thins the blood?"
NAMES = ["Aspirin", "Acetylsalicylic acid", "Aspirin"]
TWO_FIGURES = "Answer: 910 hours, though 284 by the clock.\nConfidence: 90%"


def agreement(session):
    return session.assessment.models[0].consensus.agreement


def ruled(session, task, reply):
    reply = Reply(reply) if isinstance(reply, str) else reply
    return second_reading.apply_all(session, session.plan.models[0], [(task, reply)])


def test_correction_updates_the_verdict_and_keeps_both_readings():
    before = concluded(["284", "284", TWO_FIGURES])
    after = corrections.correct_answer(before, 2, "284")
    corrected = after.corrections[2].reading
    assert (before.assessment.verdict, agreement(after)) == ("doubtful", 1)
    assert (after.result.readings[2].value, corrected.value) == (910, 284)
    assert (TWO_FIGURES[slice(*corrected.span)], corrected.confidence) == ("284", 0.9)
    assert after.results[:-1] == before.results


def test_typing_nothing_takes_a_correction_back():
    before = concluded(["284", "284", "910"])
    corrected = corrections.correct_answer(before, 2, "17,040 minutes")
    assert agreement(corrected) == 1
    assert corrections.correct_answer(corrected, 2, "").assessment == before.assessment
    assert corrections.correct_answer(before, 2, "") is before


@pytest.mark.parametrize(("position", "typed"), [(0, "lots"), (2, "284"), (9, "284")])
def test_unreadable_correction_or_missing_reply_is_refused(position, typed):
    with pytest.raises(InputError):
        corrections.correct_answer(concluded(["1", "1", Reply(failure="Down.")]), position, typed)


@pytest.mark.parametrize(
    ("reply", "toggled"), [("38", "no_prediction"), (REFUSAL + " Perhaps.", "unproven")]
)
def test_toggling_a_refusal_moves_the_gate_and_toggles_back(reply, toggled):
    before = concluded(["284"] * 3, probes={PROBE: reply})
    after = corrections.toggle_refusal(before, 3)
    assert before.assessment.verdict != after.assessment.verdict == toggled
    assert corrections.toggle_refusal(after, 3).assessment == before.assessment


def test_groups_merge_and_split():
    session = concluded(NAMES, DRUG)
    assert corrections.other_groups(session, 1) == [("Aspirin", 2)]
    merged = corrections.merge_groups(session, 1, "Aspirin")
    assert agreement(merged) == 1
    assert agreement(corrections.split_from_group(merged, 1)) == 2 / 3


def test_same_words_and_refusals_cannot_be_split():
    with pytest.raises(InputError, match="very words"):
        corrections.split_from_group(concluded(NAMES, DRUG), 0)
    with pytest.raises(InputError, match="with an answer"):
        corrections.split_from_group(concluded(["1", "1", REFUSAL]), 2)


def test_change_applies_to_what_another_process_saved():
    stale = concluded(["284", "284", "910"])
    with SessionStore() as store:
        store.save(replace(stale, notes="Newer"))
        workflows.change(stale, lambda each: corrections.correct_answer(each, 2, "284"), store)
        stored = store.load(stale.id)
    assert (stored.notes, agreement(stored)) == ("Newer", 1)


def test_only_whole_unread_repeats_and_gates_are_offered_for_extraction():
    replies = ["284", "Hmm.", REFUSAL, Reply("Hmm, so", truncated=True), Reply(failure="Down.")]
    session = concluded(replies, probes={PROBE + " => 38": "Hmm."}, claim="777")
    tasks = second_reading.extractions(session)
    assert [(task.position, "777" in task.prompt) for task in tasks] == [(1, False), (5, False)]


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ("284 hours", 284),
        ("285", None),
        ("90", None),
        ("NONE", None),
        (Reply("284", truncated=True), None),
        (Reply(failure="Down."), None),
    ],
)
def test_extraction_is_accepted_only_if_it_stands_in_the_reply(said, value):
    session = concluded(["284", "284", TWO_FIGURES])
    after = ruled(session, second_reading.Extraction(2, "prompt"), said)
    accepted = after.corrections.get(2)
    assert (accepted and accepted.reading.value) == value
    assert (len(after.asides), len(after.results)) == (1, 2 if value else 1)


@pytest.mark.parametrize(
    ("said", "merges"),
    [("SAME", True), ("**Same.**", True), ("Not the same", False), ("DIFFERENT", False)],
)
def test_only_the_bare_word_same_merges(said, merges):
    session = concluded(NAMES, DRUG)
    (task,) = second_reading.judgings(session)
    assert (agreement(ruled(session, task, said)) == 1) is merges


def test_user_overrules_the_judge():
    session = concluded(NAMES, DRUG)
    (task,) = second_reading.judgings(session)
    split = corrections.split_from_group(ruled(session, task, "SAME"), 1)
    assert agreement(ruled(split, task, "SAME")) == 2 / 3
