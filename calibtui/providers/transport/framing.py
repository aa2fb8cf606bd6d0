"""Cuts a response body into JSON messages.

The body decides its own framing (server-sent events, JSON lines, or one whole document), because
servers mislabel it. Lines are cut as bytes, so a character split between packets, or a U+2028
inside a string, does no harm.
"""

from collections.abc import Callable, Iterator

from calibtui.providers.transport.document import Document

MESSAGE_BYTES = 8 * 2**20
"""One event of a stream, or a whole document. Parsed, it can take twenty times the room."""
DONE = Document("[DONE]")
KEEP_ALIVES = frozenset({"ping", "keepalive", "keep-alive", "keep_alive", "heartbeat"})
_LINE_OVERHEAD = 16


class OversizeError(Exception):
    """One message is too large to hold."""


class GarbledError(Exception):
    """Part of the body is not JSON. To skip it could drop part of the answer."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class Framer:
    def __init__(self) -> None:
        self._unended: list[bytes] = []
        self._after_return = False
        self._held: list[str] = []
        self._event = ""
        self._unended_size = self._held_size = 0
        self._read: Callable[[str], Iterator[Document]] = self._first_line

    def feed(self, chunk: bytes) -> Iterator[Document]:
        if self._after_return:
            chunk = chunk.removeprefix(b"\n")
        self._after_return = chunk.endswith(b"\r")
        for piece in chunk.splitlines(keepends=True):
            self._unended.append(piece)
            self._unended_size += len(piece)
            if self._unended_size + self._held_size > MESSAGE_BYTES:
                raise OversizeError
            if piece.endswith((b"\n", b"\r")):
                yield from self._read(self._take_line())

    def close(self) -> Iterator[Document]:
        """What remains once the body has ended."""
        yield from self._read(self._take_line())
        yield from self._release()

    def _take_line(self) -> str:
        line = b"".join(self._unended).decode(errors="replace")
        self._unended.clear()
        self._unended_size = 0
        return line.rstrip("\r\n")

    def _first_line(self, line: str) -> Iterator[Document]:
        line = line.lstrip("\ufeff \t")
        if not line or line.startswith(":"):
            return
        is_event = line.startswith(("data:", "event:", "id:", "retry:", "error:"))
        self._read = self._event_line if is_event else self._json_line
        yield from self._read(line)

    def _json_line(self, line: str) -> Iterator[Document]:
        if line.strip():
            yield from self._hold(line)

    def _event_line(self, line: str) -> Iterator[Document]:
        field, _, value = line.partition(":")
        value = value.strip()
        if not line:
            yield from self._release()
            self._event = ""
        elif field == "event":
            self._event = value
        elif field == "data" and value == DONE.text:
            yield from self._release()
            yield DONE
        elif field == "data" and value and self._event not in KEEP_ALIVES:
            yield from self._hold(value)
        elif field == "error":
            yield Document({"error": (Document.parse(value) or Document(value)).value})
        elif line.startswith("{"):
            # A server that fails in mid-stream may write its error without the framing.
            yield from self._hold(line)

    def _hold(self, line: str) -> Iterator[Document]:
        """Pass on a line that is a message in itself; keep one that only begins a message."""
        message = None if self._held else Document.parse(line)
        if message is None:
            self._held.append(line)
            self._held_size += len(line) + _LINE_OVERHEAD
        else:
            yield from self._messages(message, line)

    def _release(self) -> Iterator[Document]:
        if self._held:
            text = "\n".join(self._held)
            self._held.clear()
            self._held_size = 0
            yield from self._messages(Document.parse(text), text)

    def _messages(self, parsed: Document | None, text: str) -> Iterator[Document]:
        if self._event == "error" and (parsed is None or not parsed.is_object):
            parsed = Document({"error": text})
        if parsed is None:
            raise GarbledError(text)
        for message in parsed if parsed.is_list else [parsed]:
            if not message.is_object:
                raise GarbledError(text)
            if self._event:
                message.value.setdefault("type", self._event)
            yield message
