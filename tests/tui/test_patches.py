"""Background work that ends just as its screen closes."""

import asyncio

import pytest
from textual.widgets import Static

from calibtui.tui.dialogs.help import HelpDialog
from calibtui.tui.screens.question import QuestionScreen
from tests.tui.scripts import model


@pytest.mark.parametrize("screen_over", [lambda _: QuestionScreen(), HelpDialog])
def test_worker_that_wakes_while_its_screen_closes_does_not_crash(use_app, serve, screen_over):
    serve(model())

    async def story(user):
        screen, closing = screen_over(user.app.screen), asyncio.Event()
        await user.app.push_screen(screen)
        problem = screen.query_one("#problem")

        class LastToGo(Static):
            async def on_unmount(self):
                while problem.is_attached:  # noqa: ASYNC110  Textual has no event for this.
                    await asyncio.sleep(0)
                closing.set()
                await asyncio.sleep(0.01)

        async def late_work():
            await closing.wait()
            screen.show_problem("Too late")

        await screen.mount(LastToGo())
        worker = screen.run_worker(late_work())
        await user.app.pop_screen()
        return worker.state.name

    assert use_app(story) == "CANCELLED"
