"""Exact counts and chances."""

from math import isqrt
from unicodedata import ucd_3_2_0

import numpy as np
from scipy.stats import poisson


def percent(outcomes):
    return 100 * np.mean(list(outcomes))


def primes(below):
    sieve = np.arange(below) > 1
    for n in range(2, isqrt(below) + 1):
        if sieve[n]:
            sieve[n * n :: n] = False
    return sieve


def collatz_steps(n):
    steps = 0
    while n > 1:
        n, steps = 3 * n + 1 if n % 2 else n // 2, steps + 1
    return steps


def euclid_steps(a, b):
    return 1 + euclid_steps(b, a % b) if b else 0


def smooth_count(most, factors):
    if not factors or not most:
        return min(most, 1)
    return smooth_count(most, factors[1:]) + smooth_count(most // factors[0], factors)


def cidr_blocks(first, last):
    blocks = 0
    while first <= last:
        first += min(first & -first or 256, 1 << (last - first + 1).bit_length() - 1)
        blocks += 1
    return blocks


def run_chance(trials, chance, length):
    step = np.diag([chance] * length, k=1)
    step[:length, 0], step[length, length] = 1 - chance, 1
    return np.linalg.matrix_power(step, trials)[0, length]


def busiest_bin(balls, bins):
    """Independent Poisson counts, given their total, are the multinomial ones."""

    def none_over(most):
        one = poisson.pmf(np.arange(most + 1), balls / bins)
        total = np.eye(balls + 1)[0]
        for _ in range(bins):
            total = np.convolve(total, one)[: balls + 1]
        return total[balls] / poisson.pmf(balls, balls)

    return sum(1 - none_over(most) for most in range(balls))


def unicode_names(start, stop):
    """From the frozen 3.2 database, which every Python carries."""
    return (ucd_3_2_0.name(chr(code), "") for code in range(start, stop))
