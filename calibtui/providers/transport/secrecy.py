"""Removes the API key from what a server says, since servers echo it, whole or masked."""

import re
from collections.abc import Callable

HIDDEN = "[key hidden]"

_MASKED = re.compile(r"(?<![\w-])([\w-]*+)(?:[*•]{2,}+|\.{2,}+|…)([\w-]*+)")
_WORD = re.compile(r"[\w-]+")
# A key shorter than this is a placeholder, such as "1" or "none", which an answer may well hold.
_SHORTEST_SECRET = 8
_TELLING_RUN = 16
_VISIBLE_END = 4
_LONGEST_HELD = 512


class Scrubber:
    def __init__(self, secret: str | None) -> None:
        self._secret = secret or ""

    def reply(self, text: str) -> str:
        """Hides only what is surely the key: `**1234**` may be an answer, however the key ends."""
        if len(self._secret) < _SHORTEST_SECRET:
            return text
        text = text.replace(self._secret, HIDDEN)
        text = _MASKED.sub(self._hide_masked, text)
        return _WORD.sub(lambda word: self._hide_run(word[0], _TELLING_RUN), text)

    def complaint(self, text: str) -> str:
        """Hides whatever might be part of the key."""
        if not self._secret:
            return text
        if len(self._secret) < _SHORTEST_SECRET:
            return re.sub(rf"(?<!\w){re.escape(self._secret)}(?!\w)", HIDDEN, text)
        return _WORD.sub(self._hide_part, self.reply(text))

    def unsafe_from(self, text: str) -> int:
        """Where a key that is still arriving might begin, or the text's length."""
        if len(self._secret) < _SHORTEST_SECRET:
            return len(text)
        opening = self._secret[:3]
        last_word = max(text.rfind(" ") + 1, text.rfind("\n") + 1, len(text) - _LONGEST_HELD)
        starts = range(last_word, len(text))
        return next((at for at in starts if opening.startswith(text[at : at + 3])), len(text))

    def _hide_masked(self, match: re.Match[str]) -> str:
        head, tail = match.groups()
        fits = self._secret.startswith(head) and self._secret.endswith(tail)
        telling = len(head) >= 3 and len(head + tail) >= 6 and not (head + tail).isdigit()
        return HIDDEN if fits and telling else match[0]

    def _hide_part(self, match: re.Match[str]) -> str:
        word = match[0]
        end = word.lstrip("xX")
        if len(end) >= _VISIBLE_END and self._secret.endswith(end):
            return HIDDEN
        if len(word) > _VISIBLE_END and self._secret.startswith(word):
            return HIDDEN
        return self._hide_run(word, _SHORTEST_SECRET)

    def _hide_run(self, word: str, length: int) -> str:
        # The names of hosts and headers come back in lower case.
        lower, secret = word.lower(), self._secret.lower()
        runs = (lower[at : at + length] for at in range(len(lower) - length + 1))
        return HIDDEN if any(run in secret and not run.isdigit() for run in runs) else word


class ScrubbedStream:
    """Passes text on piece by piece, though the key may be split between pieces."""

    def __init__(self, scrubber: Scrubber, on_text: Callable[[str], None]) -> None:
        self._scrubber = scrubber
        self._on_text = on_text
        self._held = ""

    def write(self, piece: str) -> None:
        text = self._held + piece
        cut = self._scrubber.unsafe_from(text)
        self._held = text[cut:]
        self._pass_on(text[:cut])

    def flush(self) -> None:
        text, self._held = self._held, ""
        self._pass_on(text)

    def _pass_on(self, text: str) -> None:
        if text:
            self._on_text(self._scrubber.reply(text))
