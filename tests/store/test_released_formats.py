"""Every later version must open these files whole. Change the code, never the files."""

import json
import shutil
from pathlib import Path

import pytest

import calibtui
from calibtui.__main__ import main
from calibtui.store.calibrations import calibration_file
from calibtui.store.exports import VERSION, record
from calibtui.store.history import Query
from calibtui.store.migrations import MIGRATIONS
from calibtui.store.sessions import SessionStore
from calibtui.views.documents.export import FORMATS, export
from tests.fakes.server import FakeServer

FIXTURES = Path(__file__).parent / "fixtures"
EXPORTS = sorted(FIXTURES.glob("export-v1-*.json"))


def within(kept, written):
    """What is kept, without the fields that were added since."""
    if isinstance(written, dict):
        return {key: within(kept[key], value) for key, value in written.items()}
    if isinstance(written, list):
        return [within(*pair) for pair in zip(kept, written, strict=True)]
    return kept


@pytest.fixture(params=["export", "database"])
def store(request, home):
    if request.param == "export":
        assert [main(["import", str(path)]) for path in EXPORTS] == [0, 0, 0]
    else:
        home.mkdir()
        shutil.copy(FIXTURES / "sessions-v1.db", home / "sessions.db")
    with SessionStore() as store:
        yield store


def test_each_current_format_has_its_fixture():
    assert list(FIXTURES.glob(f"export-v{VERSION}-*.json"))
    assert (FIXTURES / f"sessions-v{len(MIGRATIONS)}.db").exists()


def test_corrections_stored_in_format_1_are_stated(store):
    assert {entry.id for entry in store.find(Query()) if entry.corrected} == {"hours2", "city23"}
    assert "Corrected by a person: Repeat 1 of" in export(store.load("hours2"), "html")
    assert "merged with “Canberra”" in export(store.load("city23"), "html")


def test_format_1_opens_whole(store):
    for path in EXPORTS:
        written = json.loads(path.read_text())
        session = store.load(written["id"])
        assert within(record(session), written["session"]) == written["session"]
        assert (
            within(json.loads(export(session, "json"))["models"], written["models"])
            == written["models"]
        )
        assert all(session.plan.question in export(session, each) for each in FORMATS)
    hours, city = store.load("hours2"), store.load("city23")
    assert (len(hours.plan.models), len(hours.results), hours.truth) == (2, 3, "284 hours")
    assert hours.corrections[0].reading.value == 285
    assert city.judgements[-1].same and city.asides


def test_format_1_can_be_searched_and_added_to(store):
    assert [entry.id for entry in store.find(Query("review"))] == ["hours2"]
    assert [entry.id for entry in store.find(Query(verdict="unfinished"))] == ["short2"]
    assert [main(["import", str(path)]) for path in EXPORTS] == [0, 0, 0]
    assert len(store.find(Query())) == 3


def test_an_unfinished_session_of_format_1_resumes(store, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-fixture-only")
    before = store.load("short2")
    with FakeServer("openai", lambda _: "Answer: 284 hours") as server:
        main(["resume", "short2", "--base-url", server.base_url])
    after = store.load("short2")
    assert after.finished
    assert 0 < len(server.requests) == len(before.missing_calls) < len(before.calls)
    assert before.replies.items() <= after.replies.items()


@pytest.mark.parametrize("version", [1, 2])
def test_calibration_opens_and_still_applies(version):
    path = calibration_file("lab:big-1")
    path.parent.mkdir(parents=True)
    shutil.copy(FIXTURES / f"calibration-v{version}.json", path)

    def chance(basis, model="lab:big-1"):
        result = calibtui.score("How much?", answers=[100] * 5, basis=basis, model=model)
        return result.models[0].chance

    assert chance("recalled") == pytest.approx(0.77035696)
    # Under format 1, this model's calculations were among its recalled cases.
    derived = chance("recalled") if version == 1 else chance("derived", model="lab:other")
    assert chance("derived") == derived
    assert path.read_bytes() == (FIXTURES / f"calibration-v{version}.json").read_bytes()
