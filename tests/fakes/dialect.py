"""What the fake of each vendor supplies. The defaults are OpenAI's, which most others copy."""

import json


class Dialect:
    """Every reply and error here is synthetic, built from the vendor's SDK types."""

    base_path = "/v1"
    models_path = "/v1/models"
    content_type = "text/event-stream"
    last_frame = b""

    def serves(self, path):
        raise NotImplementedError

    def understand(self, path, body):
        """The prompt, whether search is on, and the model."""
        return body["messages"][0]["content"], bool(body.get("tools")), body["model"]

    def streams(self, request):
        return bool(request.body.get("stream"))

    def key_in(self, headers):
        return headers.get("Authorization", "").removeprefix("Bearer ")

    def events(self, turn, request):
        """The stream's messages."""
        raise NotImplementedError

    def whole(self, turn, request):
        """The same reply, not streamed."""
        raise NotImplementedError

    def text_in(self, event):
        raise NotImplementedError

    def frame(self, event):
        name = event.get("type") or event.get("event_type")
        return (f"event: {name}\n".encode() if name else b"") + b"data: " + encode(event) + b"\n\n"

    def frames(self, turn, request):
        return [*map(self.frame, self.events(turn, request)), self.last_frame]

    def error(self, fault, key, model):
        """The status and body. Like the real one, it echoes part of a wrong key."""
        masked = f"{key[:8]}{'*' * 12}{key[-4:]}"
        status, kind, code, message = {
            "rate_limit": (429, "requests", "rate_limit_exceeded", "Rate limit reached."),
            "server_error": (500, "server_error", None, "The server had an error."),
            "bad_key": (401, INVALID, "invalid_api_key", f"Incorrect API key provided: {masked}."),
            "no_credit": (429, "insufficient_quota", "insufficient_quota", "Quota exceeded."),
            "unknown_model": (404, INVALID, "model_not_found", f"`{model}` does not exist."),
            "no_search": (400, INVALID, None, "Tool 'web_search' is not supported here."),
            "bad_request": (400, INVALID, "context_length_exceeded", "The input is too long."),
        }[fault]
        return status, {"error": {"message": message, "type": kind, "param": None, "code": code}}

    def error_event(self):
        return self.error("server_error", "", "")[1]

    def models(self, names, query):
        entries = [{"id": n, "object": "model", "created": 1, "owned_by": "fake"} for n in names]
        return {"object": "list", "data": entries}


INVALID = "invalid_request_error"


def encode(value):
    # A lone surrogate becomes its JSON escape.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")


def page_of(names, start):
    """Two names to a page, so that every list is paged. Also whether more follow."""
    return names[start : start + 2], start + 2 < len(names)
