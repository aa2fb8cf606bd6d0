"""Reads a response of Gemini's Interactions API."""

from calibtui.providers.transport.document import Document
from calibtui.providers.transport.rejection import RejectionError, raise_if_error
from calibtui.providers.wire.gemini_suggestions import suggestions_in
from calibtui.providers.wire.protocol import Call, Draft, Reader, sources_in, total
from calibtui.session.reply import Usage

# A stream may close on one of these, with no `interaction.completed` after it.
_STOPS = ("failed", "requires_continuation")


class InteractionsReader(Reader):
    def __init__(self, call: Call, draft: Draft) -> None:
        super().__init__(call, draft)
        self._earlier_text = draft.text
        self._interaction = Document()
        self._usage = Document()
        self._step = ""
        self._after_output = False
        self._queries: set[str] = set()
        self._failed_by_step: dict[int | None, bool] = {}

    def read(self, message: Document) -> None:
        kind = (message["event_type"] or message["type"]).text
        interaction = message["interaction"] or message
        self.draft.model_version = interaction["model"].text or self.draft.model_version
        self._usage = interaction["usage"] or self._usage
        if kind == "step.start":
            self._start(message["index"].count, message["step"])
        elif kind == "step.delta":
            self._add(message["index"].count, message["delta"])
        elif kind == "interaction.status_update" and message["status"].text in _STOPS:
            self._interaction = message
            self.whole = True
        elif kind == "interaction.completed" or (
            not kind and (message["status"] or message["steps"])
        ):
            self._interaction = interaction
            self.end()

    def _start(self, index: int | None, step: Document) -> None:
        raise_if_error(step)
        self._step = step["type"].text
        # Text on either side of a search is two passages, and "28" and "4" must not make 284.
        if self._step == "model_output" and self._after_output:
            self.draft.write("\n\n")
        self._after_output |= self._step == "model_output"
        for part in (step, *step["content"]):
            self._add(index, part)

    def _add(self, index: int | None, part: Document) -> None:
        """Read a step, a piece of its content, or a delta to it: they share their fields."""
        draft, kind = self.draft, part["type"].text
        if kind in ("text", "") and self._step in ("model_output", ""):
            draft.write(part["text"].text)
        elif kind == "google_search_call":
            self._queries |= {query.text for query in part["arguments"]["queries"] if query.text}
        elif kind == "google_search_result":
            self._failed_by_step[index] = self._failed_by_step.get(index) or bool(part["is_error"])
            for result in part["result"]:
                draft.suggestions += suggestions_in(result["search_suggestions"].text)
        draft.cited += sources_in(part["annotations"])

    def conclude(self) -> Call | None:
        self._read_listed_steps()
        self._read_usage()
        interaction = self._interaction
        raise_if_error(interaction)
        status, token = interaction["status"].text, interaction["continuation_token"].text
        if status == "requires_continuation" and token:
            return self.call.changed(continuation_token=token)
        if status in ("incomplete", "requires_continuation", "budget_exceeded"):
            self.draft.truncated = True
        elif status not in ("completed", ""):
            reason = interaction["errors"].first or Document(f"the reply's status is “{status}”")
            raise RejectionError(reason)
        return None

    def _read_listed_steps(self) -> None:
        """A whole response lists its steps, and the last event of a stream may list them again."""
        steps = list(self._interaction["steps"])
        streamed = self.draft.text != self._earlier_text
        for index, step in enumerate(steps):
            if streamed and step["type"].text == "model_output":
                for part in step["content"]:
                    self.draft.cited += sources_in(part["annotations"])
            else:
                self._start(index, step)

    def _read_usage(self) -> None:
        draft, usage = self.draft, self._usage
        tools = usage["grounding_tool_count"]
        billed = total(*(t["count"].count for t in tools if t["type"].text == "google_search"))
        failures = self._failed_by_step.values()
        searched = not all(failures) if failures else bool(self._queries or billed or draft.cited)
        if billed is None and searched:
            billed = len(self._queries) or None
        draft.searched |= searched
        draft.bill(
            Usage(
                total(usage["total_input_tokens"].count, usage["total_tool_use_tokens"].count),
                usage["total_cached_tokens"].count,
                total(usage["total_output_tokens"].count, usage["total_thought_tokens"].count),
                billed,
            )
        )
