"""A study as the app asks for it: where its questions come from, and its design."""

import os
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import PurePath

from calibtui.errors import InputError
from calibtui.loading import Need, load_rows
from calibtui.plaintext import one_line
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings
from calibtui.study.bank import bank
from calibtui.study.planning import BANK, SAVED_STUDY, Design, Trial, bank_name, plan_study


class Source(StrEnum):
    QUICK_BANK = "quick"
    FULL_BANK = "full"
    FILE = "file"


@dataclass(frozen=True)
class StudyRequest:
    source: Source = Source.QUICK_BANK
    file: str = ""
    design: Design = field(default_factory=Design)

    @property
    def name(self) -> str:
        if self.source is Source.FILE:
            return PurePath(self.file).name
        return bank_name(self.source is Source.QUICK_BANK)

    @property
    def origin(self) -> str:
        """What a calibration that learns from it will say that it rests on."""
        return SAVED_STUDY if self.source is Source.FILE else BANK

    def plan(self, settings: Settings, store: SessionStore) -> list[Trial]:
        if self.source is not Source.FILE:
            return plan_study(bank(self.source is Source.QUICK_BANK), self.design, settings, store)
        # Standard input is the app's own keyboard.
        if self.file in ("", "-"):
            raise InputError("Type the path of a file of questions with their truths.", "file")
        if not os.path.exists(os.path.expanduser(self.file)):  # noqa: PTH110, PTH111 - never raise
            raise InputError(
                f"There is no file {one_line(self.file, 200)}. Check the path.", "file"
            )
        return plan_study(load_rows(self.file, Need.TRUTH), self.design, settings, store)
