"""Step 2: easy questions that show whether the model knows the topic."""

from dataclasses import replace
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, OptionList

from calibtui.engine.plan import probe_list
from calibtui.engine.plan.planning import make_plan, start_session
from calibtui.engine.plan.probe_list import ProbeLine
from calibtui.engine.run.suggestions import suggest_probes, with_five_years
from calibtui.errors import InputError
from calibtui.method.probes import Probe, Role, join_truth, split_truth
from calibtui.plaintext import one_line
from calibtui.session.form import Form
from calibtui.session.prompts import probe_suggestion_prompt
from calibtui.tui import routes
from calibtui.tui.dialogs.ask_model import AskModelDialog
from calibtui.tui.screens.base import AppScreen
from calibtui.tui.theming import ThemedView
from calibtui.tui.widgets.fields import Labelled, LineField, PlainText
from calibtui.views.palette import Palette
from calibtui.views.review import off_topic_note

_INTRODUCTION = (
    "A probe is asked with search off. If the model refuses a gate probe, the topic is outside "
    "its training, and nothing is predicted. A good probe is easy, has one checkable answer, "
    "and shares the question's topic and year."
)
_EMPTY = "None yet. Without a gate, the best verdict is “unproven”. ctrl+s suggests some."
_PREVIEWED = 5


class ProbeList(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "Edit", tooltip="Edit the probe under the cursor"),
        Binding("g,space", "screen.switch_role", "Gate/map", tooltip="Switch a probe's role"),
        Binding("d,delete", "screen.remove", "Remove", tooltip="Remove a probe"),
    ]


