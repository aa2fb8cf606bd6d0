"""Gemini: the Interactions API, or generateContent where a server or model lacks that."""

import os
import re
from typing import Any
from urllib.parse import quote, urlencode
from uuid import uuid4

from calibtui.errors import InputError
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
        self._version = _api_version(self._name)
        self._has_interactions = True

    def headers(self, secret: str | None) -> dict[str, str]:
        return {"x-goog-api-key": secret} if secret else {}

    def call(self, request: Request) -> Call:
        body: dict[str, Any] = {"store": False}
        tool: dict[str, Any]
        if self._has_interactions:
            sampling = self.sampling("max_output_tokens")
            route, config, tool = "interactions", "generation_config", {"type": "google_search"}
            body |= {"model": self._name, "input": request.prompt, "stream": True}
        else:
            sampling = self.sampling("maxOutputTokens")
            name = quote(self._name, safe="", errors="replace")
            route = f"models/{name}:streamGenerateContent?alt=sse"
            config, tool = "generationConfig", {"googleSearch": {}}
            body["contents"] = [{"role": "user", "parts": [{"text": request.prompt}]}]
        if request.search:
            body["tools"] = [tool]
        if sampling:
            body[config] = sampling
        return Call(f"/{self._version}/{route}", body)

    def reader(self, call: Call, draft: Draft) -> Reader:
        return GeminiReader(call, draft)

    def adapt(self, rejection: RejectionError) -> None:
        if rejection.status in (404, 405, 501):
            self._has_interactions = False

    def cache_bypass(self) -> dict[str, Any]:
        # Translating generateContent for another vendor's model, LiteLLM loses the usual field.
        # A namespace that no other call has is as good.
        return super().cache_bypass() | {"litellm_metadata": {"redis_namespace": uuid4().hex}}

    def models_route(self, previous_page: Document | None) -> str | None:
        if previous_page is None:
            return f"/{self._version}/models?pageSize=1000"
        token = previous_page["nextPageToken"].text
        query = urlencode({"pageSize": 1000, "pageToken": token}, errors="replace")
        return f"/{self._version}/models?{query}" if token else None

    def model_names(self, page: Document) -> list[str]:
        return [
            entry["name"].text.removeprefix("models/")
            for entry in page["models"]
            if _writes_text(entry)
        ]


def _api_version(name: str) -> str:
    chosen = os.environ.get("GOOGLE_GENAI_API_VERSION", "").strip()
    if not chosen:
        return "v1beta" if name.endswith("-latest") else "v1"
    if not re.fullmatch(r"beta|v[0-9][a-z0-9]{0,20}", chosen):
        raise InputError(
            "The GOOGLE_GENAI_API_VERSION variable names no version of Gemini's API. "
            "Set it to one such as v1 or v1beta, or unset it."
        )
    return "v1beta" if chosen == "beta" else chosen


def _writes_text(entry: Document) -> bool:
    methods = [method.text for method in entry["supportedGenerationMethods"]]
    return not methods or "generateContent" in methods
