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


def loaded_at_first_call(*options):
    with FakeServer("compatible", scripted()) as server:
        ask = ["ask", "How long is the Nile?", "--model=compatible:fake", *options]
        command = [sys.executable, "-c", LOADED_AT_FIRST_CALL, *ask, "--base-url", server.base_url]
        return set(subprocess.check_output(command, text=True, timeout=WAIT).split())


def test_first_call_waits_for_nothing_that_only_the_verdict_needs():
    loaded = loaded_at_first_call()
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


def test_a_worded_number_as_claim_is_read_without_the_matcher_of_words():
    loaded = loaded_at_first_call("--claim=about 6.65 thousand km")
    assert "calibtui.reading.reader" in loaded
    assert "calibtui.reading.sameness.matching" not in loaded
