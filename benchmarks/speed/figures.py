"""A line of the table, and how its two sides are measured in turn."""

import math
import statistics
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    work: str
    ours: str
    baseline: str
    ratio: str
    target: str
    holds: bool

    def __str__(self):
        cells = (self.work, self.ours, self.baseline, self.ratio, self.target)
        return f"| {' | '.join(cells)} | {'yes' if self.holds else '**no**'} |"


HEADER = "| Work | Measured | Baseline | Ratio | Target | Holds |\n|---|---|---|---|---|---|"


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def megabytes(count):
    return f"{count / 1e6:,.0f} MB"


def compared(work, ours, baseline, named, most, shown=duration, ratio=None):
    ratio = ratio or ours / baseline
    against = f"{shown(baseline)}, {named}"
    return Figure(work, shown(ours), against, f"{ratio:.2f}x", f"at most {most:g}x", ratio <= most)


def paired(work, ours, baseline, named, most):
    """The median of each round's own ratio, which a machine's changing speed moves least."""
    ratio = statistics.median(one / other for one, other in zip(ours, baseline, strict=True))
    times = statistics.median(ours), statistics.median(baseline)
    return compared(work, *times, named, most, ratio=ratio)


def weighed(work, count, limit):
    return Figure(work, megabytes(count), "", "", f"under {megabytes(limit)}", count < limit)


def in_turn(rounds, *sides):
    """Each side's results. The order flips every round, so that drift favours neither."""
    results = [[] for _ in sides]
    for number in range(rounds):
        for side, kept in [*zip(sides, results, strict=True)][:: -1 if number % 2 else 1]:
            kept.append(side())
    return results


def when_warm(rounds, *sides):
    """After a round that fills the system's caches, and does not count."""
    return [each[1:] for each in in_turn(rounds + 1, *sides)]


def medians(rounds, *sides):
    return [statistics.median(each) for each in when_warm(rounds, *sides)]


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]
