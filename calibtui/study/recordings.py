"""Reads the public recordings that the default calibration is fitted on."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import msgspec

from calibtui.errors import InputError
from calibtui.method.kinds import Basis, Kind
from calibtui.method.panel import panel_label
from calibtui.method.prediction import Run
from calibtui.method.signals import FEWEST_ANSWERS
from calibtui.method.tolerance import DEFAULT_TOLERANCE
from calibtui.providers.families import vendor_of
from calibtui.study.cases import Case

NOT_FITTED = ("news_false_premise",)
"""Its questions were built to mislead, so it is reported as the worst case."""
_Row = TypeVar("_Row")


class Recording(msgspec.Struct, frozen=True):
    source: str
    model: str
    question: str
    basis: Basis
    kind: Kind
    truth: float
    answers: tuple[float | None, ...]
    subset: str = ""

    def case(self, repeats: int | None = None) -> Case | None:
        """From the first `repeats` repeats, or all. None with too few answers among them."""
        asked = self.answers[:repeats]
        answers = tuple(answer for answer in asked if answer is not None)
        if len(answers) < FEWEST_ANSWERS:
            return None
        missing = len(asked) - len(answers)
        run = Run(self.kind, self.basis, DEFAULT_TOLERANCE, answers, missing=missing)
        return Case(self.question, self.model, run, self.truth)


class Member(msgspec.Struct, frozen=True):
    model: str
    answers: tuple[float | str | None, ...]


class PanelRecording(msgspec.Struct, frozen=True):
    question: str
    basis: Basis
    kind: Kind
    truth: float | str
    panel: tuple[Member, ...]

    def case(self, members: Sequence[Member]) -> Case:
        given = [(each, vendor_of(member.model)) for member in members for each in member.answers]
        given.sort(key=lambda each: each[0] is None)
        answers = tuple(answer for answer, _ in given if answer is not None)
        run = Run(
            self.kind,
            self.basis,
            DEFAULT_TOLERANCE,
            answers,
            missing=len(given) - len(answers),
            vendors=tuple(vendor for _, vendor in given),
            two_sided=self.truth in ("yes", "no"),
        )
        return Case(self.question, panel_label(each.model for each in members), run, self.truth)

    def cases(self) -> list[Case]:
        """The whole panel, and each model alone. Of a choice, each answer stands alone."""
        alone = [each for each in self.panel if len(each.answers) >= FEWEST_ANSWERS]
        if self.kind is Kind.CHOICE:
            alone = [Member(each.model, each.answers[:1]) for each in self.panel]
        whole = self.case(self.panel)
        singles = [replace(self.case([each]), weight=1 / len(alone)) for each in alone]
        return [whole] * whole.run.sort.panel + singles


def read_recordings(data: Path) -> list[Recording]:
    return [row for rows in _read(data, "samples", Recording).values() for row in rows]


def read_panels(data: Path) -> dict[str, list[PanelRecording]]:
    """By the name of their file."""
    return _read(data, "panels", PanelRecording)


def _read(data: Path, folder: str, row: type[_Row]) -> dict[str, list[_Row]]:
    files = sorted((data / folder).glob("*.jsonl"))
    if not files:
        raise InputError(f"{data} has no {folder}/*.jsonl. Give the public recordings' folder.")
    decoder, found = msgspec.json.Decoder(row), {}
    for file in files:
        try:
            found[file.stem] = decoder.decode_lines(file.read_bytes())
        except (OSError, ValueError) as error:
            raise InputError(f"{file} cannot be read: {error}. Fetch it again.") from error
    return found


def cases_of(recordings: list[Recording], repeats: int | None = None) -> list[Case]:
    return [case for recording in recordings if (case := recording.case(repeats))]
