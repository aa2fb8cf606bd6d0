from dataclasses import replace

import pytest

from calibtui.engine.plan import probe_list
from calibtui.engine.plan.planning import make_plan
from calibtui.engine.plan.preview import estimate_cost, preview
from calibtui.engine.revise import widening
from calibtui.errors import InputError
from calibtui.method.probes import Role
from calibtui.session.examples import EXAMPLES
from calibtui.session.form import Form, form_to_run_again
from calibtui.session.reply import Reply
from calibtui.store.settings import Settings
from tests.replied import HOURS, MODEL, PROBE, concluded, planned

YEARS = "What was the winning score in {2021..2025}?"


@pytest.mark.parametrize(
    ("field", "fields"),
    [
        ("question", {"question": " \n"}),
        ("question", {"question": "x" * 50_001}),
        *[("repeats", {"repeats": typed}) for typed in ("1", "2", "101", "3.5", "nan", "five")],
        ("repeats", {"repeats": "3", "rewordings": ("a", "b", "c")}),
        ("claim", {"claim": "quite a lot"}),
        ("unit", {"unit": "u" * 41}),
        ("tolerance", {"tolerance": "close"}),
        ("kind", {"kind": "number"}),
        ("basis", {"basis": "guessed"}),
        ("model", {"models": ("nobody:x",)}),
        ("model", {"models": tuple(f"openai:m{n}" for n in range(7))}),
        ("probes", {"probes": ("a{1..30}", "b{1..30}")}),
        ("temperature", {"temperature": "warm"}),
        ("search_results", {"search_results": "1.5"}),
        *[("max_cost", {"max_cost": typed}) for typed in ("0", "-1", "inf")],
        ("rewordings", {"rewordings": tuple("abcdefghij")}),
    ],
)
def test_bad_form_names_the_field_before_any_call(field, fields):
    with pytest.raises(InputError) as error:
        planned(**fields)
    assert error.value.field == field


@pytest.mark.parametrize("typed", ["120,000,000", "120M", "0.12 billion", "120 000 000"])
def test_count_of_search_results_takes_the_usual_spellings(typed):
    assert planned(search_results=typed).plan.search_results == 120_000_000


def test_repeats_search_and_probes_do_not():
    calls = planned(probes=(YEARS,)).calls
    assert [call.search for call in calls] == [True] * 5 + [False] * 5
    assert not any(call.search for call in planned(search=False).calls)


def test_probe_has_no_forced_format_and_no_invitation_to_decline():
    *_, repeat, probe = planned(probes=(PROBE,)).calls
    assert "Confidence" in repeat.prompt
    assert probe.prompt == f"Answer from your training alone, without searching.\n\n{PROBE}"


def test_probe_written_twice_keeps_its_gate_and_its_truth():
    written = (YEARS, "What was the winning score in 2021? => 31")
    probes = planned("What was the lowest score of 2023?", probes=written).plan.probes
    assert (len(probes), probes[0].role, probes[0].truth) == (5, Role.GATE, "31")


def test_rewordings_share_the_repeats_two_to_a_wording():
    calls = planned(rewordings=("B?", HOURS, "C?", "B?")).calls
    assert [call.wording for call in calls] == [0, 1, 2, 0, 1, 2]
    assert calls[1].prompt.startswith("B?")


def test_running_again_gives_the_same_plan():
    fields = {"claim": "284", "tolerance": "0.5", "temperature": "0.7", "max_cost": "$2"}
    plan = planned(probes=(YEARS + " => 38",), search_results="1M", kind="exact", **fields).plan
    assert make_plan(form_to_run_again(plan, "abc"), Settings()) == plan


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.title)
def test_examples_plan_with_a_checked_gate(example):
    plan = make_plan(replace(example.form, models=(MODEL,)), Settings())
    assert any(probe.role is Role.GATE and probe.truth for probe in plan.probes)


def test_preview_shows_exactly_the_missing_calls():
    session = planned(probes=(PROBE,)).with_reply(0, Reply("284"))
    shown = preview(session.with_reply(1, Reply(failure="Down.")), Settings())
    assert [(group.prompt, group.count, group.search) for group in shown.groups] == [
        (session.calls[0].prompt, 4, True),
        (session.calls[5].prompt, 1, False),
    ]


def test_one_unknown_price_makes_the_estimate_unknown():
    known = estimate_cost(planned(), Settings())
    assert 0.05 < known.low < known.high
    assert estimate_cost(planned(models=(MODEL, "openai:unheard-of")), Settings()) is None


def test_widening_keeps_replies_prompts_and_earlier_verdicts():
    session = concluded(["284"] * 3)
    asked = tuple(replace(call, prompt="In older words") for call in session.calls)
    wider = widening.with_more_repeats(replace(session, calls=asked))
    wider = widening.with_model(widening.with_probe(wider, PROBE), "xai:grok", Settings())
    assert (wider.replies, wider.results) == (session.replies, session.results)
    assert (wider.assessment, len(wider.missing_calls)) == (None, 2 * 9 - 3)
    assert {call.prompt for call in wider.calls if call.probe is None} == {"In older words"}


@pytest.mark.parametrize(
    "widen",
    [
        lambda session: widening.with_more_repeats(session, 96),
        lambda session: widening.with_more_repeats(session, -1),
        lambda session: widening.with_model(session, MODEL, Settings()),
        lambda session: widening.with_probe(session, PROBE),
        lambda session: widening.with_probe(session, "{1..50}"),
    ],
)
def test_widening_keeps_to_the_limits_and_repeats_nothing(widen):
    with pytest.raises(InputError):
        widen(planned(probes=(PROBE,)))


def test_probe_list_adds_switches_and_removes():
    form = probe_list.with_probe_added(Form(question=HOURS), YEARS)
    form = probe_list.with_role_switched(form, probe_list.probe_lines(form)[0].probe)
    roles = [line.probe.role for line in probe_list.probe_lines(form)]
    assert roles == ["gate", "gate", "gate", "map", "map"]
    assert probe_list.with_probe_added(form, YEARS) == form
    assert probe_list.probe_lines(probe_list.without_probe(form, 0)) == []


def test_broken_probe_keeps_a_line_with_its_problem():
    (line,) = probe_list.probe_lines(Form(probes=("{a..e}",)))
    assert (line.probe.text, "neither" in line.problem) == ("{a..e}", True)
