"""Saves a running session, and lets the run go on when the disk will not take it."""

from collections.abc import Callable
from dataclasses import replace

from calibtui.engine.run.events import Listener, Unsaved
from calibtui.errors import CalibtuiError, UnwritableError
from calibtui.session.reply import Reply
from calibtui.session.session import Aside, Session
from calibtui.store.sessions import SessionStore


class SessionSaver:
    def __init__(self, session: Session, store: SessionStore | None, listener: Listener) -> None:
        self.session = session
        self.is_saved = True
        self._store = store
        self._listener = listener

    def begin(self) -> None:
        """A damaged or newer database stops the run here, before anything is paid for."""
        self._attempt(lambda store: store.save(self.session), tolerated=UnwritableError)

    def add_reply(self, position: int, reply: Reply) -> None:
        session, earlier = self.session, self.session.replies.get(position)
        self.session = session.with_reply(position, reply)
        if earlier and earlier.was_billed and earlier.cost != 0:
            # The reply that this one replaces was paid for, and must stay in the cost.
            call = session.calls[position]
            failed = Aside("failed call", call.model, call.prompt, earlier)
            self.keep(replace(self.session, asides=(*session.asides, failed)))
        elif self.is_saved:
            self._attempt(lambda store: store.save_reply(self.session.id, position, reply))
        else:
            self.keep(self.session)

    def keep(self, session: Session) -> None:
        self.session = session
        self._attempt(lambda store: store.save(session))

    def _attempt(
        self,
        write: Callable[[SessionStore], None],
        tolerated: type[CalibtuiError] = CalibtuiError,
    ) -> None:
        if self._store is None:
            return
        try:
            write(self._store)
        except tolerated as error:
            if self.is_saved:
                self._listener(Unsaved(str(error)))
            self.is_saved = False
        else:
            self.is_saved = True
