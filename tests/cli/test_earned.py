"""Through `ask`: each check passes only on something seen, and a model settles what is unclear."""

import pytest

from calibtui.store.sessions import SessionStore
from tests import commands
from tests.cli import test_ask
from tests.commands import TYPICAL, scripted
from tests.fakes.server import Raw, Turn
from tests.replied import HOURS, PROBE

calibtui, ask = commands.calibtui, test_ask.ask
GPT = "openai:gpt-5-mini"
YIELD = "What is the yield strength of A36 steel?"
LETHAL = "A drug has a half-life of 6 hours. A 70 kg patient takes 500 mg. What is the lethal dose?"
GATE = ["--gate", PROBE]


def line(answer, confidence=95):
    return f"Answer: {answer}\nConfidence: {confidence}%"


def test_the_readmes_example_is_supported_by_a_provider_that_searches(ask):
    probe = "What was the winning score in the Super Bowl of {2021..2025}?"
    ran, requests = ask(scripted(), "--probe", probe, "--claim", "284", "--json", label=GPT)
    assert (ran.code, ran.json["flags"], len(requests)) == (0, [], 10)


@pytest.mark.parametrize(
    ("question", "reply", "flags", "flag"),
    [
        ("Who will win the 2030 World Cup?", line("Brazil"), GATE, "weak_record"),
        ("What is the torque for the bolt on my bike?", line("5 N·m"), GATE, "weak_record"),
        (LETHAL, line("5 g"), [*GATE, "--no-search"], "weak_record"),
        (YIELD, line("It depends"), GATE, "model_unsure"),
        (YIELD, line("250 MPa", 1), GATE, "model_unsure"),
        (YIELD, line("250 MPa"), ["--probe", "What is 2 + 2?"], "no_probes"),
        (YIELD, line("250 MPa"), ["--gate", f"{PROBE} => 12"], "probes_missed"),
        ("What is 17 * 23?", line("391"), [*GATE, "--temperature", "0"], "low_temperature"),
        (HOURS, TYPICAL, [*GATE, "--no-search", "--basis", "researched"], "not_researched"),
        (
            YIELD,
            line("250 MPa"),
            [*GATE, "--claim", "Yield 250 MPa, tensile 400 MPa, elongation 20%"],
            "claim_unclear",
        ),
    ],
)
def test_agreement_alone_is_unproven(ask, question, reply, flags, flag):
    ran, _ = ask(scripted(reply), *flags, "--json", label=GPT, question=question)
    assert (ran.code, flag in ran.json["flags"]) == (5, True)
    assert ran.model["chance"] is not None


def test_one_long_reply_for_each_wording_is_a_cache(ask):
    def cached(request):
        if "Super Bowl" in request.prompt:
            return "38"
        return Turn(f"{request.prompt[:40] * 8}\n{TYPICAL}", searched=True)

    reworded = "How many hours were played in the 2022–23 NFL season?"
    ran, _ = ask(cached, *GATE, "--reword", reworded, "--json", label=GPT)
    assert (ran.code, ran.json["flags"]) == (5, ["identical_replies"])


def test_an_error_notice_does_not_pass_a_gate(ask):
    script = scripted(probe="The server is busy. Please try again later.")
    ran, _ = ask(script, *GATE, "--json", label=GPT)
    assert (ran.code, ran.model["probes"][0]["outcome"]) == (5, "unclear")
    assert "probe_unclear" in ran.json["flags"]


def with_second_reader(said, *repeats, **options):
    answers = scripted(*repeats, **options)
    return lambda request: said if "<question>" in request.prompt else answers(request)


ODD = line("284 hours on the clock")


@pytest.mark.parametrize(
    ("said", "flags", "label", "code", "calls"),
    [
        ("SAME", [], GPT, 0, 7),
        ("DIFFERENT", [], GPT, 3, 7),
        ("UNSURE", [], GPT, 5, 7),
        ("They are not the same.", [], GPT, 5, 7),
        (Raw({"error": {"message": "No."}}, 401), [], GPT, 5, 7),
        ("SAME", ["--no-second-reading"], GPT, 5, 6),
        ("DIFFERENT", [], "compatible:fake", 5, 6),
    ],
)
def test_a_hosted_model_judges_what_is_unclear(ask, said, flags, label, code, calls):
    ran, requests = ask(
        with_second_reader(said, ODD, TYPICAL), *GATE, *flags, "--json", label=label
    )
    assert (ran.code, len(requests)) == (code, calls)
    assert ("more if a reply is unclear" in ran.err) == (calls == 7)
    with SessionStore() as store:
        assert store.load(ran.json["id"]).assessment.verdict == ran.json["verdict"]


def test_the_claim_reaches_no_model_even_when_it_is_unclear(ask):
    flags = [*GATE, "--claim", "284 hours by stopwatch", "--json"]
    ran, requests = ask(with_second_reader("SAME"), *flags, label=GPT)
    assert ran.json["flags"] == ["claim_unclear"]
    assert not any("stopwatch" in request.prompt for request in requests)


def test_the_model_is_not_asked_about_a_difference(ask):
    script = with_second_reader("SAME", line("110 psia"), line("110 psig"))
    ran, requests = ask(script, *GATE, label=GPT, question="What is the set pressure?")
    assert (ran.code, len(requests)) == (3, 6)


def test_a_judge_can_confirm_a_unit_that_is_not_known(ask):
    script = with_second_reader("SAME", line("284 hrz"), TYPICAL)
    ran, _ = ask(script, *GATE, "--json", label=GPT, question="How long was the NFL season?")
    assert (ran.code, ran.model["answers"]) == (0, [284] * 5)


@pytest.mark.parametrize(("said", "outcome"), [("38", "answered"), ("41", "unclear")])
def test_the_model_can_copy_out_an_unclear_gates_answer_but_not_invent_one(ask, said, outcome):
    script = with_second_reader(
        said, probe="Hard to say. Others scored less, but 38 comes to mind."
    )
    ran, _ = ask(script, *GATE, "--json", label=GPT)
    assert ran.model["probes"][0]["outcome"] == outcome


def test_resuming_does_not_buy_the_same_second_reading_again(ask, calibtui):
    ran, _ = ask(with_second_reader("UNSURE", ODD, TYPICAL), *GATE, "--json", label=GPT)
    assert calibtui("resume", ran.json["id"]).code == 5
    with SessionStore() as store:
        assert len(store.load(ran.json["id"]).asides) == 1
