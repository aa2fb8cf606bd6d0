import asyncio
import inspect
import json
import math
import subprocess
import sys
import tempfile

import numpy as np
import pytest

import calibtui
from calibtui.__main__ import main
from calibtui.store.sessions import SessionStore
from tests.fakes.server import FakeServer, Turn

QUESTION = "What is 71 times 4?"
PROBE = "What is 6 times 7?"


@pytest.fixture
def server():
    def script(request):
        return "42" if PROBE in request.prompt else "Answer: 284\nConfidence: 90%"

    with FakeServer("compatible", script) as server:
        server.options = {"model": "compatible:fake", "base_url": server.base_url}
        yield server


def test_importing_the_package_loads_nothing_else():
    code = "import calibtui, sys; print(*(m for m in sys.modules if 'calibtui' in m))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["calibtui"]


def test_every_promised_name_is_there_and_no_other():
    assert [getattr(calibtui, name).__name__ for name in calibtui.__all__] == calibtui.__all__
    assert set(calibtui.__all__) <= set(dir(calibtui))
    assert not hasattr(calibtui, "Runner")
    assert inspect.signature(calibtui.ask) == inspect.signature(calibtui.ask_async)


def test_ask_gives_what_show_prints_and_prints_nothing(server, capfd):
    result = calibtui.ask(
        QUESTION, probes=f"{PROBE} => 42", repeats=6, claim=284, basis="worked", **server.options
    )
    assert capfd.readouterr() == ("", "")
    assert result.verdict is calibtui.Verdict.SUPPORTED
    (model,) = result.models
    assert (model.answers, model.answer, model.stability) == ((284,) * 6, 284, 1)
    assert model.probes == ({"text": PROBE, "role": "gate", "outcome": "correct"},)
    assert main(["show", result.id, "--json"]) == 0
    assert json.loads(capfd.readouterr().out) == result.to_dict()


def test_ask_can_leave_no_trace(server, home):
    result = calibtui.ask(QUESTION, claim=-0.25, save=False, **server.options)
    assert (result.id, result.verdict, home.exists()) == (None, "doubtful", False)
    assert result.to_dict()["models"][0]["claim"] == -0.25


async def test_questions_can_be_asked_at_once(server):
    asked = (calibtui.ask_async(QUESTION, **server.options) for _ in range(3))
    results = await asyncio.gather(*asked)
    with SessionStore() as store:
        assert [store.load(result.id).finished for result in results] == [True] * 3
    assert len(server.requests) == 15


async def test_ask_inside_a_loop_says_what_to_use(server):
    with pytest.raises(calibtui.CalibtuiError, match=r"await calibtui\.ask_async"):
        calibtui.ask(QUESTION, **server.options)


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"repeats": 2}, "repeats"),
        ({"repeats": True}, "repeats"),
        ({"tolerance": math.nan}, "tolerance"),
        ({"claim": math.inf}, "claim"),
        ({"kind": "number"}, "kind"),
        ({"probes": {PROBE: 42}}, "probes"),
        ({"model": "paste:ChatGPT"}, "model"),
    ],
)
def test_bad_input_is_refused_before_any_call(server, options, field):
    with pytest.raises(calibtui.InputError) as refusal:
        calibtui.ask(QUESTION, **server.options | options)
    assert (refusal.value.field, server.requests) == (field, [])


def test_a_rejected_key_raises(server):
    server.script = lambda _: Turn(fault="bad_key")
    with pytest.raises(calibtui.CalibtuiError, match="401"):
        calibtui.ask(QUESTION, **server.options)


