import io
import json
import tempfile
from dataclasses import replace
from datetime import date

import pytest

from calibtui.__main__ import main
from calibtui.engine.revise.widening import with_model
from calibtui.errors import InputError
from calibtui.session.form import form_to_run_again
from calibtui.store.exports import export_json, rescue
from calibtui.store.history import Query
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings
from calibtui.views.documents.export import export
from tests.fakes.server import FakeServer
from tests.views.sample_sessions import NAMES, answered, said, sample

KEY = "sk-" + "a1" * 20


@pytest.fixture
def restore(tmp_path, capsys):
    def run(content, code=0):
        path = tmp_path / "export.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        assert main(["import", str(path)]) == code
        return capsys.readouterr()

    return run


def stored():
    with SessionStore() as store:
        return {entry.id: store.load(entry.id) for entry in store.find(Query())}


@pytest.mark.parametrize("name", NAMES)
def test_export_import_export_is_byte_for_byte(name, restore, capsys):
    exported = export(sample(name), "json")
    assert restore(exported).out == "k3x9f2\n"
    main(["export", "k3x9f2", "--format", "json"])
    assert capsys.readouterr().out == exported
    assert export(stored()["k3x9f2"], "html") == export(sample(name), "html")


def test_importing_twice_changes_nothing(restore):
    restore(export(sample("text"), "json"))
    before = stored()
    assert "Nothing changed" in restore(export(sample("text"), "json")).err
    assert stored() == before


def test_an_export_whose_replies_are_past_their_date_is_imported_whole_and_once(restore):
    exported = export(answered([said("284", keep_until=date(2020, 1, 1))] * 5), "json")
    assert [restore(exported).out for _ in range(2)] == ["k3x9f2\n"] * 2
    assert all("284" in reply.text for reply in stored()["k3x9f2"].replies.values())


def test_importing_ones_own_session_leaves_it_ones_own(restore):
    with SessionStore() as store:
        store.save(sample("supported"))
    restore(export(sample("supported"), "json"))
    assert stored() == {"k3x9f2": sample("supported")}


def test_another_session_with_the_same_id_is_kept_beside_it_once(restore):
    restore(export(sample("supported"), "json"))
    first, second = (restore(export(sample("doubtful"), "json")) for _ in range(2))
    new_id = first.out.strip()
    assert f"Imported as {new_id}" in first.err
    assert second.out == first.out
    assert {key: export_json(each) for key, each in stored().items()} == {
        "k3x9f2": export_json(sample("supported")),
        new_id: export_json(replace(sample("doubtful"), id=new_id)),
    }


