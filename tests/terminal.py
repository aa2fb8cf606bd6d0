"""The real process on a real pseudo-terminal, whose screen can be read."""

import os
import re
import select
import termios
import time
from contextlib import contextmanager, suppress

import pyte

from tests.process import HANG, wait_for

COLUMNS, ROWS = 100, 36
CTRL_C, CTRL_N, CTRL_Q, ENTER = "\x03", "\x0e", "\x11", "\r"
# A job that a script starts in the background inherits these as ignored.
AS_FROM_A_SHELL = (
    "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    "signal.signal(signal.SIGHUP, signal.SIG_DFL)"
)
_TAKE_THE_TERMINAL = "import fcntl, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0)"
_MODE = re.compile(rb"\x1b\[\?(\d+)([hl])")
_ON_AT_FIRST = (b"7", b"25")  # Line wrap, and the cursor.
_KEYBOARD = re.compile(rb"\x1b\[([<>])\d*u")


class Terminal:
    def __init__(self):
        self._near, self.far = os.openpty()
        termios.tcsetwinsize(self.far, (ROWS, COLUMNS))
        os.set_blocking(self._near, False)
        self._attributes = termios.tcgetattr(self.far)
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)
        self.output = b""
        self.process = None

    @property
    def text(self):
        """The screen, with box lines and runs of space as single spaces."""
        self._read()
        return " ".join(" ".join(self._screen.display).replace("│", " ").split())

    @property
    def cursor_line(self):
        self._read()
        return self._screen.display[self._screen.cursor.y]

    def see(self, words):
        deadline = time.monotonic() + HANG
        while words not in self.text:
            has_ended = self.process.poll() is not None and words not in self.text
            if has_ended or time.monotonic() > deadline:
                raise TimeoutError(f"Never saw {words!r} in: {self.text}")
            select.select([self._near], [], [], 1)

    def type(self, keys, to_see=None):
        waiting = keys.encode()
        while waiting:
            self._read()
            select.select([self._near], [self._near], [], 1)
            with suppress(BlockingIOError):
                waiting = waiting[os.write(self._near, waiting) :]
        if to_see:
            self.see(to_see)

    def paste(self, text, to_see=None):
        self.type(f"\x1b[200~{text}\x1b[201~", to_see)

    def vet(self, question):
        """From the empty form to the start of the run."""
        self.see("Tolerance")
        self.paste(question, to_see=question)
        self.type(CTRL_N, to_see="New probe")
        self.type(CTRL_N, to_see="Nothing has been sent")
        self.type(ENTER)

    def until(self, condition, what):
        """Keeps reading, since a process stops when its terminal is full."""
        return wait_for(lambda: self._read() or condition(), what)

    def exit_code(self):
        self.until(lambda: self.process.poll() is not None, "the process to end")
        self._read()
        return self.process.returncode

    def left_changed(self):
        """Whatever is not as the process found it."""
        modes = dict(_MODE.findall(self.output))
        changed = [mode for mode, last in modes.items() if (last == b"h") != (mode in _ON_AT_FIRST)]
        if _KEYBOARD.findall(self.output)[-1:] == [b">"]:
            changed.append("the keyboard protocol")
        if termios.tcgetattr(self.far) != self._attributes:
            changed.append("the line settings")
        return changed

    def close(self):
        """As when its window is closed."""
        if self._near is not None:
            os.close(self._near)
            os.close(self.far)
        self._near = None

    def _read(self):
        with suppress(BlockingIOError):
            while self._near is not None and (data := os.read(self._near, 65536)):
                self.output += data
                self._stream.feed(_KEYBOARD.sub(b"", data))


@contextmanager
def in_terminal(home, *arguments, signals=True):
    """Without `signals` the terminal sends none, as to a program that `setsid` started."""
    terminal = Terminal()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal.far)
    prelude = [AS_FROM_A_SHELL, *[_TAKE_THE_TERMINAL] * signals]
    try:
        with home.start(*arguments, prelude=prelude, **streams) as terminal.process:
            yield terminal
    finally:
        terminal.close()
