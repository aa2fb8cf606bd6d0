"""Ctrl+C, a closed terminal, a request to end and a closed pipe, for the commands and the app."""

import json
import os
from contextlib import contextmanager, suppress
from functools import partial

import psutil

from benchmarks.faults.models import ASK, CALLS, QUESTION, Numbered, stored_numbers
from benchmarks.faults.trial import Scenario, expect, expect_clean
from tests.fakes.server import FakeServer
from tests.process import VERDICTS, wait_for
from tests.providers.local.tiny_llama import random_weights, write_checkpoint
from tests.terminal import CTRL_C, in_terminal

INTERRUPTED, PIPE_CLOSED = 130, 141
ENDINGS = {
    "Ctrl+C": lambda terminal: terminal.type(CTRL_C),
    "SIGTERM": lambda terminal: terminal.process.terminate(),
    "closed terminal": lambda terminal: terminal.close(),
    "closed terminal, with no signal": lambda terminal: terminal.close(),
}


def idle_app(ending, trial):
    home = trial.home()
    with FakeServer("compatible", Numbered()) as server:
        home.use(server)
        with _opened(home, ending) as terminal:
            terminal.see("Tolerance")
            terminal.paste(QUESTION, to_see=QUESTION)
            _end(trial, terminal, ending)
    _expect_draft(home)


def mid_run(arguments, ending, trial):
    home, numbered = trial.home(), Numbered(free=2)
    with FakeServer("compatible", numbered) as server:
        home.use(server)
        with _opened(home, ending, *arguments) as terminal:
            if arguments:
                terminal.see(f"[2/{CALLS}]")
            else:
                terminal.vet(QUESTION)
                terminal.see(f"2 of {CALLS} calls")
            _end(trial, terminal, ending)
        (session,) = home.sessions()
        expect(sorted(stored_numbers(session)) == [500, 501], "both replies to be kept", session)
        if arguments and "closed" not in ending:
            expect(f"resume {session.id}".encode() in terminal.output, "a way to go on")
        numbered.release.set()
        expect_clean(home.run("resume", session.id), *VERDICTS)


def embedded_mid_run(arguments, ending, trial):
    home = trial.home()
    model = write_checkpoint(trial.folder / "model", random_weights())
    home.write_settings(f'model = "local:{model}"\nrepeats = 100\n')
    with _opened(home, ending, *arguments) as terminal:
        if not arguments:
            terminal.vet(QUESTION)
        terminal.until(home.sessions, "the run to begin")
        (worker,) = psutil.Process(terminal.process.pid).children()
        # Held still, it stands for a large model that is deep in native code.
        worker.suspend()
        try:
            if ending == "kill -9":
                terminal.process.kill()
                terminal.exit_code()
                trial.counts[ending] += 1
            else:
                _end(trial, terminal, ending)
            with suppress(psutil.NoSuchProcess):
                worker.resume()
            wait_for(lambda: _has_ended(worker), "the model's process to end")
        finally:
            with suppress(psutil.NoSuchProcess):
                worker.kill()
    trial.counts["with the embedded model, and no process left"] += 1


def waiting_for_input(arguments, trial):
    """Ctrl+C at a prompt, which for a key has turned the echo off."""
    with in_terminal(trial.home(), *arguments) as terminal:
        terminal.see("will not show")
        _end(trial, terminal, "Ctrl+C")


def closed_pipes(trial):
    home, rows = trial.home(), trial.folder / "rows.jsonl"
    row = {"question": QUESTION, "reply": "284", "answers": [284, 284, 285], "truth": 284}
    rows.write_text(f"{json.dumps(row)}\n" * 30)
    with FakeServer("compatible", Numbered()) as server:
        home.use(server)
        _into_closed_pipe(trial, home, ASK, "stdout")
        (session,) = home.sessions()
        expect(session.finished, "the verdict to be stored", session)
        for arguments in [
            ("show", session.id),
            ("export", session.id),
            ("history",),
            ("history", "--json"),
            ("score", rows),
            ("read", rows),
            ("study", rows),
            ("doctor", "--offline"),
        ]:
            _into_closed_pipe(trial, home, arguments, "stdout")


def closed_progress(trial):
    """As in `calibtui ask ... 2>&1 | head -0`."""
    home = trial.home()
    with FakeServer("compatible", Numbered()) as server:
        home.use(server)
        _into_closed_pipe(trial, home, ASK, "stdout", "stderr")


def _into_closed_pipe(trial, home, arguments, *streams):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        ran = home.run(*arguments, **dict.fromkeys(streams, pipe))
    expect(ran.code == PIPE_CLOSED, f"{arguments[0]} to exit 141, not {ran.code}", ran.err)
    expect(not ran.crashed and "pipe" not in ran.err.lower(), "a quiet end", ran.err)
    trial.counts["closed pipe"] += 1


@contextmanager
def _opened(home, ending, *arguments):
    with in_terminal(home, *arguments, signals="no signal" not in ending) as terminal:
        yield terminal


def _end(trial, terminal, ending):
    ENDINGS[ending](terminal)
    code = terminal.exit_code()
    expect(b"Traceback" not in terminal.output, "no traceback", terminal.text)
    expect(code == INTERRUPTED, f"exit code 130 after {ending}, not {code}", terminal.text)
    if "closed" not in ending:
        expect(not terminal.left_changed(), "the terminal restored", terminal.left_changed())
    trial.counts[ending] += 1


def _expect_draft(home):
    draft = json.loads((home.path / "draft.json").read_text())
    expect(draft["question"] == QUESTION, "the draft to be kept", draft)


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


_APP, _BARE = (), ("ask", QUESTION)
_SIGNALLED = [ending for ending in ENDINGS if "no signal" not in ending]
SCENARIOS = [
    Scenario(
        "endings",
        [
            *(partial(idle_app, ending) for ending in ENDINGS),
            *(partial(mid_run, _APP, ending) for ending in ENDINGS),
            *(partial(mid_run, ASK, ending) for ending in _SIGNALLED),
            *(
                partial(embedded_mid_run, arguments, ending)
                for arguments in (_APP, _BARE)
                for ending in ("Ctrl+C", "closed terminal", "kill -9")
            ),
            partial(waiting_for_input, ("key", "set", "openai")),
            closed_pipes,
            closed_progress,
        ],
        [
            partial(idle_app, "closed terminal, with no signal"),
            partial(mid_run, _APP, "Ctrl+C"),
            partial(mid_run, ASK, "closed terminal"),
            partial(embedded_mid_run, _BARE, "Ctrl+C"),
            closed_progress,
        ],
    )
]