def test_a_rescued_session_imports(restore, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    restore(rescue(sample("unfinished")).read_bytes())
    assert stored()["k3x9f2"].replies == sample("unfinished").replies


def test_an_export_redirected_by_powershell_imports(restore):
    exported = export(sample("hostile"), "json")
    restore(exported.replace("\n", "\r\n").encode("utf-16"))
    assert export(stored()["k3x9f2"], "json") == exported


def test_stdin_is_read_and_json_is_printed(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(export(sample("text"), "json")))
    assert main(["import", "-", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == {"id": "k3x9f2", "exported_id": "k3x9f2", "new": True}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer calibtui"),
        ('"version": 1', '"version": true', "no version"),
        ('"calibtui session"', '"other"', "--format json"),
        ('"notes"', '"stars": 5, "notes"', ".stars"),
        ('"k3x9f2"', '"../../k"', "an id"),
        ('"k3x9f2"', '"k3x9f2\\n"', "an id"),
        ('"k3x9f2"', '"K3X9F2"', "an id"),
        ("000008Z", "000008", "time zone"),
        ("2026-03-04", "0001-01-01", "time is out of range"),
        ('"seconds": 2.4', '"seconds": NaN', "damaged"),
        ('"seconds": 2.4', '"seconds": 1e999', "damaged"),
        ('"seconds": 2.4', '"seconds": "2"', "seconds"),
        ('"notes": ""', '"notes": "\\ud800"', "damaged"),
        pytest.param('"notes": ""', '"notes": ' + "[" * 9999, "nested", id="deep"),
        ('"repeats": 5', '"repeats": 6', "not those planned"),
        ('"repeats": 5', '"repeats": 5000', "from 1 to 100 repeats"),
        ('"provider": "openai"', '"provider": "local"', "another provider"),
        ('"verdict": "unproven"', '"verdict": "no_prediction"', "belies its verdict"),
        ("}\n", "", "damaged"),
    ],
)
def test_a_bad_export_is_refused_and_stores_nothing(old, new, cause, restore, home):
    exported = export_json(sample("unproven"))
    assert old in exported
    error = restore(exported.replace(old, new), code=2).err
    assert cause in error
    assert "export.json" in error
    assert not home.exists()


@pytest.mark.parametrize("content", ["", "[]", "null", "# A report", '{"schema": 1}'])
def test_another_kind_of_file_says_how_to_make_an_export(content, restore):
    assert "calibtui export ID --format json" in restore(content, code=2).err


@pytest.fixture
def servers(monkeypatch):
    """The one that this user chose, and the one that a file names."""
    script = lambda _: "Answer: 284 hours"  # noqa: E731
    with FakeServer("openai", script) as own, FakeServer("openai", script) as other:
        monkeypatch.setenv("OPENAI_BASE_URL", own.base_url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("OTHER_SECRET", "b2" * 20)
        yield own, other
        assert (other.requests, other.listings) == ([], [])


def aimed_at(server, **changes):
    session = answered(["284 hours"] * 3, finish=False, base_url=server.base_url)
    model = replace(session.plan.models[0], **changes)
    calls = tuple(replace(call, model=model.label) for call in session.calls)
    return export_json(replace(session, plan=replace(session.plan, models=(model,)), calls=calls))


@pytest.mark.parametrize("flags", [[], ["--more", "2"], ["--model", "openai:gpt-5"]])
def test_a_file_chooses_neither_the_address_nor_the_key(servers, flags, restore, capsys):
    own, other = servers
    restore(aimed_at(other, key_variable="OTHER_SECRET"))
    assert main(["resume", "k3x9f2", *flags]) == 5
    assert f"asked at {own.base_url}" in capsys.readouterr().err
    assert {request.headers["Authorization"] for request in own.requests} == {f"Bearer {KEY}"}
    assert stored()["k3x9f2"].plan.models[0].base_url == other.base_url


def test_a_file_cannot_call_itself_trusted(servers, restore):
    exported = aimed_at(servers[1]).replace('"endpoint"', '"imported": false, "endpoint"')
    assert "imported" in restore(exported, code=2).err


@pytest.mark.parametrize(
    ("model", "fix"),
    [
        ({"endpoint": "theirs"}, "There is no provider"),
        ({"endpoint": "compatible", "provider": "compatible"}, "--base-url"),
        ({"endpoint": "local", "provider": "local", "name": "."}, "CALIBTUI_MODEL"),
    ],
)
def test_a_model_that_this_user_has_not_set_up_is_not_asked(servers, model, fix, restore, capsys):
    restore(aimed_at(servers[1], **model))
    assert main(["resume", "k3x9f2"]) == 2
    assert fix in capsys.readouterr().err
    assert servers[0].requests == []


def test_the_user_may_choose_the_files_address(restore):
    with FakeServer("compatible", lambda _: "Answer: 284 hours") as server:
        restore(aimed_at(server, endpoint="compatible", provider="compatible"))
        assert main(["resume", "k3x9f2", "--base-url", server.base_url]) == 5
        assert main(["resume", "k3x9f2", "--more", "1"]) == 5
    assert len(server.requests) == 3


def test_the_files_address_is_not_passed_on_to_a_new_run_or_model(servers, restore):
    restore(aimed_at(servers[1], endpoint="compatible", provider="compatible"))
    session = stored()["k3x9f2"]
    assert form_to_run_again(session.plan, session.id).base_url == ""
    with pytest.raises(InputError, match="needs its server's address"):
        with_model(session, "compatible:another", Settings())
