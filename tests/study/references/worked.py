"""The truth of each worked question in the bank, by its id."""

import ipaddress
from math import exp, log, pi, sqrt, tan, tanh

import fluids
from scipy import constants
from scipy.integrate import quad
from scipy.optimize import brentq
from scipy.special import erfcinv
from scipy.stats import binom, poisson

from tests.study.references.physics import (
    catenary_sag,
    lagged_pipe_loss,
    noise_figure,
    transmissibility,
)
from tests.study.references.units import convert

TRUTHS = {
    "ohms-law": lambda: 12 / 4,
    "heater-energy": lambda: 2 * 3,
    "parallel-pair": lambda: 1 / (1 / 100 + 1 / 100),
    "battery-life": lambda: 2000 / 100,
    "led-resistor": lambda: (5 - 2) / 0.02,
    "rc-cutoff": lambda: 1 / (2 * pi * 4700 * 33e-9),
    "loaded-divider": lambda: 24 / (1 + 15 * (1 / 10 + 1 / 22)),
    "motor-current": lambda: 15000 / (0.91 * 0.84 * sqrt(3) * 400),
    "buck-ripple": lambda: (19 - 3.3) * (3.3 / 19) / (450e3 * 6.8e-6),
    "noise-cascade": lambda: noise_figure([(-1.8, 1.8), (14, 1.3), (-7, 7.5), (0, 6)]),
    "diode-current": lambda: (
        1000 * brentq(lambda i: 47 * i + 1.75 * 0.02585 * log(1 + i / 2.5e-9) - 0.9, 0, 1)
    ),
    "line-impedance": lambda: abs(
        50 * (23 - 61j + 50j * tan(2 * pi * 0.137)) / (50 + 1j * (23 - 61j) * tan(2 * pi * 0.137))
    ),
    "bridge-current": lambda: (
        1000 * 10 * (330 / 450 - 220 / 690) / (120 * 330 / 450 + 470 * 220 / 690 + 68)
    ),
    "second-law": lambda: 10 * 5,
    "gear-speed": lambda: 300 * 20 / 60,
    "trip-speed": lambda: 120 / 2,
    "kinetic-energy": lambda: 4 * 3**2 / 2,
    "shaft-torque": lambda: 7500 / (1450 * 2 * pi / 60),
    "cantilever": lambda: 150 * 800**3 / (3 * 200e3 * 30 * 12**3 / 12),
    "tube-buckling": lambda: pi**2 * 205e3 * pi * (48**4 - 42**4) / 64 / 3200**2 / 1000,
    "bearing-life": lambda: (29.6 / 3.4) ** 3 * 1e6 / (1750 * 60),
    "isolator": lambda: 100 * transmissibility(1380 * pi / 30 / sqrt(240e3 / 85), 0.12),
    "catenary-sag": lambda: catenary_sag(span=100, length=137),
    "contact-pressure": lambda: (
        (6 * 85 / ((1 - 0.27**2) / 310e3 + (1 - 0.3**2) / 208e3) ** 2 / (pi**3 * 6.35**2))
        ** (1 / 3)
    ),
    "tank-fill": lambda: 500 / 50,
    "reynolds": lambda: fluids.Reynolds(V=2.4, D=0.065, rho=870, mu=0.032),
    "pipe-loss": lambda: (
        fluids.one_phase_dP(0.011 * 998, 998, 1e-3, 0.0779, 0.046e-3, 240, Method="Colebrook")
        / 1000
    ),
    "tank-level": lambda: (
        1000 * fluids.TANK(D=1.8, L=4.5, horizontal=True).h_from_V(2.15, "brenth")
    ),
    "channel-depth": lambda: brentq(
        lambda y: (
            (y * (2.5 + 1.5 * y)) ** (5 / 3)
            / (2.5 + 2 * y * sqrt(3.25)) ** (2 / 3)
            * sqrt(0.0012)
            / 0.017
            - 14
        ),
        0.1,
        9,
    ),
    "heat-water": lambda: 2 * 10 * 4.2,
    "junction": lambda: 25 + 2 * 20,
    "carnot": lambda: 100 * (1 - 308.15 / 813.15),
    "lmtd": lambda: (78 - 55) / log(78 / 55),
    "lagged-pipe": lambda: lagged_pipe_loss(),
    "pin-fin": lambda: (
        sqrt(38 * pi * 0.005 * 167 * pi * 0.005**2 / 4)
        * 65
        * tanh(sqrt(4 * 38 / (167 * 0.005)) * 0.09)
    ),
    "bar-stress": lambda: 5000 / 100,
    "block-density": lambda: 80 / 10,
    "rail-growth": lambda: 36000 * 11.7e-6 * (47 + 12),
    "von-mises": lambda: sqrt(140**2 + 140 * 55 + 55**2 + 3 * 62**2),
    "crack-growth": lambda: quad(
        lambda a: 1 / (6.9e-12 * (1.12 * 135 * sqrt(pi * a)) ** 3.2), 0.0006, 0.014
    )[0],
    "carburising": lambda: (
        (0.0011 / (2 * erfcinv((0.42 - 0.18) / (1.05 - 0.18)))) ** 2 / 2.3e-11 / 3600
    ),
    "molarity": lambda: 6 / 2,
    "half-life": lambda: 80 / 2 ** (10 / 5),
    "gas-bottle": lambda: 200e5 * 0.05 * 0.02801 / (constants.R * 288.15),
    "arrhenius": lambda: exp(72000 / constants.R * (1 / 298.15 - 1 / 358.15)),
    "flash-drum": lambda: (
        100
        * brentq(
            lambda v: sum(
                z * (k - 1) / (1 + v * (k - 1)) for z, k in ((0.25, 3.8), (0.35, 1.15), (0.4, 0.27))
            ),
            0,
            1,
        )
    ),
    "download": lambda: 100 / 20,
    "subnet-hosts": lambda: len(list(ipaddress.ip_network("10.0.0.0/21").hosts())),
    "shannon": lambda: 20 * log(1 + 10**1.7, 2),
    "path-loss": lambda: 20 * log(4 * pi * 7300 * 5.8e9 / constants.c, 10),
    "trunk-blocking": lambda: 100 * poisson.pmf(52, 41.5) / poisson.cdf(52, 41.5),
    "raid-capacity": lambda: (4 - 1) * 2,
    "amdahl": lambda: 1 / (0.07 + 0.93 / 24),
    "downtime": lambda: 30 * 24 * 60 * (1 - 0.9995),
    "bloom-filter": lambda: 100 * (1 - (1 - 1 / 1.5e6) ** (6 * 210000)) ** 6,
    "quorum-loss": lambda: binom.sf(3, 9, 0.035) * 365 * 24 * 60,
    "kmh-to-ms": lambda: convert(36, "km/h", "m/s"),
    "fuel-use": lambda: 100 * 3.785 / (34 * 1.609),
}
