import subprocess
import sys

PROGRAM = """
import atexit, sys, threading, time
from calibtui.exiting import quickly_after

class Loaded:
    def __del__(self, say=print):
        say("freed")

loaded = Loaded()

def work():
    atexit.register(print, "handler")
    threading.Thread(target=lambda: (time.sleep(0.1), print("thread"))).start()
    {ending}

sys.exit(quickly_after(work))
"""


def run(ending):
    program = PROGRAM.format(ending=ending)
    return subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=False
    )


def test_threads_handlers_output_and_code_outlast_the_work_but_nothing_is_freed():
    done = run("return 5")
    assert (done.returncode, done.stdout.split()) == (5, ["thread", "handler"])


def test_work_that_raises_ends_as_python_does():
    done = run("sys.exit(2)")
    assert (done.returncode, done.stdout.split()) == (2, ["thread", "handler", "freed"])
