"""Probes: easy questions, asked without search, that show whether a model knows the topic."""

import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from calibtui.errors import InputError
from calibtui.method.kinds import Answer
from calibtui.method.topic import DASHES, shares_topic, with_season_ends


class Role(StrEnum):
    GATE = "gate"
    MAP = "map"


MAX_PROBES = 50
TRUTH_MARK = "=>"

_BRACES = re.compile(r"(?<!\\)\{(?=[^{}]*?(?:,|\.\.))([^{}]*+)\}")
_RANGE = re.compile(r"\s*(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})\s*")


class Outcome(StrEnum):
    ANSWERED = "answered"
    CORRECT = "correct"
    WRONG = "wrong"
    REFUSED = "refused"
    UNCLEAR = "unclear"
    """The reply is neither plainly an answer nor plainly a refusal."""
    SEARCHED = "searched"
    FAILED = "failed"

    @property
    def passes(self) -> bool:
        return self in (Outcome.ANSWERED, Outcome.CORRECT, Outcome.WRONG)


@dataclass(frozen=True)
class Probe:
    text: str
    role: Role = Role.GATE
    truth: str | None = None
    variant: str | None = None
    """What filled the template's braces, such as "2023"."""


@dataclass(frozen=True)
class ProbeResult:
    probe: Probe
    outcome: Outcome
    answer: Answer | None = None
    accuracy: float | None = None
    """Against the probe's truth, where it has one."""


def expand_probe(written: str, question: str) -> list[Probe]:
    """`Who won in {2021..2025}? => {a,b,c,d,e}` becomes five probes, each with its role."""
    template, truth = split_truth(written)
    if not template:
        raise InputError("A probe is empty. Write an easy question on the same topic.", "probes")
    parts = _BRACES.split(template)
    choices = [_values(inside) for inside in parts[1::2]]
    check_probe_count(math.prod(len(values) for values in choices))
    fillings = list(itertools.product(*choices))
    nearest = _nearest(fillings, question)
    probes = []
    for filling, is_nearest, own in zip(fillings, nearest, _truths(truth, nearest), strict=True):
        text = _fill(parts[::2], filling)
        role = default_role(text, question) if is_nearest else Role.MAP
        probes.append(Probe(text, role, own, " ".join(filling) or None))
    return probes


def default_role(probe: str, question: str) -> Role:
    """An answer on another topic cannot show that the model knows this one."""
    return Role.GATE if shares_topic(probe, question) else Role.MAP


def split_truth(written: str) -> tuple[str, str | None]:
    template, mark, truth = written.rpartition(TRUTH_MARK)
    return (template.strip(), truth.strip() or None) if mark else (written.strip(), None)


def join_truth(template: str, truth: str) -> str:
    return f"{template.strip()} {TRUTH_MARK} {truth.strip()}" if truth.strip() else template.strip()


def check_probe_count(count: int) -> None:
    if count > MAX_PROBES:
        made = f"{count:,}" if count <= 10**12 else "over a trillion"
        raise InputError(
            f"That makes {made} probes, and the limit is {MAX_PROBES}. "
            "Narrow the range: five years is usually enough.",
            "probes",
        )


def _values(inside: str) -> list[str]:
    if match := _RANGE.fullmatch(inside):
        first, last = int(match[1]), int(match[2])
        check_probe_count(abs(last - first) + 1)
        step = 1 if first <= last else -1
        width = max((len(end) for end in match.groups() if end.startswith("0")), default=1)
        return [f"{number:0{width}}" for number in range(first, last + step, step)]
    values = [value.strip() for value in inside.split(",")]
    if len(values) < 2 or not all(values):
        raise InputError(
            f"{{{inside[:40]}}} is neither a range like {{2021..2025}} nor a list like {{a,b}}. "
            "Write \\{ for a plain brace.",
            "probes",
        )
    return values


def _fill(fixed: Sequence[str], filling: Sequence[str]) -> str:
    pairs = zip(fixed, [*filling, ""], strict=True)
    return "".join(text.replace("\\{", "{").replace("\\}", "}") + value for text, value in pairs)


def _nearest(fillings: Sequence[Sequence[str]], question: str) -> list[bool]:
    """Which variants share the most values with the question. Only those can be its gates."""
    question = with_season_ends(question)
    shared = [sum(_stands_in(value, question) for value in filling) for filling in fillings]
    return [count == max(shared) for count in shared]


def _stands_in(value: str, question: str) -> bool:
    word = re.escape(value.translate(DASHES))
    # "FY2023" holds 2023, but "12,023" and "2023.5" do not.
    edges = r"(?<!\d)(?<!\d[.,]){}(?![.,]?\d)" if value.isdigit() else r"(?<!\w){}(?!\w)"
    return re.search(edges.format(word), question, re.IGNORECASE) is not None


def _truths(truth: str | None, nearest: Sequence[bool]) -> list[str | None]:
    """One truth a probe. A single truth belongs to the variants nearest to the question."""
    listed = _BRACES.fullmatch(truth) if truth else None
    if not listed:
        return [truth if is_nearest else None for is_nearest in nearest]
    values = _values(listed[1])
    if len(values) != len(nearest):
        raise InputError(
            f"There are {len(values)} true answers for {len(nearest)} probes. "
            "Give one for each, in the same order, with ? for any that you do not know.",
            "probes",
        )
    return [None if value == "?" else value for value in values]
