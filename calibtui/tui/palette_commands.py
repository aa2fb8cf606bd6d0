"""What the command palette offers: the screen's own keys, then the whole app's."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from textual.app import App, SystemCommand
from textual.screen import Screen

from calibtui.tui.keys import explained_keys
from calibtui.tui.places import PLACES


def commands(app: App[None], screen: Screen[Any]) -> Iterator[SystemCommand]:
    for node, binding in explained_keys(screen):
        if screen.check_action(binding.action.removeprefix("screen."), ()):
            yield SystemCommand(
                binding.tooltip,
                f"{app.get_key_display(binding)}  {binding.description}",
                partial(node.run_action, binding.action),
            )
    for name, place in PLACES.items():
        yield SystemCommand(place.title, place.purpose, partial(app.run_action, f"open('{name}')"))
    yield SystemCommand("Theme", "Change the colours", app.action_change_theme)
    yield SystemCommand("Help", "How it works, and the keys (f1)", partial(app.run_action, "help"))
    yield SystemCommand("Quit", "A half-typed question is kept (^q)", app.action_quit)
