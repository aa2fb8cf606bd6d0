"""Fakes of Gemini's two APIs."""

import re
from urllib.parse import unquote

from tests.fakes.dialect import Dialect, page_of
from tests.fakes.turn import INPUT_TOKENS, OUTPUT_TOKENS

SUGGESTIONS = '<div><a class="chip" href="https://search.example/?q=a&amp;b=1">a query</a></div>'
TOKEN = "dG9rZW4="


class Gemini(Dialect):
    base_path = ""

    def key_in(self, headers):
        return headers.get("x-goog-api-key", "")

    def models(self, names, query):
        start = int(query.get("pageToken", 0))
        page, more = page_of(names, start)
        listed = {"models": [{"name": f"models/{name}"} for name in page]}
        return listed | ({"nextPageToken": str(start + 2)} if more else {})

    def problem(self, fault, model):
        """The status, the name of it in each API, and the message."""
        return {
            "rate_limit": (429, "rate_limit_exceeded", "RESOURCE_EXHAUSTED", "Quota exceeded."),
            "server_error": (503, "service_unavailable", "UNAVAILABLE", "Overloaded."),
            "bad_key": (400, "invalid_request", "INVALID_ARGUMENT", "API key not valid."),
            "no_credit": (402, "payment_required", "FAILED_PRECONDITION", "Payment is needed."),
            "unknown_model": (404, "not_found", "NOT_FOUND", f"models/{model} is not found."),
            "no_search": (400, "invalid_request", "INVALID_ARGUMENT", "Search is not supported."),
            "bad_request": (400, "invalid_request", "INVALID_ARGUMENT", "The input is too long."),
        }[fault]


class Interactions(Gemini):
    def serves(self, path):
        return path in ("/v1/interactions", "/v1beta/interactions")

    def understand(self, path, body):
        return body["input"], bool(body.get("tools")), body["model"]

    def text_in(self, event):
        return event.get("delta", {}).get("type") == "text"

    def events(self, turn, request):
        whole = self.whole(turn, request)
        begun = {"id": whole["id"], "status": "in_progress", "model": request.model}
        events = [{"event_type": "interaction.created", "interaction": begun}]
        for index, step in enumerate(whole.pop("steps")):
            deltas = []
            if step["type"] == "model_output":
                cited = step.pop("content")[0]["annotations"]
                deltas = [{"type": "text", "text": piece} for piece in turn.pieces]
                deltas.append({"type": "text_annotation_delta", "annotations": cited})
            events.append({"event_type": "step.start", "index": index, "step": step})
            events += [{"event_type": "step.delta", "index": index, "delta": d} for d in deltas]
            events.append({"event_type": "step.stop", "index": index})
        if turn.blocked:
            return [*events, {"event_type": "error", "error": whole["errors"][0]}]
        return [*events, {"event_type": "interaction.completed", "interaction": whole}]

    def whole(self, turn, request):
        cited = [{"type": "url_citation", **link} for link in turn.links]
        text = {"type": "text", "text": turn.whole_text, "annotations": cited}
        steps = [{"type": "thought"}, {"type": "model_output", "content": [text]}]
        if turn.searched:
            result = [{"search_suggestions": SUGGESTIONS}]
            steps += [
                {"type": "google_search_call", "id": "s1", "arguments": {"queries": ["a query"]}},
                {"type": "google_search_result", "call_id": "s1", "result": result},
            ]
        ending = {"status": "incomplete" if turn.truncated else "completed"}
        if turn.paused:
            ending = {"status": "requires_continuation", "continuation_token": TOKEN}
        if turn.blocked:
            ending = {"status": "failed", "errors": [{"code": "safety", "message": "Blocked."}]}
        usage = {
            "total_input_tokens": INPUT_TOKENS,
            "total_output_tokens": OUTPUT_TOKENS - 4,
            "total_thought_tokens": 4,
        }
        return {"id": "v1_1", "model": request.model, "steps": steps, "usage": usage, **ending}

    def error(self, fault, key, model):
        status, code, _, message = self.problem(fault, model)
        return status, {"error": {"code": code, "message": message}}

    def error_event(self):
        return {"event_type": "error", **super().error_event()}


class GenerateContent(Gemini):
    ROUTE = re.compile(r"/v1(?:beta)?/models/([^/]+):(?:streamG|g)enerateContent")

    def serves(self, path):
        return self.ROUTE.fullmatch(path)

    def understand(self, path, body):
        prompt = body["contents"][0]["parts"][0]["text"]
        return prompt, bool(body.get("tools")), unquote(self.ROUTE.match(path)[1])

    def streams(self, request):
        return ":stream" in request.path

    def text_in(self, event):
        parts = event["candidates"][0]["content"]["parts"]
        return any(not part.get("thought") for part in parts)

    def events(self, turn, request):
        parts = [{"text": "Perhaps 999.", "thought": True}, *({"text": p} for p in turn.pieces)]
        chunks = [{"candidates": [{"content": {"role": "model", "parts": [p]}}]} for p in parts]
        last = self.whole(turn, request)
        last["candidates"][0]["content"]["parts"] = []
        return [*chunks, last]

    def whole(self, turn, request):
        stops = {"SAFETY": turn.blocked, "CONTINUATION": turn.paused, "MAX_TOKENS": turn.truncated}
        candidate = {
            "content": {"role": "model", "parts": [{"text": turn.whole_text}]},
            "finishReason": next((name for name, holds in stops.items() if holds), "STOP"),
        }
        if turn.paused:
            candidate["continuationToken"] = TOKEN
        if turn.searched:
            pages = [{"web": {"uri": link["url"], "title": link["title"]}} for link in turn.links]
            candidate["groundingMetadata"] = {
                "webSearchQueries": ["a query"],
                "groundingChunks": pages,
                "searchEntryPoint": {"renderedContent": SUGGESTIONS},
            }
        usage = {
            "promptTokenCount": INPUT_TOKENS,
            "candidatesTokenCount": OUTPUT_TOKENS - 4,
            "thoughtsTokenCount": 4,
        }
        return {"candidates": [candidate], "usageMetadata": usage, "modelVersion": request.model}

    def error(self, fault, key, model):
        status, _, name, message = self.problem(fault, model)
        return status, {"error": {"code": status, "status": name, "message": message}}
