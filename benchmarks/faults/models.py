"""The question that the scenarios ask, and the scripted models that answer it."""

import itertools
import re
import threading

from tests.fakes.server import Turn

QUESTION = "How many goals did Riverside score in 2023?"
ASK = ("ask", QUESTION, "--repeats", "4", "--probe", "How many games did they play in 2023?")
CALLS = 5
_SHOWN = re.compile(r"^\[\d+/\d+\] [^:]+: ([\d,]+) ", re.M)


class Numbered:
    """No two replies are alike, so that one which is lost, swapped or stored twice shows.

    Replies after the first `free` stop in mid-stream until `release` is set. With `dice`,
    they come at uneven times until then.
    """

    def __init__(self, free=None, dice=None):
        self.release = threading.Event()
        self._free, self._dice = free, dice
        self._serials = itertools.count()

    def __call__(self, request):
        if self._dice:
            self.release.wait(self._dice.uniform(0, 0.6))
        serial = next(self._serials)
        is_held = self._free is not None and serial >= self._free
        text = f"Answer: {500 + serial}\nConfidence: 90%"
        return Turn(text, searched=request.search, hold=self.release if is_held else None)


def shown_numbers(stderr):
    return [int(number.replace(",", "")) for number in _SHOWN.findall(stderr)]


def stored_numbers(session):
    return [int(reply.text.split()[1]) for reply in session.replies.values() if not reply.failure]
