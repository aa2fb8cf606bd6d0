"""Weighted logistic regression whose slopes are bounded below."""

from collections.abc import Sequence

_STEPS = 200
_SETTLED = 1e-9


def fit_logistic(
    signals: Sequence[Sequence[float]],
    outcomes: Sequence[float],
    weights: Sequence[float],
    centre: Sequence[float],
    pull: Sequence[float],
    least_slopes: Sequence[float],
) -> list[float]:
    """The intercept, then the slopes, each drawn to its `centre` by a ridge of strength `pull`.

    Projected Newton steps, since SciPy is too heavy for this one use.
    """
    import numpy as np
    from numpy.typing import NDArray

    x = np.column_stack([np.ones(len(signals)), np.array(signals, dtype=float)])
    y, w, middle, ridge = (np.array(v, dtype=float) for v in (outcomes, weights, centre, pull))
    lowest = np.array([-np.inf, *least_slopes])

    def loss(at: NDArray[np.float64]) -> float:
        log_odds = x @ at
        misfit = w @ (np.logaddexp(0, log_odds) - y * log_odds)
        return float(misfit + ridge @ (at - middle) ** 2 / 2)

    fitted = np.maximum(lowest, middle)
    for _ in range(_STEPS):
        chance = (1 + np.tanh(x @ fitted / 2)) / 2
        gradient = x.T @ (w * (chance - y)) + ridge * (fitted - middle)
        hessian = (x.T * (w * chance * (1 - chance))) @ x + np.diag(ridge)
        free = (fitted > lowest + _SETTLED) | (gradient < 0)
        step = np.zeros_like(fitted)
        step[free] = np.linalg.solve(hessian[np.ix_(free, free)], gradient[free])
        before = loss(fitted)
        while loss(moved := np.maximum(lowest, fitted - step)) > before:
            step /= 2
        distance, fitted = np.abs(moved - fitted).max(), moved
        if distance < _SETTLED:
            break
    return [float(value) for value in fitted]
