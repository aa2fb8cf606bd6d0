"""A file or standard input as numbered lines, whatever its encoding and line ends."""

import codecs
import io
import os
import re
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from calibtui.errors import InputError
from calibtui.loading import limits
from calibtui.plaintext import one_line

Line = tuple[int, str]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"\x1f\x8b": "compressed",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"SQLite format": "a database",
}
_UNDECODED = re.compile("[\ud800-\udfff]")
_DECODED = re.compile("[^\x00-\x7f\ud800-\udfff]")
_SAVE_AS_TEXT = "Save it as UTF-8 text, such as CSV or JSON Lines."


class Source:
    """Lines, each ending in a bare newline, that can be looked at before they are taken."""

    def __init__(self, name: str, stream: BinaryIO, line_characters: int | None = None) -> None:
        """With `line_characters`, a longer line comes in pieces of that size."""
        self.name = name
        self._line_characters = line_characters or limits.LINE_CHARACTERS + 1
        self._ahead: deque[Line] = deque()
        self._lines = self._decoded(stream)

    def __iter__(self) -> "Source":
        return self

    def __next__(self) -> Line:
        return self._ahead.popleft() if self._ahead else next(self._lines)

    def put_back(self, lines: list[Line]) -> None:
        self._ahead.extendleft(reversed(lines))

    def peek(self, count: int) -> list[Line]:
        """Up to `count` lines that are not blank; fewer where they are very long."""
        taken: list[Line] = []
        filled: list[Line] = []
        size = 0
        for line in self:
            taken.append(line)
            size += len(line[1])
            if line[1].strip():
                filled.append(line)
            elif not filled:
                taken.clear()
            if filled and (len(filled) == count or size > 200_000):
                break
        self.put_back(taken)
        return filled

    def rest(self) -> str:
        # As bytes, since one emoji would make every character of a string take four.
        text, size = bytearray(), 0
        for _, line in self:
            size += len(line)
            if size > limits.WHOLE_CHARACTERS:
                raise InputError(
                    f"{self.name} has over {limits.WHOLE_CHARACTERS:,} characters, the limit for "
                    "a file that is read whole. Split it, or save rows as JSON Lines."
                )
            text += line.encode()
        return text.decode()

    def where(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def error(self, line: int, message: str) -> InputError:
        return InputError(f"{self.where(line)}: {message}")

    def _decoded(self, stream: BinaryIO) -> Iterator[Line]:
        number = 0
        try:
            raw = _Bounded(self.name, stream)
            encoding = _encoding(self.name, raw.head)
            # Bad bytes are kept as surrogates, so that the message can name their line.
            errors = "surrogatepass" if encoding and encoding != "utf-8" else "surrogateescape"
            text = io.TextIOWrapper(io.BufferedReader(raw), encoding or "utf-8", errors)
            while line := text.readline(self._line_characters):
                number += 1
                self._check(number, line)
                if not line.isascii():
                    encoding = encoding or _eight_bit_encoding(line)
                    line = self._recoded(number, line, encoding)
                # Files that were joined keep their marks, and DOS tools end a file with Ctrl+Z.
                yield number, line.lstrip("\ufeff").removesuffix("\x1a")
        except UnicodeDecodeError:
            message = f"The file is cut short or damaged from here on. {_SAVE_AS_TEXT}"
            raise self.error(number + 1, message) from None
        except OSError as error:
            raise _unreadable(self.name, error) from None

    def _check(self, number: int, line: str) -> None:
        if "\0" in line:
            raise self.error(number, f"This is binary data, not text. {_SAVE_AS_TEXT}")
        if len(line) > limits.LINE_CHARACTERS:
            raise self.error(
                number,
                f"The line has over {limits.LINE_CHARACTERS:,} characters, the limit. "
                "Put each row on a line of its own.",
            )

    def _recoded(self, number: int, line: str, encoding: str) -> str:
        if encoding != "cp1252":
            if not _UNDECODED.search(line):
                return line
        elif _UNDECODED.search(line):
            try:
                return line.encode("utf-8", "surrogateescape").decode("cp1252")
            except UnicodeDecodeError:
                pass
        raise self.error(
            number, f"The text is damaged, or in a mixed or unknown encoding. {_SAVE_AS_TEXT}"
        )


class _Bounded(io.RawIOBase):
    """Counts the bytes, since a pipe does not tell its size, and keeps the first ones to hand."""

    def __init__(self, name: str, stream: BinaryIO) -> None:
        self._name = name
        # read1 returns what a pipe holds now, so rows are answered as they arrive.
        self._read = getattr(stream, "read1", stream.read)
        self._size = 0
        self.head = b""
        while len(self.head) < 16 and (more := self._read(4096)):
            self.head += more

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.head[: len(buffer)] or self._read(len(buffer))
        self.head = self.head[len(data) :]
        self._size += len(data)
        _check_size(self._name, self._size)
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def open_source(path: str, line_characters: int | None = None) -> Iterator[Source]:
    if path == "-":
        if sys.stdin is None:
            raise InputError("Standard input is closed. Pipe the rows in, or name a file.")
        stream = getattr(sys.stdin, "buffer", None) or io.BytesIO(sys.stdin.read().encode())
        yield Source("standard input", stream, line_characters)
        return
    name = one_line(path)
    with ExitStack() as stack:
        try:
            file = stack.enter_context(Path(os.path.expanduser(path)).open("rb"))  # noqa: PTH111
            _check_size(name, os.fstat(file.fileno()).st_size)
        except (OSError, ValueError) as error:
            raise _unreadable(name, error) from None
        yield Source(name, file, line_characters)


def _encoding(name: str, head: bytes) -> str | None:
    """None where only a later byte can tell UTF-8 from Windows-1252."""
    for start, what in _NOT_TEXT.items():
        if head.startswith(start):
            raise InputError(f"{name} is {what}, not plain text. {_SAVE_AS_TEXT}")
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) / 16:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _eight_bit_encoding(line: str) -> str:
    return "utf-8" if _DECODED.search(line) else "cp1252"


def _check_size(name: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(f"{name} has over {limits.FILE_BYTES:,} bytes, the limit. Split it.")


def _unreadable(name: str, error: Exception) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError(f"There is no file {name}. Check the path, or give - for standard input.")
    if isinstance(error, IsADirectoryError):
        return InputError(f"{name} is a folder. Name a file in it.")
    cause = getattr(error, "strerror", None) or error
    return InputError(f"Cannot read {name}: {cause}. Check the path and its permissions.")
