"""Shorter runs cut from a case, so that one fit speaks for other counts of repeats and vendors."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations

from calibtui.method.consensus import Consensus
from calibtui.method.prediction import Run
from calibtui.method.signals import FEWEST_ANSWERS, consensus_of
from calibtui.study.cases import Case

_LENGTHS = (3, 5, 7, 10)
_PANELS_OF_A_SHAPE = 3


@dataclass(frozen=True)
class Excerpt:
    case: Case
    """The case with only some of its repeats."""
    consensus: Consensus
    weight: float
    """One case's excerpts share its weight, and each shape of run weighs the same."""
    origin: int
    """Which case it was cut from."""


def repeats_of(run: Run) -> int:
    return len(run.answers) + run.against + run.missing


def excerpts_of(cases: Sequence[Case]) -> list[Excerpt]:
    excerpts = []
    for origin, case in enumerate(cases):
        cuts = _panel_cuts(case.run) if case.run.sort.panel else _single_cuts(case.run)
        by_shape = [runs for runs in cuts if runs]
        for runs in by_shape:
            weight = case.weight / (len(by_shape) * len(runs))
            excerpts += [
                Excerpt(replace(case, run=run), consensus_of(run), weight, origin) for run in runs
            ]
    return excerpts


def smaller_panels(run: Run, repeats: Sequence[int], most: int) -> list[Run]:
    """Up to `most` runs, each with one vendor for each count of `repeats`, or all that it has."""
    slots: dict[str, list[int]] = defaultdict(list)
    for place, vendor in enumerate(run.vendors):
        slots[vendor].append(place)
    chooser = random.Random(repr((run.answers, repeats)))
    teams = list(combinations(sorted(slots), len(repeats)))
    found = []
    for team in chooser.sample(teams, min(most, len(teams))):
        by_depth = sorted(team, key=lambda vendor: (-len(slots[vendor]), chooser.random()))
        chosen = (
            chooser.sample(slots[vendor], min(count, len(slots[vendor])))
            for vendor, count in zip(by_depth, repeats, strict=True)
        )
        found.append(_only(run, sorted(chain.from_iterable(chosen))))
    return [each for each in found if each.answers and each.sort.panel]


def _panel_cuts(run: Run) -> list[list[Run]]:
    asked = Counter(run.vendors)
    depths = sorted({1, min(3, max(asked.values())), max(asked.values())})
    sizes = sorted({2, min(3, len(asked)), len(asked)})
    shapes = [(depth,) * size for size in sizes for depth in depths] + [(2, 1)] * (depths[-1] > 1)
    return [smaller_panels(run, shape, _PANELS_OF_A_SHAPE) for shape in shapes]


def _single_cuts(run: Run) -> list[list[Run]]:
    total = repeats_of(run)
    lengths = [length for length in _LENGTHS if length < total] + [total]
    return [list(_cut(replace(run, vendors=()), length)) for length in lengths]


def _only(run: Run, places: Sequence[int]) -> Run:
    """The places are in order, and run through the answers, those against, then those missing."""
    answers = tuple(run.answers[place] for place in places if place < len(run.answers))
    missing = sum(place >= repeats_of(run) - run.missing for place in places)
    vendors = tuple(run.vendors[place] for place in places if run.vendors)
    against = len(places) - len(answers) - missing
    return replace(run, answers=answers, against=against, missing=missing, vendors=vendors)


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
        cut = _only(replace(run, answers=tuple(answers)), sorted(places[start : start + length]))
        if len(cut.answers) >= FEWEST_ANSWERS:
            yield cut
