"""The bottom line: the keys that matter now."""

from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import ActiveBinding
from textual.strip import Strip
from textual.widget import Widget


class KeyBar(Widget):
    """One widget, where Textual's footer mounts one for each key at every change of focus."""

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
