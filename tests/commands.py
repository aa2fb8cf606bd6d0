"""Runs the `calibtui` command, in this process or in its own, against scripted models."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import pytest

from calibtui.__main__ import main
from calibtui.engine.run.retrying import RetryPolicy
from calibtui.providers.catalog import PROVIDERS
from tests.fakes.server import Turn

KEY = "sk-test-0123456789abcdef"
TYPICAL = "Answer: 284 hours\nConfidence: 95%"
QUICK = RetryPolicy(first_wait=0.001)
COMMAND = [sys.executable, "-m", "calibtui"]
WAIT = 30
"""Seconds after which a condition that a test waits on has failed."""


@dataclass(frozen=True)
class Ran:
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line, parse_constant=pytest.fail) for line in self.out.splitlines()]

    @property
    def json(self):
        (document,) = self.lines
        return document

    @property
    def model(self):
        return self.json["models"][0]


@pytest.fixture
def calibtui(capsys, monkeypatch):
    """The command in this process, with a key for each provider, and quick retries."""
    monkeypatch.setattr("calibtui.engine.run.runner.RetryPolicy", lambda: QUICK)
    monkeypatch.setenv("COLUMNS", "100")
    for info in PROVIDERS.values():
        if info.needs_key:
            monkeypatch.setenv(info.key_variables[0], KEY)

    def run(*arguments):
        try:
            code = main([str(each) for each in arguments])
        except SystemExit as ending:
            code = ending.code
        return Ran(code, *capsys.readouterr())

    return run


def finished_process(*arguments, **options):
    done = subprocess.run(
        [*COMMAND, *arguments], capture_output=True, encoding="utf-8", timeout=WAIT, **options
    )
    return Ran(done.returncode, done.stdout, done.stderr)


@contextmanager
def running_process(*arguments):
    pipe = subprocess.PIPE
    start = partial(subprocess.Popen, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe)
    with start([*COMMAND, *arguments], encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


def at(server, label="compatible:fake"):
    return ["--model", label, "--base-url", server.base_url]


def is_probe(request):
    return "training alone" in request.prompt


def scripted(*repeats, probe="It was 38."):
    """Gives each of `repeats` in turn, and then the last for ever. Text searches when it may."""
    waiting, turn = list(repeats or [TYPICAL]), threading.Lock()

    def script(request):
        if is_probe(request):
            return probe
        with turn:
            reply = waiting.pop(0) if len(waiting) > 1 else waiting[0]
        return Turn(reply, searched=request.search) if isinstance(reply, str) else reply

    return script
