"""The Responses API, as OpenAI and xAI speak it."""

from typing import Any

from calibtui.providers.interface import Request
from calibtui.providers.transport.document import Document
from calibtui.providers.transport.rejection import RejectionError, raise_if_error
from calibtui.providers.wire.protocol import Call, Draft, Reader, Wire, sources_in
from calibtui.session.model import Model
from calibtui.session.reply import Usage

_ENDINGS = {f"response.{end}": end for end in ("completed", "incomplete", "failed", "cancelled")}
_TICKS_PER_DOLLAR = 1e10


class ResponsesReader(Reader):
    def __init__(self, call: Call, draft: Draft) -> None:
        super().__init__(call, draft)
        self._response = Document()
        self._status = ""
        self._items: list[Document] = []
        self._in_commentary = False
        self._refusal = ""

    def read(self, message: Document) -> None:
        kind = message["type"].text
        self.draft.model_version = message["response"]["model"].text or self.draft.model_version
        if kind in _ENDINGS:
            self._finish(message["response"], _ENDINGS[kind])
        elif message["output"].is_list or message["object"].text == "response":
            self._finish(message, "completed")
        elif kind == "response.output_item.added":
            self._in_commentary = _is_commentary(message["item"])
        elif kind == "response.output_item.done":
            self._items.append(message["item"])
        elif kind == "response.output_text.delta" and not self._in_commentary:
            self.draft.write(message["delta"].text)
        elif kind == "response.output_text.annotation.added":
            self.draft.cited += sources_in(Document([message["annotation"].value]))
        elif kind == "response.refusal.delta":
            self._refusal += message["delta"].text

    def _finish(self, response: Document, implied_status: str) -> None:
        self._response = response
        self._status = response["status"].text or implied_status
        self.end()

    def conclude(self) -> None:
        draft, response = self.draft, self._response
        items = list(response["output"]) or self._items
        draft.model_version = response["model"].text or draft.model_version
        self._read_messages([item for item in items if item["type"].text == "message"])
        self._read_usage([item for item in items if item["type"].text == "web_search_call"])
        raise_if_error(response)
        if self._status not in ("completed", "incomplete"):
            raise RejectionError(Document(f"the reply's status is “{self._status}”"))
        if self._refusal or response["incomplete_details"]["reason"].text == "content_filter":
            draft.block(self._refusal)
        else:
            draft.truncated = self._status == "incomplete"

    def _read_messages(self, messages: list[Document]) -> None:
        texts = []
        for message in messages:
            if not _is_commentary(message):
                parts = list(message["content"])
                texts.append("".join(part["text"].text for part in parts))
                for part in parts:
                    self.draft.cited += sources_in(part["annotations"])
                    if part["type"].text == "refusal":
                        self._refusal = part["refusal"].text or "refusal"
        if text := "\n\n".join(filter(None, texts)):
            if not self.draft.text:
                self.draft.show(text)
            self.draft.text = text

    def _read_usage(self, calls: list[Document]) -> None:
        draft, usage = self.draft, self._response["usage"]
        succeeded = 0
        for call in calls:
            if call["status"].text in ("completed", ""):
                succeeded += call["action"]["type"].text in ("search", "")
                draft.consulted += sources_in(call["action"]["sources"])
        billed = self._response["tool_usage"]["web_search"]["num_requests"].count
        if billed is None:
            billed = usage["server_side_tool_usage_details"]["web_search_calls"].count
        draft.searched = bool(succeeded or draft.cited or (billed and not calls))
        draft.bill(
            Usage(
                usage["input_tokens"].count,
                usage["input_tokens_details"]["cached_tokens"].count,
                usage["output_tokens"].count,
                (succeeded or None) if billed is None else billed,
            )
        )
        if (ticks := usage["cost_in_usd_ticks"].amount) is not None:
            draft.cost = ticks / _TICKS_PER_DOLLAR


class ResponsesWire(Wire):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._streams = True

    def call(self, request: Request) -> Call:
        body: dict[str, Any] = {"model": self.model.name, "input": request.prompt}
        call = Call("/responses", body | self.sampling()).changed(store=False, stream=self._streams)
        return call.changed(**self.search_fields(request)) if request.search else call

    def search_fields(self, request: Request) -> dict[str, Any]:
        return {"tools": [{"type": "web_search"}]}

    def reader(self, call: Call, draft: Draft) -> Reader:
        return ResponsesReader(call, draft)

    def adapt(self, rejection: RejectionError) -> None:
        # OpenAI streams some models only to organisations that it has verified.
        if rejection.error["param"].text == "stream":
            self._streams = False


class OpenAIWire(ResponsesWire):
    vendor = "OpenAI"

    def search_fields(self, request: Request) -> dict[str, Any]:
        return super().search_fields(request) | {
            "tool_choice": "required",
            "max_tool_calls": request.max_searches,
            "include": ["web_search_call.action.sources"],
        }


class XAIWire(ResponsesWire):
    vendor = "xAI"

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._limits_turns = True

    def search_fields(self, request: Request) -> dict[str, Any]:
        # xAI caps rounds of searching, and one round may hold several searches.
        cap = {"max_turns": request.max_searches} if self._limits_turns else {}
        return super().search_fields(request) | cap

    def adapt(self, rejection: RejectionError) -> None:
        if rejection.says("max_turns"):
            self._limits_turns = False


def _is_commentary(item: Document) -> bool:
    return item["phase"].text == "commentary"
