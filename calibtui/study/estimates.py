"""Figures with 95% bootstrap intervals. Each is None where there is too little data to tell.

Whole questions are drawn, since models and runs err on the same ones. The draws are seeded.
"""

import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from calibtui.study import metrics

DRAWS = 1000
FEWEST_QUESTIONS = 3
FEWEST_CASES = 6
FEWEST_FOR_AN_INTERVAL = 5
_DRAWS_AT_ONCE = 50
# Less variance than this is rounding error.
_FLAT = 1e-12

_Array = NDArray[np.float64]
Pair = tuple[str, float, float]
"""A question, a signal and an outcome."""


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Fit:
    """A least-squares line."""

    cases: int
    intercept: float
    slope: float
    r_squared: Estimate


def is_enough(questions: Sequence[str]) -> bool:
    return len(questions) >= FEWEST_CASES and len(set(questions)) >= FEWEST_QUESTIONS


def mean(values: Sequence[tuple[str, float]]) -> Estimate | None:
    """Of figures from 0 to 1, each with its question."""
    questions = [question for question, _ in values]
    if not is_enough(questions):
        return None
    value = statistics.fmean(each for _, each in values)
    count = len(set(questions))
    if len({each for _, each in values}) == 1 and count >= FEWEST_FOR_AN_INTERVAL:
        # Every draw would be the same, which is no proof of certainty: the rule of three.
        return Estimate(value, value * (1 - 3 / count), value + (1 - value) * 3 / count)
    sums = _drawn_sums(questions, np.array([(1.0, each) for _, each in values]))
    return _with_interval(value, sums[:, 1] / sums[:, 0])


def line(pairs: Sequence[Pair]) -> Fit | None:
    """None, too, where the signal or the outcome never varies."""
    questions = [question for question, _, _ in pairs]
    if not is_enough(questions):
        return None
    moments = _moments(pairs)
    [value] = _r_squared(moments.sum(axis=0, keepdims=True))
    if np.isnan(value):
        return None
    slope, intercept = statistics.linear_regression(
        [x for _, x, _ in pairs], [y for _, _, y in pairs]
    )
    drawn = _r_squared(_drawn_sums(questions, moments))
    return Fit(len(pairs), intercept, slope, _with_interval(float(value), drawn))


def r_squared_gain(pairs: Sequence[Pair], kept: Sequence[bool]) -> Estimate | None:
    """R² of the pairs that are kept, less R² of them all."""
    moments = _moments(pairs)
    both = np.hstack([moments, moments * np.array(kept)[:, None]])

    def gain(sums: _Array) -> _Array:
        after, before = np.hsplit(sums, 2)[::-1]
        return _r_squared(after) - _r_squared(before)

    [value] = gain(both.sum(axis=0, keepdims=True))
    if np.isnan(value):
        return None
    return _with_interval(float(value), gain(_drawn_sums([pair[0] for pair in pairs], both)))


def auroc(pairs: Sequence[Pair]) -> Estimate | None:
    """It takes enough right cases, and enough wrong ones."""
    sides = ([each for each, _, right in pairs if bool(right) is side] for side in (True, False))
    scores, rights = [score for _, score, _ in pairs], [bool(right) for _, _, right in pairs]
    value = metrics.auroc(scores, rights) if all(map(is_enough, sides)) else None
    if value is None:
        return None
    ranks, is_right = np.unique(scores, return_inverse=True)[1], np.array(rights)

    def weighted(weights: _Array) -> float:
        right = np.bincount(ranks, weights * is_right)
        wrong = np.bincount(ranks, weights * ~is_right)
        total = right.sum() * wrong.sum()
        return float((right * (wrong.cumsum() - wrong / 2)).sum() / total) if total else np.nan

    return _with_interval(value, _drawn([pair[0] for pair in pairs], weighted))


def _moments(pairs: Sequence[Pair]) -> _Array:
    x, y = np.array([pair[1:] for pair in pairs]).T
    x, y = x - x.mean(), y - y.mean()
    return np.column_stack([np.ones(len(pairs)), x, y, x * x, y * y, x * y])


def _r_squared(sums: _Array) -> _Array:
    with np.errstate(all="ignore"):
        _, x, y, xx, yy, xy = (sums / sums[:, :1]).T
        across, up = xx - x * x, yy - y * y
        figures = np.minimum(1.0, (xy - x * y) ** 2 / (across * up))
    return np.where((across > _FLAT) & (up > _FLAT), figures, np.nan)


def _numbered(questions: Sequence[str]) -> tuple[NDArray[np.intp], int]:
    numbers = {question: number for number, question in enumerate(sorted(set(questions)))}
    return np.array([numbers[question] for question in questions]), len(numbers)


def _draw_counts(questions: int) -> Iterator[_Array]:
    """How often each question is drawn, a few draws at a time, so that memory stays small."""
    if questions < FEWEST_FOR_AN_INTERVAL:
        return
    generator = np.random.default_rng(0)
    offsets = questions * np.arange(_DRAWS_AT_ONCE)[:, None]
    for _ in range(DRAWS // _DRAWS_AT_ONCE):
        chosen = generator.integers(questions, size=(_DRAWS_AT_ONCE, questions)) + offsets
        counts = np.bincount(chosen.ravel(), minlength=chosen.size)
        yield counts.reshape(chosen.shape).astype(float)


def _drawn_sums(questions: Sequence[str], terms: _Array) -> _Array:
    """For each draw, the sum of each column of `terms`."""
    numbers, count = _numbered(questions)
    by_question = np.column_stack([np.bincount(numbers, column) for column in terms.T])
    sums = [np.einsum("dq,qt->dt", counts, by_question) for counts in _draw_counts(count)]
    return np.vstack(sums) if sums else np.empty((0, terms.shape[1]))


def _drawn(questions: Sequence[str], figure: Callable[[_Array], float]) -> _Array:
    numbers, count = _numbered(questions)
    return np.array([figure(draw[numbers]) for counts in _draw_counts(count) for draw in counts])


def _with_interval(value: float, drawn: _Array) -> Estimate:
    figures = drawn[~np.isnan(drawn)]
    if len(figures) <= DRAWS / 2:
        return Estimate(value)
    low, high = np.quantile(figures, [0.025, 0.975])
    return Estimate(value, min(value, float(low)), max(value, float(high)))
