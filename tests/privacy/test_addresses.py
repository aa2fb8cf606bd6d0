"""A key reaches only the address that it was meant for. Every address here is a fake's."""

from dataclasses import replace

import pytest

import calibtui as api
from calibtui.accounts.credentials import connection_needs
from calibtui.engine.plan.planning import make_plan, start_session
from calibtui.engine.revise import widening
from calibtui.errors import InputError
from calibtui.session.form import Form, form_to_run_again
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings, load_settings, save_endpoint
from tests import commands
from tests.commands import KEY, scripted
from tests.fakes.server import FakeServer
from tests.replied import HOURS

calibtui = commands.calibtui


@pytest.fixture
def box():
    with FakeServer("openai", scripted()) as server:
        yield server


@pytest.fixture
def untouched(box):
    yield box.base_url
    assert box.requests == box.listings == []


@pytest.mark.parametrize("other", ["ollama:llama3", "compatible:m", "xai", "work:m"])
@pytest.mark.parametrize("command", ["ask", "study", "calibrate"])
def test_one_address_is_refused_for_two_keys(calibtui, untouched, tmp_path, command, other):
    save_endpoint("work", provider="openai", base_url=untouched)
    rows = tmp_path / "rows.csv"
    rows.write_text(f'question,truth\n"{HOURS}",284\n')
    subject = {"ask": [HOURS], "study": [rows, "--yes"], "calibrate": ["--quick", "--yes"]}[command]
    flags = ["--model", "openai", "--model", other, "--base-url", untouched]
    ran = calibtui(command, *subject, *flags)
    assert ran.code == 2
    assert "[endpoints.NAME]" in ran.err


def test_api_refuses_one_address_for_two_keys(calibtui, untouched):
    with pytest.raises(InputError, match=r"\[endpoints.NAME\]"):
        api.ask(HOURS, model=["openai", "ollama:llama3"], base_url=untouched)


def test_one_address_serves_models_that_take_one_key_or_none(untouched):
    form = Form(HOURS, models=("openai:a", "openai:b", "paste"), base_url=untouched)
    addresses = [model.base_url for model in make_plan(form, Settings()).models]
    assert addresses == [untouched, untouched, None]


def test_address_alone_does_not_get_the_default_models_key(calibtui, untouched):
    ran = calibtui("ask", HOURS, "--base-url", untouched)
    assert (ran.code, "No model is named" in ran.err) == (2, True)


def test_address_serves_the_model_in_the_variable(calibtui, box, monkeypatch):
    monkeypatch.setenv("CALIBTUI_MODEL", "openai:m")
    calibtui("ask", HOURS, "--base-url", box.base_url)
    assert len(box.requests) == 5


def test_address_left_in_the_form_does_not_follow_a_change_of_provider(untouched):
    first = Form(HOURS, models=("ollama:llama3",), base_url=untouched)
    plan = make_plan(first, Settings())
    for carried in (Form(HOURS).asked_like(first), form_to_run_again(plan, "id")):
        assert make_plan(replace(carried, models=("ollama:qwen3",)), Settings()).base_url
        with pytest.raises(InputError, match="left from another model"):
            make_plan(replace(carried, models=("openai",)), Settings())


def test_running_again_does_not_move_a_model_that_was_added_later(untouched):
    plan = make_plan(Form(HOURS, models=("ollama:llama3",), base_url=untouched), Settings())
    wider = widening.with_model(start_session(plan), "openai", Settings()).plan
    with pytest.raises(InputError, match="One base URL"):
        make_plan(form_to_run_again(wider, "id"), Settings())
    added = replace(wider, models=wider.models[1:])
    (again,) = make_plan(form_to_run_again(added, "id"), Settings()).models
    assert again.base_url == added.models[0].base_url != untouched


@pytest.mark.parametrize("label", ["openai:m", "work:m"])
def test_old_session_does_not_take_a_new_key_to_the_old_address(calibtui, box, monkeypatch, label):
    def set_up(server, key):
        save_endpoint("work", provider="openai", base_url=server.base_url)
        monkeypatch.setenv("OPENAI_BASE_URL", server.base_url)
        monkeypatch.setenv("OPENAI_API_KEY", key)
        monkeypatch.setenv("CALIBTUI_WORK_API_KEY", key)

    set_up(box, KEY)
    resume = ["resume", calibtui("ask", HOURS, "--model", label, "--json").json["id"], "--more", 1]
    calibtui(*resume)
    with FakeServer("openai", scripted()) as new:
        set_up(new, "sk-another-servers-key")
        refused = calibtui(*resume)
        assert (refused.code, new.base_url in refused.err) == (1, True)
        calibtui(*resume, "--base-url", new.base_url)
    assert (len(box.requests), len(new.requests)) == (6, 1)
    assert {request.headers["Authorization"] for request in box.requests} == {f"Bearer {KEY}"}


def test_endpoints_whose_names_spell_one_variable_do_not_share_it(calibtui, untouched, monkeypatch):
    monkeypatch.setenv("CALIBTUI_GPU_BOX_API_KEY", KEY)
    for name in ("gpu-box", "gpu_box"):
        save_endpoint(name, provider="openai", base_url=untouched)
    assert "each other's key" in calibtui("ask", HOURS, "--model", "gpu-box:m").err


def test_app_says_where_a_pasted_key_goes_if_not_to_the_vendor(untouched, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", untouched)
    advice = connection_needs("openai", load_settings()).advice
    assert untouched in advice and "platform.openai.com" not in advice


@pytest.mark.parametrize(
    ("first", "added"),
    [
        (["paste", "work:m"], ["openai", "ollama:llama3"]),
        (["work:m"], ["openai"]),
        (["work:m", "other:m"], []),
    ],
)
def test_resume_refuses_one_address_for_two_keys(calibtui, untouched, first, added):
    for name in ("work", "other"):
        save_endpoint(name, provider="openai", base_url=untouched)
    session = start_session(make_plan(Form(HOURS, models=tuple(first)), load_settings()))
    with SessionStore() as store:
        store.save(session)
    flags = [word for label in added for word in ("--model", label)]
    ran = calibtui("resume", session.id, *flags, "--base-url", untouched)
    assert (ran.code, "[endpoints.NAME]" in ran.err) == (2, True)
