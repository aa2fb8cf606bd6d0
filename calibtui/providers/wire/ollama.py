"""Ollama's own chat API, which keeps the model's default temperature."""

import ipaddress
import re
from contextlib import suppress
from typing import Any

from calibtui.providers.interface import Request
from calibtui.providers.transport.document import Document
from calibtui.providers.wire.chat import ChatReader
from calibtui.providers.wire.protocol import Call, Draft, Reader, Wire, user_turn

_PORT = 11434


class OllamaReader(ChatReader):
    """Each line is a Chat Completions chunk under other names."""

    _is_native = False

    def done(self) -> None:
        self.whole |= not self._is_native
        self.ended = True

    def read(self, message: Document) -> None:
        self._is_native = not message["choices"].is_list
        if not self._is_native:
            super().read(message)
            return
        choice = {"delta": message["message"].value or {}}
        chunk = message.value | {"choices": [choice]}
        if message["done"].value is True:
            choice["finish_reason"] = message["done_reason"].text
            chunk["usage"] = {
                "prompt_tokens": message["prompt_eval_count"].count,
                "completion_tokens": message["eval_count"].count,
            }
            self.end()
        super().read(Document(chunk))


class OllamaWire(Wire):
    more_room = "Raise OLLAMA_CONTEXT_LENGTH on the server, or --max-tokens if you set it"

    def call(self, request: Request) -> Call:
        body = {"model": self.model.name, "messages": user_turn(request), "stream": True}
        # Otherwise Ollama makes room in a full context by dropping the question's start, unsaid.
        call = Call("/api/chat", body).changed(truncate=False, shift=False)
        options = self.sampling("num_predict")
        return call.changed(options=options) if options else call

    def reader(self, call: Call, draft: Draft) -> Reader:
        return OllamaReader(call, draft)

    def cache_bypass(self) -> dict[str, Any]:
        """LiteLLM does not serve this API."""
        return {}

    def models_route(self, previous_page: Document | None) -> str | None:
        return "/api/tags" if previous_page is None else None


def ollama_url(address: str) -> str:
    """As OLLAMA_HOST is read: without a scheme, the port defaults to Ollama's own."""
    given = address.strip()
    if "://" in given:
        return given
    host, slash, path = given.partition("/")
    with suppress(ValueError):
        host = f"[{ipaddress.IPv6Address(host)}]"
    if not re.search(r":\d+$", host):
        host = f"{host.removesuffix(':')}:{_PORT}"
    return f"http://{'127.0.0.1' if host.startswith(':') else ''}{host}{slash}{path}"
