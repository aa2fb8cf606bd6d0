"""The truth of each of the bank's probes, by its text."""

import ftplib
import hashlib
import http.client
import ipaddress
import math
import socket
import statistics
import string

import numpy as np
from periodictable import elements, formula
from scipy import constants

from tests.study.references.counting import primes
from tests.study.references.units import convert

TRUTHS = {
    "How many milliamperes are there in one ampere?": lambda: convert(1, "A", "mA"),
    "What voltage, in volts, drives 2 A through a 5 ohm resistor?": lambda: 2 * 5,
    "How many ohms are there in one kilohm?": lambda: convert(1, "kohm", "ohm"),
    "What is the total resistance, in ohms, of 10 ohms and 30 ohms in series?": lambda: 10 + 30,
    "How many nanofarads are there in one microfarad?": lambda: convert(1, "uF", "nF"),
    "How many hertz are there in one kilohertz?": lambda: convert(1, "kHz", "Hz"),
    "What is the period of a 50 Hz wave, in milliseconds?": lambda: 1000 / 50,
    "A power ratio of 100 is how many decibels?": lambda: 10 * math.log10(100),
    "How many degrees apart are the phases of a balanced three-phase supply?": lambda: 360 / 3,
    "How many watts are there in one kilowatt?": lambda: convert(1, "kW", "W"),
    "How many bits are there in one byte?": lambda: convert(1, "byte", "bit"),
    "How many different values can four bits hold?": lambda: 2**4,
    "What is the largest value of an unsigned 8-bit integer?": lambda: np.iinfo(np.uint8).max,
    "What is hexadecimal 10 in decimal?": lambda: int("10", 16),
    "What is binary 101 in decimal?": lambda: int("101", 2),
    "How many bits long is an IPv4 address?": lambda: ipaddress.IPV4LENGTH,
    "Which TCP port does plain HTTP use by default?": lambda: http.client.HTTP_PORT,
    "Which HTTP status code means OK?": lambda: http.HTTPStatus.OK,
    "Which TCP port does an FTP control connection use by default?": lambda: ftplib.FTP_PORT,
    "What is the IP protocol number of TCP?": lambda: socket.IPPROTO_TCP,
    "What is the decimal ASCII code of the space character?": lambda: ord(" "),
    "How many bits long is an IEEE 754 double-precision number?": lambda: np.finfo(np.float64).bits,
    "How many bits long is an MD5 digest?": lambda: (
        hashlib.md5(usedforsecurity=False).digest_size * 8
    ),
    "How many milliseconds are there in one second?": lambda: convert(1, "s", "ms"),
    "How many seconds are there in one minute?": lambda: convert(1, "min", "s"),
    "How many hours are there in one day?": lambda: convert(1, "day", "h"),
    "How many minutes are there in one hour?": lambda: convert(1, "h", "min"),
    "How many millimetres are there in one metre?": lambda: convert(1, "m", "mm"),
    "How many metres are there in one kilometre?": lambda: convert(1, "km", "m"),
    "How many inches are there in one foot?": lambda: convert(1, "ft", "inch"),
    "How many ounces are there in one avoirdupois pound?": lambda: convert(1, "lb", "oz"),
    "How many grams are there in one kilogram?": lambda: convert(1, "kg", "g"),
    "How many litres are there in one cubic metre?": lambda: convert(1, "m**3", "L"),
    "How many US quarts are there in one US gallon?": lambda: convert(1, "gallon", "quart"),
    "How many kilopascals are there in one bar?": lambda: convert(1, "bar", "kPa"),
    "How many kilopascals are there in one megapascal?": lambda: convert(1, "MPa", "kPa"),
    "How many joules are there in one kilojoule?": lambda: convert(1, "kJ", "J"),
    "How many degrees are there in one full turn?": lambda: convert(1, "turn", "degree"),
    "What is pi, to two decimal places?": lambda: round(math.pi, 2),
    "What force, in newtons, accelerates 2 kg at 3 metres per second squared?": lambda: 2 * 3,
    "What torque, in newton metres, does 10 N exert at right angles to a 2 m lever?": lambda: (
        10 * 2
    ),
    "What stress, in pascals, does 100 N put on an area of 2 square metres?": lambda: 100 / 2,
    "How far, in metres, does 20 N stretch a spring of 10 N/m?": lambda: 20 / 10,
    "How far, in metres, does a cart travel in 4 seconds at 5 m/s?": lambda: 4 * 5,
    "What is 0 degrees Celsius in kelvins?": lambda: constants.zero_Celsius,
    "What is 0 degrees Celsius in degrees Fahrenheit?": lambda: convert(0, "degC", "degF"),
    "How many joules does a 50 W heater deliver in 4 seconds?": lambda: 50 * 4,
    "What is the atomic number of carbon?": lambda: elements.C.number,
    "What is the atomic number of oxygen?": lambda: elements.O.number,
    "What is the atomic number of helium?": lambda: elements.He.number,
    "What is the atomic number of aluminium?": lambda: elements.Al.number,
    "What is the atomic number of silicon?": lambda: elements.Si.number,
    "What is the atomic number of copper?": lambda: elements.Cu.number,
    "What is the atomic number of gold?": lambda: elements.Au.number,
    "What is the atomic number of uranium?": lambda: elements.U.number,
    "What is the atomic number of boron?": lambda: elements.B.number,
    "What is the atomic mass of carbon, to the nearest dalton?": lambda: round(elements.C.mass),
    "What is the atomic mass of oxygen, to the nearest dalton?": lambda: round(elements.O.mass),
    "How many hydrogen atoms are there in one molecule of methane?": lambda: formula("CH4").atoms[
        elements.H
    ],
    "What is the density of aluminium, in grams per cubic centimetre?": lambda: round(
        elements.Al.density, 1
    ),
    "How many nanometres are there in one micrometre?": lambda: convert(1, "um", "nm"),
    "How many prime numbers are there below 10?": lambda: primes(10).sum(),
    "What is 12 squared?": lambda: 12**2,
    "What is the chance, in percent, that a fair coin lands heads twice in two tosses?": lambda: (
        100 * 0.5**2
    ),
    "What is the mean of the numbers on a six-sided die?": lambda: statistics.mean(range(1, 7)),
    "What is the greatest common divisor of 12 and 18?": lambda: math.gcd(12, 18),
    "How many letters does the English alphabet have?": lambda: len(string.ascii_lowercase),
    "How many cells does a grid of 3 rows and 4 columns have?": lambda: 3 * 4,
}
