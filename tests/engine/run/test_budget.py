"""No call starts unless what is left of the limit covers it."""

import asyncio
import json
import threading

import pytest

from calibtui.engine.run.runner import Runner
from calibtui.store.settings import Settings
from tests import commands
from tests.commands import TYPICAL, WAIT, at, scripted
from tests.fakes.server import FakeServer, Turn
from tests.fakes.turn import COST
from tests.replied import HOURS, PROBE, planned

calibtui = commands.calibtui
GPT = "openai:gpt-5-mini"
# The scripted server charges COST, which is over this model's estimate with search off.
ROUTED = "openrouter:openai/gpt-5-mini"


@pytest.fixture
def ask(calibtui):
    def run(label, limit, *flags, script=None):
        with FakeServer(label.partition(":")[0], script or scripted()) as server:
            ran = calibtui("ask", HOURS, *at(server, label), "--max-cost", limit, "--json", *flags)
        return ran, server.requests

    return run


@pytest.mark.parametrize("label", [ROUTED, "openrouter:unlisted"])
@pytest.mark.parametrize("limit", [0.013, 0.02, 0.024, 0.03, 0.07, 0.08])
def test_limit_is_used_but_never_passed(ask, label, limit):
    ran, requests = ask(label, limit, "--no-search", "--probe", "In {2021..2025}?")
    assert limit - COST < len(requests) * COST <= limit
    assert (ran.code, ran.json["cost"]) == (1, pytest.approx(len(requests) * COST))


def test_first_call_is_not_made_where_its_estimate_passes_the_limit(ask):
    ran, requests = ask("anthropic:claude-sonnet-4-5", 0.02, "--no-search")
    assert (ran.code, requests, "Nothing was spent" in ran.err) == (1, [], True)


@pytest.mark.parametrize("label", ["openai", "anthropic", "gemini", "xai", "openrouter"])
def test_limit_that_covers_the_run_lets_it_finish(ask, label):
    ran, requests = ask(label, 1, "--probe", PROBE)
    assert (ran.json["calls_missing"], len(requests)) == (0, 6)


def test_small_limit_allows_fewer_searches_and_says_so(ask):
    ran, requests = ask("anthropic:claude-sonnet-4-5", 0.4)
    assert [request.body["tools"][0]["max_uses"] for request in requests] == [1] * 5
    assert ran.err.index("1 search, and not 5") < ran.err.index("[1/5]")


def test_roomy_limit_starts_every_call_at_once_with_all_its_searches(ask):
    everyone = threading.Barrier(5, timeout=WAIT)
    ran, requests = ask(GPT, 5, script=lambda _: (everyone.wait(), TYPICAL)[1])
    assert ran.json["calls_missing"] == 0
    assert {request.body["max_tool_calls"] for request in requests} == {5}


def test_resuming_goes_by_what_the_earlier_calls_cost(calibtui):
    with FakeServer("openrouter", scripted()) as server:
        flags = "--max-cost", 0.024, "--json"
        asked = calibtui("ask", HOURS, *at(server, ROUTED), "--no-search", *flags)
        assert calibtui("resume", asked.json["id"], *flags).json["cost"] == pytest.approx(COST)


def test_run_that_was_interrupted_keeps_its_limit(calibtui):
    with FakeServer("openrouter", scripted(TYPICAL, Turn(fault="no_credit"), TYPICAL)) as server:
        calibtui("ask", HOURS, *at(server, ROUTED), "--no-search", "--max-cost", 0.03)
        (entry,) = calibtui("history", "--json").json
        assert calibtui("resume", entry["id"], "--json").json["cost"] == pytest.approx(2 * COST)


def test_failed_reply_that_was_paid_for_stays_in_the_cost(calibtui):
    with FakeServer("openrouter", scripted(Turn(fault="empty"), TYPICAL)) as server:
        asked = calibtui("ask", HOURS, *at(server, ROUTED), "--json").json
        assert calibtui("resume", asked["id"], "--json").json["cost"] == pytest.approx(6 * COST)


@pytest.mark.parametrize("flags", [[], ["--suggest-probes"], ["--model", GPT]])
def test_unknown_price_is_refused_before_any_call(ask, flags):
    ran, requests = ask("openai:unlisted", 1, *flags)
    assert (ran.code, requests, '[prices."openai:unlisted"]' in ran.err) == (1, [], True)


@pytest.mark.parametrize(
    ("label", "words"),
    [("gemini", "no cap"), ("xai", "no cap"), ("openrouter:unlisted", "unknown until")],
)
def test_what_cannot_be_held_is_said_before_the_first_call(ask, label, words):
    ran, _ = ask(label, 5)
    assert ran.err.index(words) < ran.err.index("[1/5]")


def test_server_on_this_machine_is_free_unless_priced(ask, home):
    ran, _ = ask("compatible:m", 0.0001)
    assert (ran.json["calls_missing"], ran.json["cost"]) == (0, 0)
    price = '[prices."compatible:m"]\ninput_per_million = 1\noutput_per_million = 1\n'
    (home / "settings.toml").write_text(price)
    assert ask("compatible:m", 0.0001)[1] == []


def test_suggestion_is_held_to_the_limit(ask):
    assert ask(GPT, 0.001, "--suggest-probes")[1] == []


def test_extraction_is_held_to_the_limit(ask):
    ran, requests = ask(ROUTED, 0.08, "--no-search", "--extract", script=lambda _: Turn("Hmm."))
    assert (len(requests), ran.json["cost"]) == (6, pytest.approx(6 * COST))


async def test_ask_spends_what_the_run_has_left_and_says_when_nothing_is(monkeypatch):
    monkeypatch.setenv("OPENROUTER_API_KEY", commands.KEY)
    with FakeServer("openrouter", scripted()) as server:
        session = planned(models=(ROUTED,), base_url=server.base_url, search=False, max_cost="0.09")
        (model,) = session.plan.models
        async with Runner(Settings(), None) as runner:
            await runner.run(session)
            assert await runner.covers(model, "Why?")
            replies = await asyncio.gather(*(runner.ask(model, "Why?") for _ in range(4)))
            assert not await runner.covers(model, "Why?")
    assert sorted(reply.was_billed for reply in replies) == [False, False, True, True]
    assert len(server.requests) == 7


@pytest.mark.parametrize("command", ["study", "calibrate"])
def test_study_is_held_to_the_limit_each_time_that_it_is_run(calibtui, tmp_path, command):
    rows = tmp_path / "rows.jsonl"
    rows.write_text("\n".join(json.dumps({"question": f"{n} + 1?", "truth": 2}) for n in range(6)))
    start = ["study", rows] if command == "study" else ["calibrate", "--quick"]
    with FakeServer("openrouter", scripted()) as server:
        for _ in range(2):
            ran = calibtui(*start, *at(server, ROUTED), "--no-search", "--max-cost", 0.024)
            assert (ran.code, len(server.requests)) == (1, 1)
    with FakeServer("openai", scripted()) as server:
        ran = calibtui(*start, "--model", GPT, *at(server, "openai:unlisted"), "--max-cost", 9)
    assert (ran.code, server.requests) == (1, [])