class ProbesScreen(AppScreen):
    PLACE = routes.Step.PROBES
    CSS_PATH = "probes.tcss"
    AUTO_FOCUS = "#probe"
    BUTTONS = (("Back", "back"), ("Suggest", "suggest"), ("Add", "add"), ("Next: review", "next"))
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+n", "next", "Next", tooltip="Go on to the review"),
        Binding("escape", "back", "Back", tooltip="Back to the question"),
        Binding("ctrl+s", "suggest", "Suggest", tooltip="Have the model suggest probes"),
        Binding("ctrl+t", "five_years", "Five years", tooltip="Widen a probe's year to five"),
        Binding("down", "to_list", "List"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[ProbeLine] = []

    def compose_body(self) -> ComposeResult:
        text, truth = self.state.probe_in_hand
        yield PlainText(_INTRODUCTION, classes="hint")
        yield Labelled(
            "New probe",
            LineField(text, "Who won the final in {2021..2025}?  Enter adds it", id="probe"),
        )
        yield Labelled(
            "True answer",
            LineField(truth, "optional: 38, or {31,23,38,25,40} for a range", id="truth"),
        )
        yield ThemedView(title="Preview", id="preview", classes="panel")
        probes = ProbeList(id="probes", classes="panel")
        probes.border_subtitle = "a gate decides · a map only shows coverage"
        yield probes
        yield ThemedView(id="off-topic")

    def on_mount(self) -> None:
        self._list(self.state.form)
        self._preview()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "five_years":
            return self._widened() is not None
        if action == "to_list":
            return bool(self._lines) and not isinstance(self.focused, ProbeList)
        return True

    @on(Input.Changed)
    def _preview(self) -> None:
        self.state.probe_in_hand = (self._field("probe").value, self._field("truth").value)
        preview = self.query_one("#preview", ThemedView)
        preview.display = bool(self.state.probe_in_hand[0].strip())
        preview.border_subtitle = "ctrl+t asks it for five years" if self._widened() else ""
        preview.paint(self._expansion)
        self.refresh_bindings()

    @on(Input.Submitted)
    def action_add(self) -> None:
        with self.problems_shown():
            self._add_probe_in_hand()
            self._field("probe").focus()

    @on(OptionList.OptionSelected)
    def _edit(self) -> None:
        with self.problems_shown():
            if line := self._line_at_cursor():
                written = self.state.form.probes[line.index]
                self._add_probe_in_hand()
                self._list(probe_list.without_probe(self.state.form, line.index))
                self._hold(written)

    def action_remove(self) -> None:
        if line := self._line_at_cursor():
            self._list(probe_list.without_probe(self.state.form, line.index))

    def action_switch_role(self) -> None:
        if line := self._line_at_cursor():
            self._list(probe_list.with_role_switched(self.state.form, line.probe))

    def action_five_years(self) -> None:
        self._hold(self._widened() or join_truth(*self.state.probe_in_hand))

    def action_to_list(self) -> None:
        self.query_one(ProbeList).focus()

    @work
    async def action_suggest(self) -> None:
        with self.problems_shown():
            plan = make_plan(replace(self.state.form, probes=()), self.state.settings)
            model, question = plan.models[0], plan.question
            found = await self.app.push_screen_wait(
                AskModelDialog(
                    "Suggest probes",
                    replace(start_session(plan), asides=self.state.asides),
                    model,
                    [probe_suggestion_prompt(question)],
                    lambda runner, listener: suggest_probes(runner, model, question, listener),
                )
            )
            if found is None:
                return
            self.state.asides += (found.aside,)
            if not found.texts:
                raise InputError("The model suggested no usable probe. Try again, or write one.")
            for text in found.texts:
                self._list(probe_list.with_probe_added(self.state.form, text))
            self.action_to_list()
            self.tell("Check the suggestions: enter edits one, and d removes it.")

    def action_next(self) -> None:
        with self.problems_shown():
            self._add_probe_in_hand()
            plan = make_plan(self.state.form, self.state.settings)
            self.post_message(routes.ToReview(start_session(plan, follows=self.state.form.follows)))

    def _field(self, name: str) -> LineField:
        return self.query_one(f"#{name}", LineField)

    def _widened(self) -> str | None:
        return with_five_years(join_truth(*self.state.probe_in_hand), self.state.form.question)

    def _hold(self, written: str) -> None:
        text, truth = split_truth(one_line(written))
        self._field("probe").value, self._field("truth").value = text, truth or ""
        self._field("probe").focus().action_end()
        self._preview()

    def _add_probe_in_hand(self) -> None:
        written = join_truth(self._field("probe").value, self._field("truth").value)
        if written:
            self._list(probe_list.with_probe_added(self.state.form, written))
            self._hold("")

    def _line_at_cursor(self) -> ProbeLine | None:
        at = self.query_one(ProbeList).highlighted
        return self._lines[at] if self._lines and at is not None else None

    def _list(self, form: Form) -> None:
        self.state.form, self._lines = form, probe_list.probe_lines(form)
        probes = self.query_one(ProbeList)
        at = probes.highlighted or 0
        rows = [_row(line.probe, self.palette, line.problem) for line in self._lines]
        probes.set_options(rows or [Text(_EMPTY, self.palette.muted)])
        probes.highlighted = min(at, len(rows) - 1) if rows else None
        probes.can_focus = bool(rows)
        probes.set_class(not rows, "-empty")
        probes.border_title = f"Probes ({len(rows)})"
        note = off_topic_note(probe_list.off_topic_lines(form, self._lines))
        shown = self.query_one("#off-topic", ThemedView)
        shown.display = bool(note)
        shown.paint(lambda palette: Text(note, palette.warn))
        if not rows:
            self._field("probe").focus()
        self.refresh_bindings()

    def _expansion(self, palette: Palette) -> RenderableType:
        try:
            probes = probe_list.expansion(self.state.form, join_truth(*self.state.probe_in_hand))
        except InputError as error:
            return Text(one_line(str(error)), palette.warn)
        rows = [_row(probe, palette) for probe in probes]
        if len(rows) > _PREVIEWED:
            rows[_PREVIEWED - 1 :] = [Text(f"and {len(rows) - _PREVIEWED + 1} more", palette.muted)]
        return Group(*rows)


def _row(probe: Probe, palette: Palette, problem: str | None = None) -> Text:
    role = (
        ("◆ gate  ", f"bold {palette.accent}")
        if probe.role is Role.GATE
        else ("◇ map   ", palette.muted)
    )
    return Text.assemble(
        ("✗ ", palette.bad) if problem else role,
        (f"{one_line(probe.variant, 16)}  " if probe.variant else "", "bold"),
        (f"= {one_line(probe.truth, 20)}  " if probe.truth else "", palette.good),
        one_line(probe.text, 300),
        no_wrap=True,
        overflow="ellipsis",
    )
