"""Solutions that take more than one line."""

from math import cos, cosh, expm1, hypot, log, log10, pi, radians, sin, sinh

import numpy as np
from scipy import constants
from scipy.integrate import quad, solve_ivp
from scipy.optimize import brentq


def noise_figure(stages):
    factor, gain = 1, 1
    for gain_db, figure_db in stages:
        factor += (10 ** (figure_db / 10) - 1) / gain
        gain *= 10 ** (gain_db / 10)
    return 10 * log10(factor)


def transmissibility(ratio, damping):
    return hypot(1, 2 * damping * ratio) / hypot(1 - ratio**2, 2 * damping * ratio)


def catenary_sag(span, length):
    a = brentq(lambda a: 2 * a * sinh(span / 2 / a) - length, 1, 1000)
    return a * (cosh(span / 2 / a) - 1)


def lagged_pipe_loss():
    def conducted(surface):
        return 2 * pi * 0.045 * (453.15 - surface) / log(70 / 30)

    def shed(surface):
        radiated = 0.85 * constants.sigma * (surface**4 - 293.15**4)
        return pi * 0.14 * (4 * (surface - 293.15) + radiated)

    return conducted(brentq(lambda surface: conducted(surface) - shed(surface), 293, 453))


def thrown_range(degrees):
    def motion(_, state):
        _, _, across, up = state
        drag = 0.011 * hypot(across, up)
        return across, up, -drag * across, -9.81 - drag * up

    def lands(_, state):
        return state[1]

    lands.terminal, lands.direction = True, -1
    start = 0, 0, 70 * cos(radians(degrees)), 70 * sin(radians(degrees))
    return solve_ivp(motion, (0, 60), start, events=lands, rtol=1e-9, atol=1e-9).y[0, -1]


def visible_percent(kelvins):
    scale = constants.h * constants.c / (constants.k * kelvins)
    return 100 * 15 / pi**4 * quad(lambda x: x**3 / expm1(x), scale / 700e-9, scale / 400e-9)[0]


def hot_plate_percent(celsius):
    n = np.arange(1, 4000, 2) * pi

    def excess(depth, x):
        decay = (np.exp(-n * depth) - np.exp(-n * (2 - depth))) / -np.expm1(-2 * n)
        return (400 / n * np.sin(n * x) * decay).sum() - celsius

    across = (np.arange(100) + 0.5) / 200
    return 100 * np.mean([brentq(excess, 1e-3, 1, args=(x,)) for x in across])


def grid_resistance(rows, columns):
    def chain(nodes):
        steps = np.diff(np.eye(nodes), axis=0)
        return steps.T @ steps

    conductance = np.kron(chain(rows), np.eye(columns)) + np.kron(np.eye(rows), chain(columns))
    # The last corner is ground, and one ampere enters at the first.
    return np.linalg.solve(conductance[:-1, :-1], np.eye(rows * columns - 1)[0])[0]


def crest_factor():
    time = np.linspace(0, 2 * pi, 100_000, endpoint=False)
    wave = sum(np.cos(k * time + k**3) for k in range(1, 51))
    return np.abs(wave).max() / np.sqrt(np.mean(wave**2))
