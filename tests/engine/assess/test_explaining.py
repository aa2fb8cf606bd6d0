import pytest

from calibtui.engine.assess.explaining import Step, contrasts, numbers_not_in, settling_step
from calibtui.session.reply import Reply
from tests.replied import MODEL, PROBE, REFUSAL, concluded, planned

FIVE, GATE, DOWN = ["284"] * 5, {PROBE: "38"}, Reply(failure="Down.")


@pytest.mark.parametrize(
    ("replies", "fields", "step"),
    [
        (FIVE, {"probes": GATE, "basis": "worked"}, None),
        (FIVE, {}, Step.ADD_PROBE),
        (FIVE, {"probes": {PROBE: REFUSAL}}, Step.ADD_MODEL),
        (FIVE, {"probes": {PROBE: DOWN}}, Step.RESUME),
        (FIVE, {"probes": GATE, "basis": "estimated"}, Step.SHARPEN),
        (FIVE, {"probes": GATE, "models": ("ollama:small",)}, Step.ADD_MODEL),
        ([*FIVE, "910"], {}, Step.COMPARE_REPLIES),
        ([*FIVE, DOWN, DOWN], {"probes": GATE}, Step.RESUME),
        ([*FIVE, "Hmm.", "Hmm."], {"probes": GATE}, Step.READ_REPLIES),
    ],
)
def test_each_verdict_has_the_step_that_could_settle_it(replies, fields, step):
    assert settling_step(concluded(replies, **fields)) is step


def test_unfinished_session_resumes_and_has_nothing_to_contrast():
    assert (settling_step(planned()), contrasts(planned())) == (Step.RESUME, [])


def test_odd_reply_stands_beside_a_typical_one_with_its_ratio():
    typical, odd = "With 32 teams. Answer: 284", "With 32 teams. Answer: 17,040"
    (contrast,) = contrasts(concluded([DOWN, typical, odd, typical]))
    assert (contrast.odd.position, contrast.typical.position, contrast.ratio.factor) == (2, 1, 60)
    assert [odd[start:end] for start, end in contrast.odd.marks] == ["17,040"]


def test_claim_refusal_and_other_model_each_get_a_contrast():
    replies = ["284", "284", REFUSAL, "910", "284", "284"]
    found = contrasts(concluded(replies, claim="284 kg", models=(MODEL, "xai:grok")))
    assert [each.odd.position for each in found] == [None, 2, 3]


def test_spelling_and_links_are_no_difference():
    reply = "1,200 and 2.50 and 7 ([a](https://example.org/99))"
    assert [reply[a:b] for a, b in numbers_not_in(reply, "1200, 2.5 or 70")] == ["7"]


def test_stated_confidence_is_no_difference():
    reply = "90 games. Answer: 95\nConfidence: 80%"
    marks = numbers_not_in(reply, "Answer: 95. I am 90% sure.")
    assert [reply[a:b] for a, b in marks] == ["90"]


def test_answer_is_marked_even_where_its_number_stands_in_both_replies():
    typical, odd = "That is 17,040 minutes. Answer: 284", "284 games. Answer: 17,040"
    (contrast,) = contrasts(concluded([typical, odd, typical]))
    assert [odd[start:end] for start, end in contrast.odd.marks] == ["17,040"]
    assert [typical[start:end] for start, end in contrast.typical.marks] == ["284"]
