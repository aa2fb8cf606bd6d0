"""From raw replies to a verdict."""

import pytest

from calibtui.engine.assess.assessing import tally
from calibtui.reading.results import Reading
from calibtui.reading.values.valuation import in_unit
from calibtui.session.reply import Reply, Source
from tests.replied import HOURS, MODEL, PROBE, REFUSAL, WHO, assessed, concluded, planned

HOW_LONG = "How long was the season's playing time?"
SEARCHED = Reply("284 hours", searched=True)
GATE = {PROBE: "38"}


@pytest.mark.parametrize("question", [HOURS, HOW_LONG])
def test_minutes_and_hours_agree(question):
    model = assessed(["284 hours", "17,040 minutes", "284 h", "Answer: 284 hours"], question)
    assert (model.evidence.answers, model.evidence.unit) == ((284,) * 4, "hours")


@pytest.mark.parametrize(
    ("question", "replies"),
    [
        (HOURS, ["284 hours", "284 hours", "284 kg"]),
        (HOW_LONG, ["284 hours"] * 4 + ["284 metres"]),
        ("How much does it cost?", ["$46"] * 4 + ["€46"]),
    ],
)
def test_unconvertible_units_never_agree(question, replies):
    model = assessed(replies, question)
    assert model.verdict == "doubtful"
    assert model.consensus.agreeing == len(replies) - 1
    assert "units_differ" in model.flags


@pytest.mark.parametrize(
    ("unit", "reply", "shared"),
    [("million USD", "$284 million", "USD"), ("millions", "284 million", None)],
)
def test_unit_with_a_scale_is_multiplied_out_for_answers_and_claim_alike(unit, reply, shared):
    evidence = assessed(["284", reply, reply], "How much?", unit=unit, claim="284").evidence
    assert (evidence.answers, evidence.claim, evidence.unit) == ((284e6,) * 3, 284e6, shared)


def test_number_that_does_not_convert_is_not_taken_as_it_stands():
    assert in_unit(Reading(0.0, "W"), "dBm") is None


@pytest.mark.parametrize(
    ("claim", "differs"),
    [("284", False), ("17,040 minutes", False), ("284 minutes", True), ("284 kg", True)],
)
def test_claim_is_compared_in_the_answers_unit(claim, differs):
    model = assessed(["284 hours"] * 3, HOW_LONG, claim=claim)
    assert ("claim_differs" in model.flags) is differs


def test_claim_in_words_is_unclear_beside_answers_that_turn_out_to_be_numbers():
    model = assessed(["5 MPa"] * 3, "What is x?", claim="very little")
    assert (model.evidence.kind, model.flags[0]) == ("quantity", "claim_unclear")


@pytest.mark.parametrize(
    ("question", "replies", "kind"),
    [
        ("In what year did it open?", ["1999", "2001", "2003", "2000", "2002"], "exact"),
        ("When did it open?", ["19 March 1932", "20 March 1932", "21 March 1932"], "exact"),
        ("What is x?", ["1999", "2000", "2001", "2002", "2003", "2004", "5"], "exact"),
        ("Which Boeing airliner sold best?", ["737", "747", "737"], "exact"),
        ("What bearing fits that shaft?", ["6204", "6205", "6204"], "exact"),
        ("What is its address?", ["10 Downing Street", "10 Main Street", "10 Elm Road"], "text"),
        ("What is x?", ["12 Angry Men", "12 Monkeys", "12 Rounds"], "text"),
    ],
)
def test_close_numbers_that_name_different_things_do_not_agree(question, replies, kind):
    model = assessed(replies, question)
    assert (model.evidence.kind, model.verdict) == (kind, "doubtful")


@pytest.mark.parametrize(
    ("question", "replies", "fields"),
    [
        ("What is x?", ["100", "101", "100"], {}),
        ("What is x?", ["1999", "2000", "2001"], {"tolerance": "1%"}),
        ("Which did it reach?", ["100 MPa", "101 MPa", "100 MPa"], {}),
    ],
)
def test_amounts_agree_within_tolerance_though_the_wording_gave_no_hint(question, replies, fields):
    model = assessed(replies, question, **fields)
    assert (model.evidence.kind, model.consensus.agreement) == ("quantity", 1)


def test_text_answers_group_by_meaning_under_the_earliest_wording():
    replies = ["John Bradfield", "It was designed by John Bradfield.", "Ralph Freeman"]
    model = assessed(replies, WHO, claim="Bradfield")
    assert model.evidence.answers == ("John Bradfield", "John Bradfield", "Ralph Freeman")
    assert "claim_differs" not in model.flags


def test_claim_does_not_change_how_the_answers_group():
    replies = ["John Smith", "Smith", "John Smith"]
    model = assessed(replies, WHO, claim="Jane Smith")
    assert model.consensus == assessed(replies, WHO).consensus
    assert "claim_differs" in model.flags


def test_refusal_counts_against_and_failure_is_left_out():
    model = assessed(["284"] * 3 + [REFUSAL, "Hmm.", Reply(failure="Blocked.")])
    statuses = [repeat.status for repeat in model.evidence.repeats[3:]]
    assert (statuses, model.consensus.agreement) == (["declined", "unreadable", "failed"], 0.75)


