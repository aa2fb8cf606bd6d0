"""A row of buttons, each of which runs one of its screen's actions."""

from textual.containers import Horizontal
from textual.widgets import Button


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
