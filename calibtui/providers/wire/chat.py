"""Chat Completions, as most servers speak it."""

from typing import ClassVar

from calibtui.providers.interface import Request
from calibtui.providers.transport.document import Document
from calibtui.providers.transport.rejection import RejectionError, raise_if_error
from calibtui.providers.wire.protocol import (
    CALLED_A_TOOL,
    Call,
    Draft,
    Reader,
    Wire,
    sources_in,
    user_turn,
)
from calibtui.session.reply import Usage

ROUTE = "/chat/completions"

_TRUNCATED = {"length", "max_tokens", "model_length"}
_BLOCKED = {"content_filter", "safety", "refusal", "recitation", "sensitive"}
_BROKEN = {"error", "abort", "cancelled", "insufficient_system_resource", "network_error"}


class ChatReader(Reader):
    def __init__(self, call: Call, draft: Draft) -> None:
        super().__init__(call, draft)
        self._usage = Document()
        self._finish = ""
        self._has_choice = False
        self._refusal = ""

    def check(self, message: Document) -> None:
        # OpenRouter follows a reply that hit the token limit with an error that says so.
        if not (self._finish in _TRUNCATED and message["error"]["code"].count == 400):
            raise_if_error(message)
        raise_if_error(message["choices"].first)

    def done(self) -> None:
        # Simple servers give no finish reason, so here the marker must be believed.
        self.whole |= self._has_choice
        self.ended = True

    def read(self, message: Document) -> None:
        choice = message["choices"].first
        self._has_choice |= choice.is_object
        streamed = choice["delta"].is_object
        turn = choice["delta"] if streamed else choice["message"]
        self.draft.write(_text_of(turn["content"]))
        self._refusal += turn["refusal"].text
        self._usage = message["usage"] or self._usage
        self.draft.model_version = message["model"].text or self.draft.model_version
        self.draft.cited += sources_in(turn["annotations"])
        if listed := sources_in(message["search_results"] or message["citations"]):
            self.draft.consulted = listed
        if finish := choice["finish_reason"].text.lower():
            self._finish, self.whole = finish, True
        if turn.is_object and not streamed and message["object"].text != "chat.completion.chunk":
            self.end()

    def conclude(self) -> None:
        draft, usage = self.draft, self._usage
        if self._finish in _BROKEN:
            raise RejectionError(Document(f"the reply stopped with “{self._finish}”"))
        if self._refusal or self._finish in _BLOCKED:
            draft.block(self._refusal)
        elif self._finish in ("tool_calls", "function_call"):
            draft.failure = CALLED_A_TOOL
        draft.truncated = self._finish in _TRUNCATED
        tools = usage["server_tool_use_details"] or usage["server_tool_use"]
        searches = (usage["num_search_queries"] or tools["web_search_requests"]).count
        draft.searched = bool(searches or draft.cited or draft.consulted)
        draft.bill(
            Usage(
                usage["prompt_tokens"].count,
                usage["prompt_tokens_details"]["cached_tokens"].count,
                usage["completion_tokens"].count,
                searches,
            )
        )


class ChatWire(Wire):
    vendor = "The server"
    can_search = False
    default_temperature: ClassVar[float | None] = 1.0
    """Some servers default to 0, where repeats agree whether or not they are right. 1 is the
    protocol's own default, and the only value that some reasoning models take."""

    def base_url(self) -> str:
        # People often paste the whole address from their server's manual.
        return super().base_url().strip().rstrip("/").removesuffix(ROUTE)

    def call(self, request: Request) -> Call:
        body = {"model": self.model.name, "messages": user_turn(request), "stream": True}
        call = Call(ROUTE, body | self.sampling()).offering(stream_options={"include_usage": True})
        if self.model.temperature is None and self.default_temperature is not None:
            return call.offering(temperature=self.default_temperature)
        return call

    def reader(self, call: Call, draft: Draft) -> Reader:
        return ChatReader(call, draft)


def _text_of(content: Document) -> str:
    parts = (part["text"].text for part in content if part["type"].text in ("text", "output_text"))
    return content.text or "".join(parts)
