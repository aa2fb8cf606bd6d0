"""A screen's keys, for the help and the command palette."""

from collections.abc import Iterator
from typing import Any

from textual.binding import Binding
from textual.screen import Screen
from textual.widget import Widget


def explained_keys(screen: Screen[Any]) -> Iterator[tuple[Widget, Binding]]:
    """The bindings that have a tooltip, on the screen and on its own widgets."""
    for node in (screen, *screen.walk_children(Widget)):
        if type(node).__module__.startswith("calibtui."):
            for binding in type(node).BINDINGS:
                if isinstance(binding, Binding) and binding.tooltip:
                    yield node, binding.with_key(binding.key.split(",")[0], binding.key_display)
