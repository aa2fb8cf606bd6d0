"""Reads a response of Gemini's generateContent API."""

from calibtui.providers.transport.document import Document
from calibtui.providers.wire.gemini_suggestions import suggestions_in
from calibtui.providers.wire.protocol import Call, Draft, Reader, sources_in, total
from calibtui.session.reply import Usage

_BLOCKED = {"SAFETY", "RECITATION", "PROHIBITED_CONTENT", "BLOCKLIST", "SPII"}


class GenerateReader(Reader):
    def __init__(self, call: Call, draft: Draft) -> None:
        super().__init__(call, draft)
        self._usage = Document()
        self._queries: set[str] = set()
        self._finish = ""
        self._token = ""

    def read(self, message: Document) -> None:
        draft, candidate = self.draft, message["candidates"].first
        for part in candidate["content"]["parts"]:
            if not part["thought"]:
                draft.write(part["text"].text)
        grounding = candidate["groundingMetadata"]
        self._queries |= {query.text for query in grounding["webSearchQueries"] if query.text}
        draft.cited += sources_in(grounding["groundingChunks"])
        draft.suggestions += suggestions_in(grounding["searchEntryPoint"]["renderedContent"].text)
        draft.model_version = message["modelVersion"].text or draft.model_version
        self._usage = message["usageMetadata"] or self._usage
        self._token = candidate["continuationToken"].text or self._token
        # There is no end marker, and usage may follow, so the body is read to its end.
        if finish := candidate["finishReason"].text:
            self._finish, self.whole = finish, True
        if reason := message["promptFeedback"]["blockReason"].text:
            draft.block(reason)
            self.end()

    def conclude(self) -> Call | None:
        draft, usage = self.draft, self._usage
        draft.searched |= bool(self._queries or draft.cited)
        draft.bill(
            Usage(
                total(usage["promptTokenCount"].count, usage["toolUsePromptTokenCount"].count),
                usage["cachedContentTokenCount"].count,
                total(usage["candidatesTokenCount"].count, usage["thoughtsTokenCount"].count),
                len(self._queries) or None,
            )
        )
        if self._finish == "CONTINUATION" and self._token:
            return self.call.changed(continuationToken=self._token)
        if self._finish in _BLOCKED:
            draft.block(self._finish)
        elif self._finish in ("MAX_TOKENS", "CONTINUATION"):
            draft.truncated = True
        elif self._finish not in ("STOP", ""):
            draft.failure = f"The model stopped before it had answered: {self._finish}"
        return None
