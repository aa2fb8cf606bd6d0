"""A row of buttons, each of which runs one of its screen's actions."""

from textual import widgets
from textual.containers import Horizontal


class Button(widgets.Button, inherit_css=False):
    """Styled by app.tcss alone: Textual's sheet, for a dozen other looks, is slow to parse."""


class Buttons(Horizontal):
    """Takes pairs of a label and an action. The last is the main one."""

    def __init__(self, *choices: tuple[str, str]) -> None:
        super().__init__(
            *(
                Button(
                    label,
                    "primary" if index == len(choices) else "default",
                    id=f"do-{action}",
                    action=f"screen.{action}",
                    compact=True,
                )
                for index, (label, action) in enumerate(choices, 1)
            )
        )
