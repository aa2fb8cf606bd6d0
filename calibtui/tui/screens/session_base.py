"""A screen about one session, which keeps the user's changes to it."""

from dataclasses import replace

from textual import work

from calibtui.engine import workflows
from calibtui.engine.revise.corrections import Change
from calibtui.errors import StoreError
from calibtui.plaintext import encodable
from calibtui.session.form import form_to_run_again
from calibtui.session.session import Session
from calibtui.tui import routes
from calibtui.tui.dialogs.line import LineDialog
from calibtui.tui.screens.base import AppScreen


class SessionScreen(AppScreen):
    session: Session

    def change(self, change: Change) -> Session:
        """Where it cannot be saved, the change still shows, and can be exported."""
        self.show_problem(None)
        try:
            self.session = workflows.change(self.session, change, self.state.store)
        except StoreError as error:
            self.session = change(self.session)
            self.show_problem(f"This change is not saved. {error}")
        return self.session

    async def show_change(self) -> None:
        raise NotImplementedError

    async def ask_and_change(self, dialog: LineDialog[Session]) -> None:
        if await self.app.push_screen_wait(dialog):
            await self.show_change()

    def action_again(self) -> None:
        self.state.begin(form_to_run_again(self.session.plan, self.session.id))
        self.post_message(routes.ToQuestion())

    @work
    async def action_notes(self) -> None:
        def keep(typed: str) -> Session:
            return self.change(lambda session: replace(session, notes=encodable(typed).strip()))

        hint = "Notes are searched, and go into exports."
        await self.ask_and_change(
            LineDialog("Notes", hint, "Notes", keep, value=self.session.notes)
        )

    @work
    async def action_export(self) -> None:
        from calibtui.tui.dialogs.export import export_session

        if path := await export_session(self.app, self.session):
            self.tell(f"Exported to {path.absolute()}")
