"""Step 5: the verdict, and all that can be done about it."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import TabbedContent, TabPane

from calibtui.accounts.default_model import known_labels
from calibtui.engine.assess.assessing import tally
from calibtui.engine.assess.explaining import Step, contrasts, settling_step
from calibtui.engine.revise import widening
from calibtui.engine.revise.next_vendor import offer_for
from calibtui.errors import CalibtuiError
from calibtui.method.kinds import Kind
from calibtui.session.form import Form
from calibtui.session.session import Session
from calibtui.study.track_record import record_truth, truth_words
from calibtui.tui import routes
from calibtui.tui.dialogs.common import InputDialog
from calibtui.tui.dialogs.contrast import ContrastDialog
from calibtui.tui.external_programs import copy
from calibtui.tui.screens.correcting import CorrectingScreen
from calibtui.tui.screens.dropping import drop_model
from calibtui.tui.theming import ThemedView
from calibtui.tui.widgets.overview import Overview
from calibtui.tui.widgets.replies import Replies
from calibtui.views.calls import call_views
from calibtui.views.documents.summary import summary
from calibtui.views.palette import verdict_mark
from calibtui.views.terminal.overview import banner

_STEP_ACTIONS = {
    Step.RESUME: "resume",
    Step.ADD_PROBE: "add_probe",
    Step.ADD_MODEL: "add_model",
    Step.ADD_VENDOR: "add_vendor",
    Step.READ_REPLIES: "to_replies",
    Step.COMPARE_REPLIES: "contrast",
    Step.RULE: "rule",
    Step.ASK_MORE: "ask_more",
    Step.SHARPEN: "again",
}
_ON_OVERVIEW = ("settle", "to_replies", "ask_more", "add_model", "add_vendor", "copy", "back")
_ON_REPLIES = ("to_overview", "correct", "refusal", "merge", "split", "ask_reader")


class VerdictScreen(CorrectingScreen):
    PLACE = routes.Step.VERDICT
    CSS_PATH = "verdict.tcss"
    AUTO_FOCUS = "Overview"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "settle", "Next step", tooltip="Take the step that could settle it"),
        Binding("r", "to_replies", "Replies", tooltip="Read and correct the replies"),
        Binding("r,escape", "to_overview", "Overview"),
        Binding("a", "ask_more", "More", tooltip="Add five repeats"),
        Binding("m", "add_model", "Model", tooltip="Get a second opinion from another model"),
        Binding("e", "export", "Export", tooltip="Write it as HTML, Markdown, JSON or CSV"),
        Binding("y", "copy", "Copy", tooltip="Copy a summary"),
        Binding("n", "new", "New", tooltip="Start a new question"),
        Binding("escape", "back", "Back"),
        Binding("v", "add_vendor", "Vendor", show=False, tooltip="Ask one more vendor's model"),
        Binding("t", "truth", "Truth", show=False, tooltip="Record the real answer"),
        Binding("p", "add_probe", "Add a probe", show=False, tooltip="Ask one more probe"),
        Binding(
            "d",
            "contrast",
            "Differences",
            show=False,
            tooltip="Compare an odd reply with a typical one",
        ),
        Binding("minus", "drop_model", "Drop a model", False, tooltip="Go on without one model"),
        Binding("u", "resume", "Resume", show=False, tooltip="Ask for the missing replies"),
        Binding(
            "w", "again", "Run again", show=False, tooltip="Edit the question, and run it again"
        ),
        Binding("o", "notes", "Notes", show=False, tooltip="Write a note on this session"),
    ]

    def __init__(self, session: Session, problem: CalibtuiError | None = None) -> None:
        super().__init__()
        self.session, self._problem = session, problem
        self._tally = tally(session)

    def compose_body(self) -> ComposeResult:
        yield ThemedView(id="banner")
        with TabbedContent():
            with TabPane("Overview", id="overview"):
                yield Overview(self.session, self._tally, self.state.settings)
            with TabPane("Replies", id="replies"):
                yield Replies(call_views(self.session, self._tally))

    def on_mount(self) -> None:
        self.show_problem(self._problem)
        self._show_banner()

    async def show_change(self) -> None:
        self._tally = tally(self.session)
        self._show_banner()
        self.query_one(Replies).show(call_views(self.session, self._tally))
        await self.query_one(Overview).show(self.session, self._tally)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        on_replies = any(tabs.active == "replies" for tabs in self.query(TabbedContent))
        if action in (_ON_OVERVIEW if on_replies else _ON_REPLIES):
            return False
        if action in ("merge", "split"):
            return self._tally.models[0][0].kind is Kind.TEXT or bool(self.session.judgements)
        if action == "settle":
            return settling_step(self.session) is not None
        return action != "resume" or bool(self.session.missing_calls) or not self.session.finished

    def on_tabbed_content_tab_activated(self, event: TabbedContent.TabActivated) -> None:
        event.pane.query("Overview, OptionList").first().focus()
        self.refresh_bindings()

    async def action_settle(self) -> None:
        if step := settling_step(self.session):
            await self.run_action(_STEP_ACTIONS[step])

    def action_to_replies(self) -> None:
        self._open_tab("replies")

    def action_to_overview(self) -> None:
        self._open_tab("overview")

    def action_resume(self) -> None:
        self._review(self.session)

    def action_ask_more(self) -> None:
        with self.problems_shown():
            self._review(widening.with_more_repeats(self.session))

    def action_add_model(self) -> None:
        settings = self.state.settings
        self._widen(
            "Second opinion",
            "Repeats cannot catch a model that is consistently wrong, but another model can. "
            "Name it as PROVIDER:MODEL; → completes.",
            "Model",
            lambda label: widening.with_model(self.session, label, settings),
            known_labels(settings),
        )

    def action_add_vendor(self) -> None:
        offer = offer_for(self.session, self.state.settings)
        if offer and offer.widened:
            self._review(offer.widened)
        else:
            self.action_add_model()

    @work
    async def action_drop_model(self) -> None:
        await drop_model(self, self._review)

    def action_add_probe(self) -> None:
        self._widen(
            "Add a probe",
            "An easy question on the same topic and year, asked with search off. "
            "End it with => and its true answer, if you know it.",
            "Probe",
            partial(widening.with_probe, self.session),
            [],
        )

    @work
    async def action_contrast(self) -> None:
        if not (found := contrasts(self.session)):
            self.tell("No reply differs from the consensus.")
            return
        evidence = self._tally.models[0][0]
        if await self.app.push_screen_wait(ContrastDialog(self.session, evidence, found)):
            self.action_again()

    @work
    async def action_truth(self) -> None:
        def record(typed: str) -> Session:
            changed = self.change(lambda session: record_truth(session, typed))
            self.tell(truth_words(changed) or "No truth is recorded.")
            return changed

        hint = "It builds your track record, and never changes this verdict."
        await self.ask_and_change(
            InputDialog("The real answer", hint, "Truth", record, value=self.session.truth or "")
        )

    def action_copy(self) -> None:
        copy(self.app, summary(self.session))
        self.tell("Copied a summary.")

    def action_new(self) -> None:
        self.state.begin(Form().asked_like(self.state.form))
        self.post_message(routes.ToQuestion())

    def _open_tab(self, name: str) -> None:
        # The focused widget would otherwise pull its own tab back to the front.
        self.set_focus(None)
        self.query_one(TabbedContent).active = name

    def _widen(
        self, title: str, hint: str, label: str, use: Callable[[str], Session], known: list[str]
    ) -> None:
        self.app.push_screen(InputDialog(title, hint, label, use, completions=known), self._review)

    def _review(self, session: Session | None) -> None:
        if session:
            limited = widening.with_limit_to_go_on(session, self.session, self.state.settings)
            self.post_message(routes.ToReview(limited, before=self.session))

    def _show_banner(self) -> None:
        assessment = self.session.assessment
        mark = verdict_mark(assessment.verdict if assessment else None)
        shown = self.query_one("#banner", ThemedView)
        shown.set_classes(f"-{mark.tone}")
        shown.border_title = Text(f" {str(mark).upper()} ")
        shown.paint(partial(banner, self.session))
