"""The keys that take the app from one step to the next."""

from benchmarks.speed.provider import QUESTION
from benchmarks.speed.terminal import ENTER, FIRST_FRAME, TAB, control, pasted

_SETTLING_SECONDS = 0.3


def start_run(terminal, *, repeats, probe=None):
    terminal.until(FIRST_FRAME)
    step(terminal, pasted(QUESTION), "NFL season")
    for _ in range(5):
        step(terminal, TAB, r"\S")
    step(terminal, str(repeats), str(repeats))
    step(terminal, control("n"), "New probe")
    if probe:
        step(terminal, pasted(probe), "Super Bowl")
    step(terminal, control("n"), "Nothing has been sent")
    terminal.press(ENTER).until("● Run")


def step(terminal, keys, sign):
    """The seconds until the keys showed. The app is at rest before the next."""
    seconds = terminal.press(keys).until(sign)
    terminal.rest(_SETTLING_SECONDS)
    return seconds
