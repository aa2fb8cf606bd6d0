"""Gemini: the Interactions API, or generateContent where a server or model lacks that."""

from typing import Any
from urllib.parse import quote, urlencode

from calibtui.providers.interface import Request
from calibtui.providers.transport.document import Document
from calibtui.providers.transport.rejection import RejectionError
from calibtui.providers.wire.gemini_generate import GenerateReader
from calibtui.providers.wire.gemini_interactions import InteractionsReader
from calibtui.providers.wire.protocol import Call, Draft, Reader, Wire
from calibtui.session.model import Model


class GeminiReader(Reader):
    """Lets the response say which of the two APIs it is from."""

    def __init__(self, call: Call, draft: Draft) -> None:
        super().__init__(call, draft)
        self._reader: Reader = InteractionsReader(call, draft)

    def read(self, message: Document) -> None:
        generated = message["candidates"] or message["promptFeedback"] or message["usageMetadata"]
        if generated and not isinstance(self._reader, GenerateReader):
            self._reader = GenerateReader(self.call, self.draft)
        self._reader.read(message)
        self.whole, self.ended = self._reader.whole, self._reader.ended

    def conclude(self) -> Call | None:
        return self._reader.conclude()


class GeminiWire(Wire):
    vendor = "Gemini"

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._name = model.name.removeprefix("models/")
        self._version = "v1beta" if self._name.endswith("-latest") else "v1"
        self._has_interactions = True

    def headers(self, secret: str | None) -> dict[str, str]:
        return {"x-goog-api-key": secret} if secret else {}

    def call(self, request: Request) -> Call:
        body: dict[str, Any] = {"store": False}
        tool: dict[str, Any]
        if self._has_interactions:
            route, config, tool = "interactions", "generation_config", {"type": "google_search"}
            body |= {"model": self._name, "input": request.prompt, "stream": True}
        else:
            name = quote(self._name, safe="", errors="replace")
            route = f"models/{name}:streamGenerateContent?alt=sse"
            config, tool = "generationConfig", {"googleSearch": {}}
            body["contents"] = [{"role": "user", "parts": [{"text": request.prompt}]}]
        if request.search:
            body["tools"] = [tool]
        if self.sampling():
            body[config] = self.sampling()
        return Call(f"/{self._version}/{route}", body)

    def reader(self, call: Call, draft: Draft) -> Reader:
        return GeminiReader(call, draft)

    def adapt(self, rejection: RejectionError) -> None:
        if rejection.status in (404, 405, 501):
            self._has_interactions = False

    def models_route(self, previous_page: Document | None) -> str | None:
        if previous_page is None:
            return "/v1/models?pageSize=1000"
        token = previous_page["nextPageToken"].text
        query = urlencode({"pageSize": 1000, "pageToken": token}, errors="replace")
        return f"/v1/models?{query}" if token else None

    def model_names(self, page: Document) -> list[str]:
        return [
            entry["name"].text.removeprefix("models/")
            for entry in page["models"]
            if _writes_text(entry)
        ]


def _writes_text(entry: Document) -> bool:
    methods = [method.text for method in entry["supportedGenerationMethods"]]
    return not methods or "generateContent" in methods
