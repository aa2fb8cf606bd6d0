"""One model that cannot be asked never leaves a session that cannot finish."""

import shlex
import threading

import pytest

from calibtui.engine.revise.restoring import check_sound
from calibtui.store.sessions import SessionStore
from tests import commands
from tests.commands import TYPICAL, at, scripted
from tests.fakes.server import FakeServer, Turn
from tests.fakes.turn import COST
from tests.replied import HOURS, PROBE

calibtui = commands.calibtui


def advised(ran):
    """The arguments of the command that the error gives."""
    return shlex.split(ran.err.splitlines()[-1].rpartition(": calibtui ")[2])


def stored(session_id):
    with SessionStore() as store:
        return store.load(session_id)


def test_error_gives_the_command_and_no_reply_is_bought_twice(calibtui):
    rejected = threading.Event()

    def script(request):
        if request.model == "good":
            return Turn(TYPICAL, hold=rejected)
        threading.Timer(0.2, rejected.set).start()
        return Turn(fault="unknown_model")

    with FakeServer("compatible", script) as server:
        ran = calibtui("ask", HOURS, "--model", "compatible:god", *at(server, "compatible:good"))
        assert (ran.code, advised(ran)[2:]) == (1, ["--drop-model", "compatible:god"])
        resumed = calibtui(*advised(ran), "--json")
    assert [model["answers"] for model in resumed.json["models"]] == [[284] * 5]
    assert [request.model for request in server.requests].count("good") == 5
    check_sound(stored(resumed.json["id"]))


def test_only_model_is_replaced_at_its_own_address(calibtui):
    with FakeServer("compatible", scripted(), models=["good"]) as server:
        *dropping, flag, _ = advised(calibtui("ask", HOURS, *at(server, "compatible:god")))
        alone = calibtui(*dropping)
        assert (alone.code, "--model" in alone.err) == (2, True)
        assert calibtui(*dropping, flag, "compatible:good", "--json").model["answers"] == [284] * 5


def test_model_whose_every_call_fails_is_named_too(calibtui):
    def script(request):
        return TYPICAL if request.model == "good" else Turn(fault="bad_request")

    with FakeServer("compatible", script) as server:
        ran = calibtui("ask", HOURS, "--model", "compatible:bad", *at(server, "compatible:good"))
        assert calibtui(*advised(ran), "--json").json["calls_missing"] == 0


def test_dropped_replies_stay_on_record_and_in_the_cost(calibtui):
    def script(request):
        return TYPICAL if request.model == "b" else "Answer: 910 hours"

    with FakeServer("openrouter", script) as server:
        models = "--model", "openrouter:a", *at(server, "openrouter:b")
        first = calibtui("ask", HOURS, *models, "--probe", PROBE, "--json").json
        second = calibtui("resume", first["id"], "--drop-model", "openrouter:a", "--json")
    assert (second.model["answers"], len(server.requests)) == ([284] * 5, 12)
    assert second.json["cost"] == pytest.approx(12 * COST)
    session = stored(first["id"])
    check_sound(session)
    assert session.results[0].assessment.verdict == first["verdict"] == "doubtful"
    assert session.results[0].readings == session.results[1].readings
    assert "Dropped openrouter:a" in " ".join(calibtui("show", first["id"]).out.split())
    assert "910 hours" in calibtui("export", first["id"]).out


@pytest.mark.parametrize("flags", [["nobody:x"], ["compatible"], ["compatible:a", "--more=-1"]])
def test_bad_input_changes_nothing(calibtui, flags):
    with FakeServer("compatible", scripted()) as server:
        asked = calibtui("ask", HOURS, "--model", "compatible:a", *at(server), "--json").json
    before = stored(asked["id"])
    assert calibtui("resume", asked["id"], "--drop-model", *flags).code == 2
    assert stored(asked["id"]) == before


def test_mistyped_second_opinion_is_taken_back_and_needs_no_dropping(calibtui):
    with FakeServer("compatible", scripted(), models=["fake"]) as server:
        asked = calibtui("ask", HOURS, *at(server), "--json").json
        ran = calibtui("resume", asked["id"], "--model", "compatible:typo")
    assert (ran.code, "--drop-model" in ran.err, stored(asked["id"]).finished) == (1, False, True)
