"""Reads the public recordings that the default calibration is fitted on."""

from pathlib import Path

import msgspec

from calibtui.errors import InputError
from calibtui.method.kinds import Basis, Kind
from calibtui.method.prediction import Run
from calibtui.method.signals import FEWEST_ANSWERS
from calibtui.method.tolerance import DEFAULT_TOLERANCE
from calibtui.study.cases import Case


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


def read_recordings(data: Path) -> list[Recording]:
    files = sorted((data / "samples").glob("*.jsonl"))
    if not files:
        raise InputError(f"{data} has no samples/*.jsonl. Give the public recordings' folder.")
    decoder = msgspec.json.Decoder(Recording)
    recordings: list[Recording] = []
    for file in files:
        try:
            recordings += decoder.decode_lines(file.read_bytes())
        except (OSError, ValueError) as error:
            raise InputError(f"{file} cannot be read: {error}. Fetch it again.") from error
    return recordings


def cases_of(recordings: list[Recording], repeats: int | None = None) -> list[Case]:
    return [case for recording in recordings if (case := recording.case(repeats))]
