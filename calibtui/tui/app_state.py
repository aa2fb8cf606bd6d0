"""What the screens share while the app runs."""

from dataclasses import replace
from functools import cached_property

from calibtui.accounts.default_model import chosen_website
from calibtui.method.probes import join_truth
from calibtui.session.form import Form
from calibtui.session.session import Aside, Session
from calibtui.store.drafts import is_draft_of, load_draft, save_draft
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings


class AppState:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.form = load_draft()
        if not self.form.models and (website := chosen_website(settings)):
            self.form = replace(self.form, models=(website,))
        self.probe_in_hand = ("", "")
        """A probe and its truth, typed but not yet added."""
        self.asides: tuple[Aside, ...] = ()
        """The calls made for this form, such as for suggestions, which its session will keep."""
        self.deleted: list[Session] = []
        """Sessions deleted since the app started, which can still be brought back."""
        self._asked: Form | None = None
        self._on_disk = self.form

    @cached_property
    def store(self) -> SessionStore:
        return SessionStore()

    def begin(self, form: Form) -> None:
        self.form, self.probe_in_hand, self.asides, self._asked = form, ("", ""), (), None

    def mark_asked(self) -> None:
        """The form stays filled in, but is now in the history and needs no draft."""
        self._asked, self.asides = self.form, ()

    def delete(self, session_id: str) -> None:
        """It stays in memory, to be brought back. The form must not write its question out."""
        self.keep_draft()
        session = self.store.load(session_id)
        try:
            session = self.store.delete(session_id)
        finally:
            if not self.store.has(session_id):
                self.deleted.append(session)
                if is_draft_of(self.form, session):
                    self._asked, self.probe_in_hand = self.form, ("", "")

    def keep_draft(self) -> None:
        draft = Form() if self.form == self._asked else self.form
        if self.probe_in_hand[0].strip():
            draft = replace(self.form, probes=(*self.form.probes, join_truth(*self.probe_in_hand)))
        if draft != self._on_disk:
            save_draft(draft)
            self._on_disk = draft

    def close(self) -> None:
        self.keep_draft()
        if "store" in vars(self):
            self.store.close()
