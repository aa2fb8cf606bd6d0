"""The truth of each estimated question in the bank, by its id."""

import html.entities
import zlib
from fractions import Fraction
from functools import reduce
from itertools import product
from math import pi, radians, sin, sqrt
from statistics import geometric_mean, mean, stdev

import fluids
import numpy as np
from periodictable import elements
from scipy.special import ellipk

from tests.study.references.counting import (
    busiest_bin,
    cidr_blocks,
    collatz_steps,
    euclid_steps,
    percent,
    primes,
    run_chance,
    smooth_count,
    unicode_names,
)
from tests.study.references.physics import (
    crest_factor,
    grid_resistance,
    hot_plate_percent,
    thrown_range,
    visible_percent,
)

UP_TO_BISMUTH = [elements[number] for number in range(1, 84)]
E12 = [
    v * 10**decade for v in (10, 12, 15, 18, 22, 27, 33, 39, 47, 56, 68, 82) for decade in range(5)
]
SEGMENTS = (6, 2, 5, 5, 4, 5, 6, 3, 7, 6)

TRUTHS = {
    "metal-density": lambda: mean(
        elements[z].density for z in [*range(21, 31), *range(39, 49), *range(72, 81)]
    ),
    "lanthanide-volume": lambda: mean(
        elements[z].mass / elements[z].density for z in range(57, 72)
    ),
    "radius-spread": lambda: 100 * stdev(e.covalent_radius for e in UP_TO_BISMUTH),
    "mean-capture": lambda: geometric_mean(elements[z].neutron.absorption for z in range(19, 43)),
    "mean-mass": lambda: mean(e.mass for e in UP_TO_BISMUTH[:40]),
    "top-isotope": lambda: mean(max(i.abundance for i in e) for e in UP_TO_BISMUTH[:42]),
    "name-length": lambda: mean(len(elements[z].name) for z in range(20, 55)),
    "carbon-share": lambda: percent(
        12.011 * c > 1.008 * h + 15.999 * o
        for c in range(1, 31)
        for h in range(2, 2 * c + 3, 2)
        for o in range(11)
    ),
    "pipe-walls": lambda: mean(fluids.piping.S80t),
    "gear-ratios": lambda: len({Fraction(a, b) for a in range(17, 121) for b in range(17, 121)}),
    "pendulum": lambda: mean(
        4 / sqrt(9.81) * ellipk(sin(radians(a) / 2) ** 2) for a in range(1, 180)
    ),
    "drag-range": lambda: mean(thrown_range(angle) for angle in range(10, 81, 10)),
    "stack-up": lambda: 100 * 2 * reduce(np.convolve, [np.full(5, 0.2)] * 11)[22 + 8 :].sum(),
    "air-column": lambda: mean(fluids.ATMOSPHERE_1976(z).rho for z in range(50, 27000, 100)),
    "sound-climb": lambda: sum(
        100 / fluids.ATMOSPHERE_1976(z).v_sonic for z in range(50, 63000, 100)
    ),
    "moody-mean": lambda: mean(
        fluids.friction_factor(float(r), float(e))
        for r in np.geomspace(1e4, 1e8, 40)
        for e in np.geomspace(1e-6, 0.05, 40)
    ),
    "air-temperature": lambda: mean(fluids.ATMOSPHERE_1976(z).T for z in range(50, 74000, 100)),
    "visible-share": lambda: mean(visible_percent(kelvins) for kelvins in range(2000, 4001, 100)),
    "hot-plate": lambda: hot_plate_percent(37),
    "resistor-pairs": lambda: len({a + b for a in E12 for b in E12}),
    "e12-error": lambda: mean(
        100 * min(abs(r - want) for r in E12) / want for want in range(100, 1001)
    ),
    "resistor-grid": lambda: grid_resistance(13, 29),
    "wire-areas": lambda: mean(pi / 4 * (0.127 * 92 ** ((36 - n) / 39)) ** 2 for n in range(1, 37)),
    "segments-lit": lambda: mean(
        sum(SEGMENTS[int(d)] for d in f"{h:02}{m:02}") for h in range(24) for m in range(60)
    ),
    "crest-factor": lambda: crest_factor(),
    "cidr-blocks": lambda: mean(cidr_blocks(a, b) for a in range(256) for b in range(a, 256)),
    "address-length": lambda: (
        3
        + len("172")
        + mean(len(str(n)) for n in range(16, 32))
        + 2 * mean(len(str(n)) for n in range(256))
    ),
    "torus-hops": lambda: (
        sum(
            sum(min(d, n - d) for d, n in zip(node, (7, 11, 18), strict=True))
            for node in product(range(7), range(11), range(18))
        )
        / (7 * 11 * 18 - 1)
    ),
    "burst-loss": lambda: 100 * run_chance(5000, 0.11, 5),
    "bit-stuffing": lambda: sum(f"{n:b}".count("11111") for n in range(200000)),
    "busiest-server": lambda: busiest_bin(300, 40),
    "primes-between": lambda: primes(1789000)[1234000:].sum(),
    "twin-primes": lambda: (primes(870000)[410000:-2] & primes(870000)[410002:]).sum(),
    "collatz": lambda: mean(collatz_steps(n) for n in range(13000, 17001)),
    "euclid": lambda: mean(euclid_steps(a, b) for a in range(2, 438) for b in range(1, a)),
    "square-bits": lambda: mean((n * n).bit_count() for n in range(1, 50001)),
    "float-sums": lambda: percent(
        a / 100 + b / 100 != (a + b) / 100 for a in range(1, 301) for b in range(1, 301)
    ),
    "reciprocals": lambda: sum(1 / n * n != 1 for n in range(1, 77001)),
    "fft-sizes": lambda: smooth_count(3700000, (2, 3, 5, 7, 11, 13)),
    "products": lambda: np.unique(np.outer(np.arange(512), np.arange(2048))).size,
    "unicode-names": lambda: mean(len(name) for name in unicode_names(0x2000, 0x2C00) if name),
    "unicode-with": lambda: sum("WITH" in name.split() for name in unicode_names(0, 0x20000)),
    "html-entities": lambda: mean(
        len(name) - 1 for name in html.entities.html5 if name.endswith(";")
    ),
    "crc-collisions": lambda: len({zlib.crc32(b"%d" % n) & 0xFFFF for n in range(50000)}),
    "near-inches": lambda: sum(min(n * 80 % 127, -n * 80 % 127) <= 4 for n in range(1, 7301)),
}
