"""Errors whose message is written for people: what happened, then what to do."""


class CalibtuiError(Exception):
    """Something failed that the input did not cause."""

    exit_code = 1


class InputError(CalibtuiError):
    """What the user typed or supplied cannot be used."""

    exit_code = 2

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class StoreError(CalibtuiError):
    """A file that calibtui keeps cannot be read or written."""


class UnwritableError(StoreError):
    """The disk is full, or the folder is read-only. What is there already is sound."""