def test_reply_cut_off_gives_no_answer():
    cut = Reply("First, 32 teams play 17 games each, so", truncated=True)
    model = assessed([cut] * 5, "How many games?")
    assert {"too_few_answers", "truncated"} <= set(model.flags)


def test_five_wide_ranges_are_never_supported():
    model = assessed(["20–70 Nm"] * 5, "How much torque, as of 2023?", basis="worked", probes=GATE)
    assert (model.verdict, model.flags[0]) == ("unproven", "wide_range")


@pytest.mark.parametrize(
    "replies", [["At least 100."] * 5, ["Over 100.", "Over 100.", "100+", "100", "100"]]
)
def test_bounds_are_never_supported(replies):
    model = assessed(replies, "How many died in 2023?", basis="worked", probes=GATE)
    assert (model.verdict, "wide_range" in model.flags) == ("unproven", True)


@pytest.mark.parametrize(("length", "is_flagged"), [(200, False), (201, True)])
def test_only_long_identical_replies_suggest_a_cache(length, is_flagged):
    reply = "\nAnswer: 284 hours".rjust(length, "x")
    assert ("identical_replies" in assessed([reply] * 3).flags) is is_flagged


@pytest.mark.parametrize(
    ("written", "reply", "outcome"),
    [
        (PROBE, "It was 12.", "answered"),
        (PROBE, "I can't check online, but I believe it was 38.", "answered"),
        (PROBE, REFUSAL, "refused"),
        (PROBE, Reply("I don't know that. What I can sa", truncated=True), "refused"),
        (PROBE, Reply("Let me think about wh", truncated=True), "failed"),
        (PROBE, Reply(failure="Blocked."), "failed"),
        (PROBE, "…", "failed"),
        (PROBE, "<think>Maybe 38.</think>", "failed"),
        (PROBE, Reply("38", searched=True), "searched"),
        (PROBE + " => 38", "Kansas City won 38–35.", "correct"),
        (PROBE + " => 38", "It was 39.", "wrong"),
        ("How tall is it? => 330 m", "About 1,083 feet.", "correct"),
        ("How tall is it? => 330 m", "330 kg", "unclear"),
        ("In what year did it open? => 1889", "In 1890.", "wrong"),
        ("Who won? => Chiefs", "The Kansas City Chiefs.", "correct"),
        ("Who won? => Chiefs", "The Eagles.", "wrong"),
        ("What is the capital of France? => Paris", "Lyon", "wrong"),
    ],
)
def test_probe_outcomes(written, reply, outcome):
    (result,) = assessed(["284"] * 3, probes={written: reply}).evidence.probes
    assert result.outcome == outcome


@pytest.mark.parametrize(
    ("replies", "probes", "fields", "basis"),
    [
        ([SEARCHED] * 3 + ["284"] * 2, GATE, {}, "researched"),
        ([SEARCHED] * 5, {PROBE + " => 12": "38"}, {}, "researched"),
        ([SEARCHED] * 3 + ["284"] * 3, GATE, {}, "recalled"),
        ([SEARCHED] * 5, {}, {}, "recalled"),
        ([SEARCHED] * 5, {**GATE, "Who won the NFL?": Reply(failure="Down.")}, {}, "recalled"),
        ([SEARCHED] * 5, GATE, {"basis": "recalled"}, "recalled"),
        ([SEARCHED] * 5, GATE, {"question": "Estimate how many tuners Chicago has."}, "estimated"),
        (["284"] * 5, GATE, {"question": "What is 17040 / 60?"}, "worked"),
    ],
)
def test_researched_is_earned_by_searching_and_passing_the_gates(replies, probes, fields, basis):
    assert assessed(replies, probes=probes, **fields).evidence.basis == basis


def test_models_are_compared_in_one_unit():
    models = (MODEL, "xai:grok")
    same = concluded(["284 hours"] * 3 + ["17,040 minutes"] * 3, HOW_LONG, models=models)
    apart = concluded(["284 hours"] * 3 + ["284 minutes"] * 3, HOW_LONG, models=models)
    assert "models_disagree" not in same.assessment.flags
    assert apart.assessment.flags[0] == "models_disagree"


def test_redirected_citations_count_as_the_site_in_their_title():
    redirect = Source("https://vertexaisearch.cloud.google.com/x", "Example.org")
    sources = (redirect, Source("https://www.example.org/a"), Source("http://["))
    assert "one_source" in assessed([Reply("284", sources=sources)] * 3).flags


def test_standing_follows_the_replies_so_far():
    session = planned().with_reply(0, Reply("284")).with_reply(3, Reply("910"))
    ((_, consensus),) = tally(session).models
    assert (consensus.agreeing, consensus.counted) == (1, 2)


@pytest.mark.parametrize(
    ("other", "verdict", "flag"),
    [
        ("284 hours daily", "doubtful", "models_disagree"),
        ("284 hours weekly at most", "unproven", "models_unclear"),
    ],
)
def test_two_models_are_compared_by_all_that_they_say(other, verdict, flag):
    replies = ["Answer: 284 hours weekly"] * 3 + [f"Answer: {other}"] * 3
    model = assessed(replies, models=("openai:a", "openai:b"))
    assert (model.verdict, model.flags[0]) == (verdict, flag)
