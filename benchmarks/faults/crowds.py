"""Several processes on one database."""

import subprocess
from contextlib import ExitStack

from benchmarks.faults.models import ASK, CALLS, Numbered, shown_numbers, stored_numbers
from benchmarks.faults.trial import Scenario, expect, expect_clean
from tests.fakes.server import FakeServer
from tests.process import VERDICTS, ended, wait_for

PROCESSES = 8
# Each waits with its imports done, or start-up would spread them over seconds.
_AT_THE_LINE = (
    "import sys, calibtui.cli.ask, calibtui.cli.resume; print(flush=True); sys.stdin.read()"
)


def eight_on_an_empty_home(trial):
    home, numbered = trial.home(), Numbered(free=0)
    with FakeServer("ollama", numbered) as server, ExitStack() as stack:
        model = ("--model", "ollama:fake", "--base-url", server.base_url)
        crowd = _together(stack, home, PROCESSES, *ASK, *model, "--json")
        wait_for(
            lambda: len(server.requests) >= PROCESSES * CALLS or _any_ended(crowd), "every call"
        )
        numbered.release.set()
        runs = [ended(process) for process in crowd]
    stored = {session.id: session for session in home.sessions()}
    for ran in runs:
        expect_clean(ran, *VERDICTS)
        expect("not being saved" not in ran.err, "every write to succeed", ran.err)
        session = stored[ran.json["id"]]
        expect(session.finished, "a stored verdict", session)
        expect(sorted(shown_numbers(ran.err)) == sorted(stored_numbers(session)), "its own replies")
    numbers = {number for session in stored.values() for number in stored_numbers(session)}
    expect(len(numbers) == len(server.requests) == PROCESSES * CALLS, "every reply once", numbers)
    trial.counts["processes started together"] += PROCESSES
    trial.counts["replies stored by them"] += len(numbers)


def two_resume_one_session(trial):
    home, numbered = trial.home(), Numbered(free=2)
    with FakeServer("compatible", numbered) as server, ExitStack() as stack:
        home.use(server)
        with home.start(*ASK):
            wait_for(lambda: [len(each.replies) for each in home.sessions()] == [2], "two replies")
            wait_for(lambda: len(server.requests) == CALLS, "every call")
        (session,) = home.sessions()
        pair = _together(stack, home, 2, "resume", session.id)
        missing = CALLS - 2
        wait_for(lambda: _any_ended(pair) or len(server.requests) > CALLS + missing, "a refusal")
        numbered.release.set()
        runs = [ended(process) for process in pair]
    refused = [ran for ran in runs if "is running in another calibtui" in ran.err]
    expect(len(refused) == 1, "exactly one to be refused", runs)
    for ran in runs:
        expect_clean(ran, *((1,) if ran in refused else VERDICTS))
    expect(len(server.requests) == CALLS + missing, "the missing replies to be bought once")
    expect(home.sessions()[0].finished, "the other to finish the session")
    trial.counts["second resumes refused"] += 1


def _together(stack, home, count, *arguments):
    crowd = [
        stack.enter_context(home.start(*arguments, prelude=[_AT_THE_LINE], stdin=subprocess.PIPE))
        for _ in range(count)
    ]
    for process in crowd:
        process.stdout.readline()
    for process in crowd:
        process.stdin.close()
        process.stdin = None
    return crowd


def _any_ended(crowd):
    return any(process.poll() is not None for process in crowd)


_BOTH = [eight_on_an_empty_home, two_resume_one_session]
SCENARIOS = [Scenario("crowds", _BOTH * 3, _BOTH)]
