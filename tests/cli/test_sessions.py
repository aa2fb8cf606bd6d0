"""`show`, `resume`, `history` and `delete`, and the question before anything is erased."""

import io
import sys
from dataclasses import replace
from datetime import date, datetime

import pytest

from calibtui.session.reply import Reply
from calibtui.store.sessions import SessionStore
from tests import commands
from tests.commands import TYPICAL, at, scripted
from tests.fakes.server import FakeServer, Turn
from tests.replied import HOURS, PROBE, REFUSAL, concluded, planned

calibtui = commands.calibtui
FIVE = ["284"] * 5


def saved(*sessions):
    with SessionStore() as store:
        store.save(*sessions)
    return sessions[0].id


@pytest.mark.parametrize(
    ("code", "word", "fields"),
    [
        (0, "supported", {"basis": "worked", "probes": {PROBE: "38"}}),
        (3, "doubtful", {"claim": "910"}),
        (4, "no prediction", {"probes": {PROBE: REFUSAL}}),
        (5, "unproven", {}),
    ],
)
def test_show_opens_with_the_verdict_and_exits_with_its_code(calibtui, code, word, fields):
    ran = calibtui("show", saved(concluded(FIVE, **fields)).upper())
    assert (ran.code, word in ran.out.splitlines()[0].lower()) == (code, True)
    assert ("withheld" in ran.out) == (code == 4)


def test_show_gives_the_verdict_as_given_and_does_not_read_again(calibtui):
    session = concluded(FIVE)
    changed = {at: replace(reply, text="910") for at, reply in session.replies.items()}
    assert (
        calibtui("show", saved(replace(session, replies=changed)), "--json").model["answer"] == 284
    )


def test_unfinished_session_never_exits_0(calibtui):
    session_id = saved(planned())
    ran = calibtui("show", session_id, "--json")
    assert (ran.code, ran.json["verdict"], ran.json["calls_missing"]) == (1, None, 5)
    assert f"calibtui resume {session_id}" in ran.err
    assert "0 of 5 replies" in calibtui("show", session_id).out


def test_resume_buys_only_the_failed_replies_and_then_nothing(calibtui):
    with FakeServer("compatible", scripted(*[Turn(fault="bad_request")] * 3, TYPICAL)) as server:
        first = calibtui("ask", HOURS, *at(server), "--json")
        second, third = (calibtui("resume", first.json["id"], "--json") for _ in range(2))
    assert (first.code, second.code, len(server.requests)) == (4, 5, 8)
    assert second.json == third.json == calibtui("show", first.json["id"], "--json").json


def test_resume_adds_repeats_a_probe_and_a_model(calibtui):
    with FakeServer("compatible", scripted()) as server:
        session_id = calibtui("ask", HOURS, *at(server), "--json").json["id"]
        more = ["--more", "2", "--probe", PROBE, "--model", "compatible:other", "--json"]
        ran = calibtui("resume", session_id, *more)
    sizes = [(len(model["answers"]), len(model["probes"])) for model in ran.json["models"]]
    assert (sizes, len(server.requests)) == ([(7, 1), (7, 1)], 16)


def test_mistyped_second_model_leaves_the_session_as_it_was(calibtui):
    with FakeServer("compatible", scripted(), models=["fake"]) as server:
        before = calibtui("ask", HOURS, *at(server), "--json").json
        ran = calibtui("resume", before["id"], "--model", "compatible:fkae")
    assert (ran.code, "keeps its verdict" in ran.err) == (1, True)
    assert calibtui("show", before["id"], "--json").json == before


def test_resume_follows_a_server_that_moved(calibtui):
    with FakeServer("compatible", scripted(Turn(fault="bad_request"))) as old:
        assert calibtui("ask", HOURS, *at(old)).code == 1
    (entry,) = calibtui("history", "--json").json
    with FakeServer("compatible", scripted()) as new:
        assert calibtui("resume", entry["id"], "--base-url", new.base_url).code == 5


def test_history_lists_newest_first_and_filters(calibtui):
    old = replace(concluded(FIVE), created_at=datetime(2024, 3, 9, 23, 59).astimezone())
    new = planned("How long is the Rhine?", models=("xai:grok",))
    saved(old, new)

    def listed(*flags):
        return [
            (row["id"], row["question"], row["verdict"])
            for row in calibtui("history", *flags, "--json").json
        ]

    newest, oldest = listed()
    assert (newest, oldest) == ((new.id, new.plan.question, None), (old.id, HOURS, "unproven"))
    for flags in (
        ["rhin"],
        ["--verdict", "unfinished"],
        ["--model", "GROK"],
        ["--limit", 1],
        ["--since", "2024-03-10"],
    ):
        assert listed(*flags) == [newest]
    assert listed("--until", "2024-03-09") == [oldest]
    assert old.id in calibtui("history").out


def test_long_history_is_cut_for_people_but_not_for_scripts(calibtui):
    saved(*(planned("Why?") for _ in range(31)))
    ran = calibtui("history")
    assert (ran.out.count("Why?"), "newest 30" in ran.err) == (30, True)
    assert len(calibtui("history", "--json").json) == 31


def test_empty_history_says_what_to_do_and_makes_no_file(calibtui, home):
    assert calibtui("history", "--json").json == []
    assert "calibtui ask" in calibtui("history").err
    assert not home.exists()


def test_delete_removes_the_session_unless_it_is_running(calibtui):
    session_id = saved(concluded(FIVE))
    with SessionStore() as store, store.lock(session_id):
        assert calibtui("delete", session_id).code == 1
    assert calibtui("delete", session_id).code == 0
    assert calibtui("history", "playing", "--json").json == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["show", "nosuch"],
        ["resume", "../nosuch"],
        ["delete", "nosuch"],
        ["history", "--since", "yesterday"],
        ["history", "--until", "9999-12-31"],
        ["history", "--limit", "0"],
        ["ask"],
        ["ask", "Q?", "--kind", "number"],
        ["ask", "Q?", "--rep", "3"],
        ["unheard-of"],
    ],
)
def test_bad_usage_exits_2_with_nothing_on_stdout(calibtui, arguments):
    ran = calibtui(*arguments)
    assert (ran.code, ran.out, "calibtui" in ran.err) == (2, "", True)


@pytest.mark.parametrize("command", ["delete", "prune"])
@pytest.mark.parametrize(
    ("typed", "flags", "code"),
    [("y\n", [], 0), ("\n", [], 130), ("no\n", [], 130), ("", [], 130), ("", ["--yes"], 0)],
)
def test_nothing_is_erased_before_the_user_says_yes(
    calibtui, monkeypatch, command, typed, flags, code
):
    session = concluded([Reply("284", keep_until=date(2020, 1, 1))] * 3)
    with SessionStore() as store:
        store.save(session)
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        for stream in (sys.stdin, sys.stderr):
            monkeypatch.setattr(stream, "isatty", lambda: True)
        ran = calibtui(command, *[session.id] * (command == "delete"), *flags)
        assert (ran.code, "[y/N]" in ran.err) == (code, not flags)
        assert (store.has(session.id) and store.load(session.id) == session) == bool(code)
