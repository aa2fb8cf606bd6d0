"""Shorter runs cut from a case, so that one fit speaks for several repeat counts."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from calibtui.method.consensus import Consensus
from calibtui.method.prediction import Run
from calibtui.method.signals import FEWEST_ANSWERS, consensus_of
from calibtui.study.cases import Case

_LENGTHS = (3, 5, 7, 10)


@dataclass(frozen=True)
class Excerpt:
    case: Case
    """The case with only some of its repeats."""
    consensus: Consensus
    weight: float
    """One case's excerpts weigh 1 together, and each length weighs the same."""
    origin: int
    """Which case it was cut from."""


def repeats_of(run: Run) -> int:
    return len(run.answers) + run.against + run.missing


def excerpts_of(cases: Sequence[Case]) -> list[Excerpt]:
    excerpts = []
    for origin, case in enumerate(cases):
        total = repeats_of(case.run)
        lengths = [length for length in _LENGTHS if length < total] + [total]
        by_length = [runs for length in lengths if (runs := list(_cut(case.run, length)))]
        for runs in by_length:
            weight = 1 / (len(by_length) * len(runs))
            excerpts += [
                Excerpt(replace(case, run=run), consensus_of(run), weight, origin) for run in runs
            ]
    return excerpts


def _cut(run: Run, length: int) -> Iterator[Run]:
    # Sorted, then shuffled the same way each time: the order of the answers must not matter.
    answers = sorted(run.answers, key=lambda answer: (isinstance(answer, str), answer))
    total = repeats_of(run)
    if length == total:
        yield run
        return
    chooser = random.Random(repr(answers))
    places = sorted(range(total), key=lambda _: chooser.random())
    for start in range(0, total - length + 1, length):
        chosen = places[start : start + length]
        kept = tuple(answers[place] for place in chosen if place < len(answers))
        missing = sum(place >= total - run.missing for place in chosen)
        if len(kept) >= FEWEST_ANSWERS:
            yield replace(run, answers=kept, against=length - len(kept) - missing, missing=missing)
