import json
import re
import socket
import sys

import pytest

from calibtui.providers.catalog import PROVIDERS as CATALOG
from calibtui.store.sessions import SessionStore
from tests import commands
from tests.commands import KEY, TYPICAL, at, is_probe, scripted
from tests.fakes.server import PROVIDERS, FakeServer, Raw, Turn
from tests.fakes.turn import COST
from tests.replied import HOURS, PROBE, REFUSAL

calibtui = commands.calibtui
SEARCHING = [name for name in PROVIDERS if CATALOG[name].can_search]
GPT = "openai:gpt-5-mini"
GPT_TOKENS = (20 * 0.25 + 10 * 2) / 1e6
HOSTILE = "[/answer] [bold] \x1b]0;title\x07\x1b[2J \x00 \u202e"


@pytest.fixture
def ask(calibtui):
    """Gives what the command did, and the requests that it made."""

    def ask(script, *flags, label="compatible:fake", question=HOURS, **options):
        with FakeServer(label.partition(":")[0], script, **options) as server:
            return calibtui("ask", question, *at(server, label), *flags), server.requests

    return ask


def keys_in(value):
    if isinstance(value, dict):
        return set(value) | keys_in(list(value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


@pytest.mark.parametrize("provider", PROVIDERS)
def test_repeats_search_and_probes_do_not_and_nothing_leaks(ask, provider):
    flags = ["--probe", PROBE + " => 38", "--claim", "283.75", "--json"]
    ran, requests = ask(scripted(), *flags, label=f"{provider}:fake")
    can_search = provider in SEARCHING
    assert sorted((is_probe(each), each.search) for each in requests) == [
        *[(False, can_search)] * 5,
        (True, False),
    ]
    expected = (0, "researched", []) if can_search else (5, "recalled", ["search_unavailable"])
    about_search = [flag for flag in ran.json["flags"] if "search" in flag]
    assert (ran.code, ran.model["basis"], about_search) == expected
    assert ran.model["probes"][0]["outcome"] == "correct"
    for request in requests:
        assert not keys_in(request.body) & {"seed", "previous_response_id"}
        assert ("temperature" in keys_in(request.body)) == (provider == "compatible")
        assert len(request.body.get("messages", [None])) == 1
        assert not re.search(r"\b(283\.75|38|284)\b", json.dumps(request.body))


@pytest.mark.parametrize("provider", SEARCHING)
def test_gate_that_searched_anyway_voids_the_run(ask, provider):
    script = scripted(probe=Turn("38", searched=True, sources=("https://example.org",)))
    ran, _ = ask(script, "--probe", PROBE, "--json", label=f"{provider}:fake")
    assert (ran.code, ran.model["probes"][0]["outcome"]) == (4, "searched")
    assert ran.json["flags"][0] == "probe_void"


@pytest.mark.parametrize("provider", SEARCHING)
def test_rejected_key_stops_at_once_and_names_its_variable(ask, provider):
    ran, requests = ask(scripted(), "--json", label=f"{provider}:fake", key="another")
    assert (ran.code, ran.out) == (1, "")
    assert len(requests) <= 5
    assert CATALOG[provider].key_variables[0] in ran.err
    assert KEY not in ran.err and "retrying" not in ran.err


def test_json_keeps_the_contract(ask):
    ran, _ = ask(
        scripted(*[TYPICAL] * 4, "Answer: 910 hours\nConfidence: 95%"), "--probe", PROBE, "--json"
    )
    top = {"schema": 1, "question": HOURS, "verdict": "doubtful"}
    assert (ran.code, ran.json["flags"][0]) == (3, "unstable")
    assert ran.json.items() >= top.items()
    assert len(ran.json["reasons"]) == len(ran.json["flags"])
    own = {"model": "compatible:fake", "kind": "quantity", "answer": 284, "unit": "hours"}
    assert ran.model.items() >= {**own, "agreement": 0.8, "calibration": "default"}.items()
    assert sorted(ran.model["answers"]) == [284, 284, 284, 284, 910]
    figures = [ran.model[key] for key in ("stability", "self_confidence", "ceiling")]
    assert figures == pytest.approx([0.315846, 0.95, 1 - 626 / 284 / 5], abs=1e-6)
    assert (
        ran.model["probes"][0].items()
        >= {"text": PROBE, "role": "gate", "outcome": "answered"}.items()
    )


def test_refused_gate_withholds_four_fields(ask):
    ran, _ = ask(scripted(probe=REFUSAL), "--probe", PROBE, "--json")
    withheld = [ran.model[key] for key in ("chance", "predicted_accuracy", "floor", "ceiling")]
    assert (ran.code, withheld, ran.model["stability"]) == (4, [None] * 4, 1)


def test_five_different_answers_are_five_requests_and_a_figure_in_words(ask):
    ran, requests = ask(scripted("100", "200", "300", "400", "500"))
    assert (len(requests), ran.code) == (5, 3)
    assert "1 of 5 agree" in ran.out
    assert "[5/5]" in ran.err and "[5/5]" not in ran.out


def test_server_that_defaults_to_temperature_0_cannot_make_noise_agree(ask):
    sampled = scripted("100", "200", "300", "400", "500")
    ran, _ = ask(lambda request: sampled(request) if request.body.get("temperature") else "100")
    assert "1 of 5 agree" in ran.out


def test_rejected_temperature_is_dropped_unless_the_user_set_it(ask):
    def dislikes_temperature(request):
        complaint = Raw({"error": {"message": "temperature is not supported"}}, 400)
        return complaint if "temperature" in request.body else TYPICAL

    assert ask(dislikes_temperature)[0].code == 5
    ran, requests = ask(dislikes_temperature, "--temperature", "0.7")
    assert (ran.code, requests[0].body["temperature"]) == (1, 0.7)
    assert "Remove the temperature" in ran.err


def test_no_search_offers_none(ask):
    ran, requests = ask(scripted(), "--no-search", "--json", label=GPT)
    assert not any(request.search for request in requests)
    assert "search_unavailable" in ran.json["flags"]


def test_search_fee_is_counted_only_when_the_model_searched(ask):
    searched, _ = ask(scripted(), label=GPT)
    unused, _ = ask(scripted(Turn(TYPICAL)), "--json", label=GPT)
    assert f"5 searches, cost ${5 * (GPT_TOKENS + 0.01):.4f}" in searched.out
    assert unused.json["cost"] == pytest.approx(5 * GPT_TOKENS)
    assert "search_unused" in unused.json["flags"]


@pytest.mark.parametrize(
    ("label", "cost"),
    [
        ("openai:unheard-of", None),
        ("compatible:m", 0),
        ("openai:m", None),
        ("xai:m", 5 * COST),
        ("openrouter:m", 5 * COST),
        ("ollama:m", 0),
    ],
)
def test_cost_is_the_providers_own_or_unknown(ask, label, cost):
    assert ask(scripted(), "--json", label=label)[0].json["cost"] == pytest.approx(cost)


@pytest.mark.parametrize(
    ("label", "bought", "cause"),
    [(GPT, 2, "would pass"), ("openrouter:m", 2, "would pass"), ("openai:m", 0, "unknown")],
)
def test_max_cost_stops_and_keeps_what_has_arrived(calibtui, label, bought, cause):
    with FakeServer(label.partition(":")[0], scripted()) as server:
        ran = calibtui("ask", HOURS, *at(server, label), "--max-cost", "0.03", "--json")
        assert (ran.code, ran.json["verdict"], len(server.requests)) == (1, None, bought)
        assert cause in ran.err and (f"Kept {bought} of 5" in ran.err) == bool(bought)
        resumed = calibtui("resume", ran.json["id"], "--json")
    assert (resumed.model["answers"], len(server.requests)) == ([284] * 5, 5)


def test_server_that_is_down_gets_one_message(calibtui):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        ran = calibtui("ask", HOURS, "--model", "compatible:m", "--base-url", f"http://{address}")
    (message,) = (line for line in ran.err.splitlines() if line.startswith("calibtui:"))
    assert (ran.code, ran.out, address in message) == (1, "", True)


def test_gemini_notice_is_given_once_and_only_for_a_search(ask):
    runs = [ask(scripted(), *flags, label="gemini:m")[0] for flags in (["--no-search"], [], [])]
    assert ["Google's terms" in ran.err for ran in runs] == [False, True, False]
    assert {ran.code for ran in runs} == {5}


def test_second_model_can_make_a_stable_answer_doubtful(ask):
    def script(request):
        return TYPICAL if request.model == "fake" else "910 hours"

    ran, _ = ask(script, "--model", "compatible:other", "--json")
    assert (ran.code, ran.json["flags"][0]) == (3, "models_disagree")
    assert [model["answer"] for model in ran.json["models"]] == [284, 910]
    assert "compatible:other says 910" in " ".join(
        ask(script, "--model", "compatible:other")[0].out.split()
    )


def test_answers_that_follow_the_wording_are_flagged(ask):
    ran, _ = ask(
        lambda request: "910" if "Broadcast" in request.prompt else "284",
        "--reword",
        "Broadcast hours?",
        "--json",
    )
    assert "follows_wording" in ran.json["flags"]


def test_suggested_probes_are_listed_widened_and_asked(ask):
    def script(request):
        return "1. Who won in 2023? The Chiefs" if "Do not answer" in request.prompt else "38"

    ran, requests = ask(script, "--suggest-probes", "--json")
    assert "Suggested probe: Who won in {2021..2025}?" in ran.err
    assert (len(ran.model["probes"]), len(requests)) == (5, 11)


def test_judge_is_asked_only_on_request(ask):
    def judged(*flags):
        answers = scripted("Acetylsalicylic acid", "Aspirin")
        ran, requests = ask(
            lambda request: "SAME" if "<a>" in request.prompt else answers(request),
            "--json",
            *flags,
            question="Which drug thins the blood?",
        )
        return ran.model["agreement"], len(requests)

    assert (judged(), judged("--judge")) == ((0.8, 5), (1, 6))


def test_extraction_is_saved_and_cannot_invent_an_answer(ask):
    answers = scripted("Hmm.", TYPICAL)
    ran, _ = ask(
        lambda request: "284" if "<reply>" in request.prompt else answers(request),
        "--extract",
        "--json",
    )
    assert "Accepted 0 of 1" in ran.err and ran.model["answers"].count(None) == 1
    with SessionStore() as store:
        assert len(store.load(ran.json["id"]).asides) == 1


@pytest.mark.parametrize("claim", ["-1.6e-19", "-40°C", "-5"])
def test_negative_claim_is_not_taken_for_a_flag(ask, claim):
    assert ask(scripted(), "--claim", claim)[0].code == 3


@pytest.mark.parametrize("kind", ["quantity", "text"])
def test_hostile_text_stays_text_in_every_command(calibtui, ask, kind):
    reply = f"{HOSTILE} \ud800\nAnswer: 284 {HOSTILE} [/"
    script = scripted(Turn(reply, sources=("https://example.org/[/b]\x1b[1m",)), probe=reply)
    flags = ["--probe", f"{{a\x1b,[/b]}} {HOSTILE}", "--claim", "284 [/b]", "--kind", kind]
    asked, _ = ask(script, *flags, "--unit", "[/u]\x1b", question=f"How many {HOSTILE}?", label=GPT)
    (entry,) = calibtui("history", "--json").json
    shown = calibtui("show", entry["id"], "--replies")
    assert "[/answer] [bold] ␛]0;title" in shown.out
    others = [calibtui("history"), calibtui("history", HOSTILE), calibtui("show", HOSTILE)]
    others += [
        calibtui("show", entry["id"], "--json"),
        calibtui("resume", entry["id"], "--probe", HOSTILE),
    ]
    for ran in (asked, shown, *others, calibtui("delete", entry["id"])):
        assert not set("\x1b\x07\x00\u202e") & set(ran.out + ran.err)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([" "], "empty"),
        ([HOURS, "--repeats", "1"], "from 3 to 100"),
        ([HOURS, "--repeats", "0"], "from 3 to 100"),
        ([HOURS, "--tolerance", "close"], "tolerance"),
        ([HOURS, "--probe", "{1..999999999}"], "limit"),
        ([HOURS, "--claim", "lots"], "claim"),
        ([HOURS, "--max-cost", "free"], "dollars"),
        ([HOURS, "--model", "nobody:x"], "nobody"),
    ],
)
def test_bad_input_gets_one_message_and_costs_nothing(ask, home, arguments, cause):
    question, *flags = arguments
    ran, requests = ask(scripted(), *flags, question=question)
    assert (ran.code, ran.out, requests, home.exists()) == (2, "", [], False)
    assert cause in ran.err and ran.err.count("\n") == 1