def test_an_unwritable_home_still_gives_the_verdict(server, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr("calibtui.store.locations.database_file", lambda: tmp_path / "file/a.db")
    (tmp_path / "file").touch()
    with pytest.warns(RuntimeWarning, match="calibtui import"):
        result = calibtui.ask(QUESTION, **server.options)
    (rescued,) = tmp_path.glob("calibtui-*.json")
    assert (result.id, result.models[0].answer) == (None, 284)
    assert len(json.loads(rescued.read_text())["session"]["replies"]) == 5


@pytest.mark.parametrize(
    "row",
    [
        {"answers": [284, 284, 284, 284, 910], "confidences": [0.9] * 5, "tolerance": 0.5},
        {"answers": [284.125, None, "284", 284], "claim": 1.234, "model": "m", "searched": True},
        {"replies": ["It is 284."] * 5, "probes": [{"text": PROBE, "reply": "I don't know."}]},
    ],
)
def test_score_agrees_with_the_command_and_stores_nothing(row, tmp_path, home, capsys):
    (path := tmp_path / "row.jsonl").write_text(json.dumps({"question": QUESTION, **row}))
    main(["score", str(path), "--json"])
    assert calibtui.score(QUESTION, **row).to_dict() == json.loads(capsys.readouterr().out)
    assert not home.exists()


async def test_score_takes_arrays_and_generators_and_can_be_awaited():
    result = await calibtui.score_async(QUESTION, answers=np.array([284, 284, 284, 284, 910]))
    assert result == calibtui.score(QUESTION, answers=(each for each in [284] * 4 + [910]))
    assert result.models[0].stability == pytest.approx(0.316, abs=0.001)
    assert "unstable" in result.flags


@pytest.mark.parametrize(
    "row",
    [{}, {"replies": "284"}, {"answers": [1, math.nan]}, {"answers": [1], "confidences": [1, 1]}],
)
def test_score_explains_bad_input(row):
    with pytest.raises(calibtui.InputError, match=r"^score\(\)"):
        calibtui.score(QUESTION, **row)


@pytest.mark.parametrize("argument", ["question", "probes", "rewordings", "claim", "unit"])
def test_undecodable_text_is_refused_before_any_call(server, argument):
    with pytest.raises(calibtui.InputError, match="not valid text"):
        calibtui.ask(**{"question": QUESTION, argument: "10 \udcb5F"}, **server.options)
    assert server.requests == []


def test_output_limit_comes_from_the_argument_then_the_endpoint_then_the_settings(server, home):
    def limit_sent(settings, **options):
        home.mkdir(exist_ok=True)
        (home / "settings.toml").write_text(settings)
        calibtui.ask(QUESTION, **server.options, **options)
        return server.requests[-1].body.get("max_tokens")

    both = "max_tokens = 700\n[endpoints.compatible]\nmax_tokens = 800"
    assert [limit_sent(""), limit_sent("max_tokens = 700"), limit_sent(both)] == [None, 700, 800]
    assert limit_sent(both, max_tokens=900) == 900


@pytest.mark.parametrize("limit", [0, -1, 2.5, "lots", 10**7, math.nan])
def test_output_limit_must_be_a_count(server, limit):
    with pytest.raises(calibtui.InputError, match="output limit"):
        calibtui.ask(QUESTION, max_tokens=limit, **server.options)


@pytest.fixture
def no_downloads(monkeypatch, tmp_path):
    monkeypatch.setenv("CALIBTUI_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


def test_nothing_is_downloaded_unless_the_embedded_model_was_chosen(no_downloads, tmp_path):
    with pytest.raises(calibtui.InputError, match=r'model="local".*726 MB'):
        calibtui.ask(QUESTION)
    assert not (tmp_path / "models").exists()


def test_download_of_a_chosen_model_is_announced_on_stderr(no_downloads):
    program = f"import calibtui; calibtui.ask({QUESTION!r}, model='local:135m')"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stderr.startswith("local:SmolLM2-135M-Instruct first downloads 271 MB")


def test_result_has_the_sessions_answer_and_chance_and_takes_a_bar(server):
    asked = calibtui.ask(QUESTION, require="99.99%", **server.options)
    scored = calibtui.score(QUESTION, answers=[284] * 5, require=0.9999)
    for result in (asked, scored):
        assert (result.answer, result.agreement, result.vendors) == (284, 1, 1)
        assert (result.chance, result.require) == (result.models[0].chance, 0.9999)
        assert "weak_record" in result.flags
    with pytest.raises(calibtui.InputError, match="above 0 and below 1"):
        calibtui.score(QUESTION, answers=[284] * 5, require=0)
