"""Accuracy, stability and the ceiling."""

import math
from collections.abc import Sequence


def accuracy(answer: float, truth: float) -> float | None:
    """One minus the relative error, which can be negative. None for a miss of a zero truth."""
    if answer == truth:
        return 1.0
    return 1 - abs(answer / truth - 1) if truth else None


def stability(answers: Sequence[float]) -> float | None:
    """One minus the sample coefficient of variation (Jadair). None where signs differ."""
    if len(answers) < 2 or min(answers) < 0 < max(answers):
        return None
    if min(answers) == max(answers):
        return 1.0
    sizes = _scaled_sizes(answers)
    mean = math.fsum(sizes) / len(sizes)
    variance = math.fsum((size - mean) ** 2 for size in sizes) / (len(sizes) - 1)
    return 1 - math.sqrt(variance) / mean


def ceiling(answers: Sequence[float]) -> float | None:
    """The best mean accuracy that any truth gives. None where signs differ or zero is mixed in.

    The summed error is Σ a·|1/t − 1/a|, which is least at the median weighted by size.
    """
    if min(answers) == max(answers):
        return 1.0
    if min(answers) <= 0 <= max(answers):
        return None
    sizes = sorted(_scaled_sizes(answers))
    weight_to_pass = math.fsum(sizes) / 2
    for best_truth in sizes:
        weight_to_pass -= best_truth
        if weight_to_pass <= 0:
            break
    return 1 - math.fsum(abs(size / best_truth - 1) for size in sizes) / len(sizes)


def group_stability(group_sizes: Sequence[int]) -> float | None:
    """One minus the groups' entropy over its maximum (after Farquhar et al., Nature 2024)."""
    count = sum(group_sizes)
    if count < 2:
        return None
    # This form of 1 - H / ln(n) is exactly 1 for one group, and exactly 0 for no two alike.
    return math.fsum(size * math.log(size) for size in group_sizes) / (count * math.log(count))


def _scaled_sizes(answers: Sequence[float]) -> list[float]:
    # Both formulas ignore scale, and squares of answers near 1e200 would overflow.
    largest = max(abs(answer) for answer in answers)
    return [abs(answer) / largest for answer in answers]