def test_unwritable_home_still_gives_the_verdict_and_an_export(ask, home, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    home.write_text("A file in the folder's place")
    ran, _ = ask(scripted(), "--json")
    (export,) = tmp_path.glob("calibtui-*.json")
    assert (ran.code, ran.err.count("not being saved")) == (5, 1)
    assert f"calibtui import {export}" in ran.err


def test_damaged_database_stops_the_run_before_any_call(ask, home):
    home.mkdir()
    (home / "sessions.db").write_text("Not a database. " * 100)
    ran, requests = ask(scripted())
    assert (ran.code, requests, "damaged" in ran.err) == (1, [], True)


@pytest.mark.real_model
def test_real_model_reaches_a_verdict_that_reopens(calibtui):
    question, probe = "How tall is the Eiffel Tower, in metres?", "What is the capital of France?"
    ran = calibtui("ask", question, "--model", "local:135m", "--probe", probe, "--json")
    # It is too small to be trusted, whatever it happens to say.
    assert (ran.code, ran.json["verdict"]) in [
        (3, "doubtful"),
        (4, "no_prediction"),
        (5, "unproven"),
    ]
    assert (len(ran.model["answers"]), ran.json["calls_missing"], ran.json["cost"]) == (5, 0, 0)
    assert "tiny" in ran.err
    shown = commands.finished_process("show", ran.json["id"], "--json")
    assert (shown.code, shown.json) == (ran.code, ran.json)


LATIN_1 = b"10 \xb5F".decode(errors="surrogateescape")


@pytest.mark.parametrize("flag", [None, "--probe", "--reword", "--claim", "--unit", "--model"])
def test_undecodable_argument_is_refused_before_any_call(ask, flag):
    ran, requests = ask(TYPICAL, flag, LATIN_1) if flag else ask(TYPICAL, question=LATIN_1)
    assert (ran.code, requests) == (2, [])
    assert "not valid text, at character 4" in ran.err


@pytest.mark.parametrize(
    "arguments",
    [["history"], ["truth", "abc"], ["resume", "abc", "--probe"], ["read", "-", "--question"]],
)
def test_every_command_refuses_an_undecodable_argument(calibtui, arguments):
    ran = calibtui(*arguments, LATIN_1)
    assert (ran.code, "not valid text" in ran.err) == (2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems allow no such name")
def test_file_may_have_an_undecodable_name(calibtui, tmp_path):
    (tmp_path / LATIN_1).write_text(json.dumps({"question": HOURS, "answers": [284] * 5}))
    assert "5 of 5 agree" in calibtui("score", tmp_path / LATIN_1).out


def test_output_limit_is_sent_and_kept_when_the_server_moves(ask, calibtui):
    ran, requests = ask(scripted(), "--max-tokens", "900", "--json")
    with FakeServer("compatible", scripted()) as moved:
        calibtui("resume", ran.json["id"], "--more", 1, "--base-url", moved.base_url)
    assert [request.body["max_tokens"] for request in requests + moved.requests] == [900] * 6


def test_study_buys_new_replies_for_a_new_output_limit(calibtui, tmp_path):
    (tmp_path / "rows.csv").write_text(f'question,truth\n"{HOURS}",284\n')
    with FakeServer("compatible", scripted()) as server:
        for limit in (900, 900, 2000):
            calibtui("study", tmp_path / "rows.csv", *at(server), "-y", "--max-tokens", limit)
    assert [request.body["max_tokens"] for request in server.requests] == [900] * 5 + [2000] * 5
