import subprocess
import sys

from tests.commands import WAIT, scripted
from tests.fakes.server import FakeServer

LOADED_AT_FIRST_CALL = """
import os, sys
from calibtui.__main__ import main

def watch(event, _):
    if event == "socket.connect":
        print(*sys.modules, flush=True)
        os._exit(0)

sys.addaudithook(watch)
main()
"""


def test_first_call_waits_for_nothing_that_only_the_verdict_needs():
    with FakeServer("compatible", scripted()) as server:
        ask = ["ask", "How long is the Nile?", "--model=compatible:fake"]
        command = [sys.executable, "-c", LOADED_AT_FIRST_CALL, *ask, "--base-url", server.base_url]
        loaded = set(subprocess.check_output(command, text=True, timeout=WAIT).split())
    assert "calibtui.engine.runner" in loaded
    assert not loaded & {
        "calibtui.method.assessment",
        "calibtui.method.calibration",
        "calibtui.reading.english.terms",
        "calibtui.reading.reader",
        "calibtui.store.history",
        "click",
        "numpy",
        "textual",
    }
