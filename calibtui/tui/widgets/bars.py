"""The bars at the top and the bottom of every screen."""

from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import ActiveBinding
from textual.content import Content
from textual.strip import Strip
from textual.widget import Widget

from calibtui.tui.routes import Step


class TitleBar(Widget):
    """The top line: where the user is."""

    def __init__(self, place: Step | str) -> None:
        super().__init__()
        self._place = place

    def render(self) -> Content:
        name = Content.styled(" calibtui ", "bold $background on $primary")
        left = Content.assemble(name, " ", self._whereabouts())
        hints = [("f1", " help"), ("^p", " menu"), ("^q", " quit")]
        while hints:
            right = Content(" ").join(
                Content.assemble((key, "bold $accent"), word) for key, word in hints
            )
            gap = self.size.width - left.cell_length - right.cell_length - 1
            if gap > 2:
                return Content.assemble(left, " " * gap, right)
            hints.pop()
        return left

    def _whereabouts(self) -> Content:
        if isinstance(self._place, str):
            return Content.styled(self._place, "bold $foreground")
        current = list(Step).index(self._place)
        return Content(" › ").join(
            Content.styled(f"● {step.value}", "bold $foreground")
            if index == current
            else Content.styled(step.value, "$success" if index < current else "")
            for index, step in enumerate(Step)
        )


class KeyBar(Widget):
    """The bottom line: the keys that matter now."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"key-bar--key", "key-bar--pointed"}

    def __init__(self) -> None:
        super().__init__()
        self._columns: list[tuple[range, ActiveBinding]] = []
        self._pointed: ActiveBinding | None = None

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render_line(self, y: int) -> Strip:
        plain, key_style = self.rich_style, self.get_component_rich_style("key-bar--key")
        blank = plain.background_style
        line, self._columns = Strip([Segment(" ", blank)]), []
        for active in self._shown_keys():
            look = Style(dim=None if active.enabled else True)
            if active == self._pointed:
                look += self.get_component_rich_style("key-bar--pointed")
            start = line.cell_length
            line += Strip(
                [
                    Segment(self.app.get_key_display(active.binding), key_style + look),
                    Segment(f" {active.binding.description}", plain + look),
                ]
            )
            self._columns.append((range(start, line.cell_length), active))
            line += Strip([Segment("  ", blank)])
        return line.adjust_cell_length(self.size.width, blank)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(self._key_at(event.x))

    def on_leave(self) -> None:
        self._point(None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if (active := self._key_at(event.x)) and active.enabled:
            self.app.simulate_key(active.binding.key)

    def _shown_keys(self) -> list[ActiveBinding]:
        """The first key of each action."""
        by_action: dict[str, ActiveBinding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                by_action.setdefault(active.binding.action, active)
        return list(by_action.values())

    def _key_at(self, column: int) -> ActiveBinding | None:
        return next((active for columns, active in self._columns if column in columns), None)

    def _point(self, active: ActiveBinding | None) -> None:
        if active != self._pointed:
            self._pointed = active
            self.tooltip = (active and active.tooltip) or None
            self.refresh()
