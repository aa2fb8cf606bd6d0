"""A program on a real pseudo-terminal: keys go in, and what it paints is searched."""

import codecs
import os
import re
import select
import signal
import subprocess
import termios
import time

ROWS, COLUMNS = 36, 120
ENTER, TAB, BACKSPACE, ESCAPE = "\r", "\t", "\x7f", "\x1b[27u"
UP, DOWN = "\x1b[A", "\x1b[B"
FIRST_FRAME = "Type it here"
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PATIENCE = 60


def control(letter):
    return chr(ord(letter) & 0x1F)


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


class Terminal:
    def __init__(self, command, environment):
        self._screen, device = os.openpty()
        termios.tcsetwinsize(device, (ROWS, COLUMNS))
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._painted = ""
        self._since = time.perf_counter()
        self._process = subprocess.Popen(
            command,
            env=environment,
            cwd=environment["CALIBTUI_HOME"],
            stdin=device,
            stdout=device,
            stderr=device,
            start_new_session=True,
        )
        os.close(device)

    def __enter__(self):
        return self

    def __exit__(self, error, *_):
        try:
            if error is None:
                self.press(control("q"))
                while self._read(_PATIENCE):
                    pass
                self._process.wait(_PATIENCE)
        finally:
            if self._process.poll() is None:
                os.killpg(self._process.pid, signal.SIGKILL)
                self._process.wait()
            os.close(self._screen)

    def press(self, keys):
        """Forgets what was painted before, and starts the clock."""
        while self._read(0):
            pass
        self._painted, self._since = "", time.perf_counter()
        os.write(self._screen, keys.encode())
        return self

    def until(self, pattern):
        """The seconds from the last key, or else from the start, until this was painted."""
        self.find(pattern)
        return self._read_at - self._since

    def find(self, pattern):
        while not (match := re.search(pattern, self._painted)):
            if time.perf_counter() > self._since + _PATIENCE or not self._read(_PATIENCE):
                raise RuntimeError(f"Never saw {pattern!r} in {self._painted[-3000:]!r}")
        return match

    def rest(self, seconds):
        """Goes on reading, as a terminal would."""
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self._read(left)

    def _read(self, timeout):
        if not select.select([self._screen], [], [], timeout)[0]:
            return False
        try:
            chunk = os.read(self._screen, 1 << 16)
        except OSError:
            return False
        self._read_at = time.perf_counter()
        # A colour code may be cut in two by the end of a read.
        cut = max(0, self._painted.rfind("\x1b"))
        fresh = self._painted[cut:] + self._decoder.decode(chunk)
        self._painted = self._painted[:cut] + _COLOUR.sub("", fresh)
        return bool(chunk)
