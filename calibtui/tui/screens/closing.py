"""A screen whose background work ends before its widgets do."""

from typing import TypeVar

from textual.screen import Screen

Result = TypeVar("Result")


class TidyScreen(Screen[Result]):
    async def _message_loop_exit(self) -> None:
        # Textual cancels workers only once the widgets are gone. One that woke between would crash.
        self.workers.cancel_node(self)
        await super()._message_loop_exit()
