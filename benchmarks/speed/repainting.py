"""From a key press to its repaint, while 50 replies stream and while they are silent."""

import itertools
import random
import threading
import time

from benchmarks.speed import steps
from benchmarks.speed.figures import compared, in_turn, percentile
from benchmarks.speed.provider import REPLY, serving
from benchmarks.speed.terminal import BACKSPACE, DOWN, UP, Terminal, control
from tests.fakes.server import DIALECTS, Raw

REPLIES = 50
TOKENS_A_SECOND = 50
ROUNDS, KEYS_A_ROUND = 4, 20
_TITLE_ROW = r"\x1b\[({});\d+H[^\x1b]*Repeat 11 "


def measure(installation):
    flowing, dice = threading.Event(), random.Random(0)

    def tokens():
        for word in itertools.cycle(REPLY.split()):
            flowing.wait()
            time.sleep(dice.uniform(0.5, 1.5) / TOKENS_A_SECOND)
            event = {"type": "response.output_text.delta", "delta": f" {word}"}
            yield DIALECTS["openai"].frame(event)

    def script(_):
        return Raw(tokens(), headers={"Content-Type": "text/event-stream"})

    def compare(work, presses):
        def keys(set_flow):
            set_flow()
            terminal.rest(0.4)
            return list(itertools.islice(presses, KEYS_A_ROUND))

        sides = in_turn(ROUNDS, lambda: keys(flowing.set), lambda: keys(flowing.clear))
        busy, idle = (percentile([*itertools.chain(*side)], 0.95) for side in sides)
        work = f"Key to repaint while {REPLIES} replies stream, 95th percentile: {work}"
        return compared(work, busy, idle, "idle", 2)

    def pause():
        # Uneven, so that the keys do not fall into step with the app's timers.
        terminal.rest(dice.uniform(0.04, 0.1))

    with (
        serving(script, installation) as (server, environment),
        Terminal(installation.calibtui(), environment) as terminal,
    ):
        steps.start_run(terminal, repeats=REPLIES)
        row = int(terminal.find(_TITLE_ROW.format(r"\d+"))[1])
        terminal.rest(3)
        if len(server.requests) != REPLIES:
            raise RuntimeError(f"{len(server.requests)} calls are open, and not {REPLIES}.")
        yield compare("scrolling", _scrolling(terminal, row, pause))
        terminal.press(control("p")).until("Search for commands")
        yield compare("typing in the menu", _typing(terminal, pause))


def _scrolling(terminal, row, pause):
    """A key has shown once a panel's title is painted on its new row."""
    for key, new_row in itertools.cycle([(DOWN, row - 1), (UP, row)]):
        pause()
        yield terminal.press(key).until(_TITLE_ROW.format(new_row))


def _typing(terminal, pause):
    for letter in itertools.cycle("αβγδεζηθ"):
        pause()
        yield terminal.press(letter).until(letter)
        terminal.press(BACKSPACE).until("Search for commands")
