import subprocess
import sys

import pytest

from calibtui.reading.values.known_units import spellings
from calibtui.reading.values.unit_parser import parse_unit
from calibtui.reading.values.units import asked_unit, comparable, convert, unit_name

BASE_UNITS = sorted(set(spellings().symbols.values()))


@pytest.mark.parametrize(
    ("value", "source", "target", "result"),
    [
        (17040, "minutes", "h", 284),
        (40, "ksi", "MPa", 275.790),
        (1, "N/mm²", "MPa", 1),
        (1, "lb/in^2", "kPa", 6.89476),
        (100, "ft-lb", "Nm", 135.582),
        (100, "lb-ft", "N·m", 135.582),
        (12, "in-lbs", "foot-pounds", 1),
        (1, "newton metres", "N m", 1),
        (1, "kWh", "MJ", 3.6),
        (1, "kilowatt-hours", "Wh", 1000),
        (3000, "mAh", "Ah", 3),
        (1, "GiB", "GB", 1.07374),
        (8, "Mbit/s", "MB/s", 1),
        (1, "Gbps", "megabits per second", 1000),
        (100, "°C", "°F", 212),
        (32, "degrees Fahrenheit", "celsius", 0),
        (0, "K", "°C", -273.15),
        (60, "rpm", "Hz", 1),
        (60, "rpm", "rad/s", 6.28319),
        (1, "m/s²", "ft/s^2", 3.28084),
        (1, "metres per second squared", "m s^-2", 1),
        (1, "g/cm³", "kg/m3", 1000),
        (1, "µF", "nF", 1000),
        (1, "uF", "microfarads", 1),
        (4.7, "kΩ", "ohms", 4700),
        (1, "W/(m·K)", "W/mK", 1),
        (1, "BTU/(h·ft·°F)", "W/m·K", 1.73073),
        (1, "J/(g·°C)", "J/kg/K", 1000),
        (1, "sq mi", "square kilometres", 2.58999),
        (1, "hectares", "acres", 2.47105),
        (60, "mph", "km/h", 96.5606),
        (1, "hp", "W", 745.7),
        (30, "dBm", "W", 1),
        (1, "%", "ppm", 10000),
        (0.25, "(fraction)", "%", 25),
        (250, "cents", "$", 2.5),
        (1, "mW", "MW", 1e-9),
        (3, "games", "matches", 3),
    ],
)
def test_units_convert(value, source, target, result):
    assert convert(value, source, target) == pytest.approx(result, rel=1e-5, abs=0)


def test_a_conversion_leaves_no_rounding_noise():
    assert convert(17040, "minutes", "hours") == 284


def test_a_difference_of_temperatures_takes_no_offset():
    assert convert(10, "°C", "°F", difference=True) == 18


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("hours", "km"),
        ("USD", "EUR"),
        ("hours", "games"),
        ("%", "degrees"),
        ("%", "dB"),
        ("bytes", "radians"),
        ("mg/kg", "hours per week"),
        ("mpg", "L/100 km"),
        ("m", "m²"),
        ("9**9**9", "m"),
    ],
)
def test_units_of_different_things_never_agree(a, b):
    assert not comparable(a, b)
    assert convert(1, a, b) is None


@pytest.mark.parametrize(("a", "b"), [(None, "hours"), ("games", None), ("games", "matches")])
def test_a_missing_unit_and_count_nouns_are_comparable(a, b):
    assert comparable(a, b)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("value", "source", "target"), [(1e308, "km", "nm"), (0, "W", "dBm"), (9999, "dBm", "W")]
)
def test_a_conversion_with_no_finite_result_gives_none(value, source, target):
    assert convert(value, source, target) is None


def test_each_unit_converts_to_all_that_the_table_gives_the_same_dimension():
    first_of = {}
    for unit in BASE_UNITS:
        peer = first_of.setdefault(unit.dimension, unit)
        assert convert(2, unit.name, peer.name) is not None, unit.name


def test_each_name_reads_back_as_its_own_unit():
    for unit in BASE_UNITS:
        assert parse_unit(unit.name).factors == ((unit, 1),), unit.name
    for compound in ("W/m/K", "kg m^-3", "ft-lb", "miles per hour", "$ per sq ft", "cubic feet"):
        assert parse_unit(unit_name(compound)) == parse_unit(compound)


@pytest.mark.parametrize(
    ("question", "unit"),
    [
        ("Total playing time in hours?", "hours"),
        ("How many kilometers long is it?", "kilometres"),
        ("What is the height (in meters) of the mast?", "metres"),
        ("What is the density (kg/m³)?", "kg/m³"),
        ("What is its area in square miles?", "mi²"),
        ("How much did it cost, in millions of US dollars?", "USD"),
        ("What is its length in inches?", "inches"),
        ("Convert 5 miles to km.", "kilometres"),
        ("How many minutes are in an hour?", "minutes"),
        ("How many feet are there in miles?", "feet"),
        ("What percentage of voters stayed home?", "%"),
        ("How old was she?", "years"),
        ("What is the melting point in C?", "°C"),
        ("How long is it, to the nearest foot?", "feet"),
        ("How many games were played in 2023?", None),
        ("How many cars finished in second place?", None),
        ("How many goals did he score in years past?", None),
        ("How many second-round picks were there?", None),
        ("How many A-frame houses are there?", None),
        ("How many songs are in Miles Davis's album?", None),
        ("How many people ran it in minutes?", None),
        ("What is the size of an int in C?", None),
        ("What is the population in Newton, Iowa?", None),
        ("What is the top speed in a vacuum?", None),
    ],
)
def test_the_question_names_its_unit(question, unit):
    assert asked_unit(question) == unit


def test_pint_is_loaded_only_for_a_real_conversion():
    script = """
import sys
from calibtui.reading.reader import read_reply
from calibtui.reading.values.units import comparable, convert
assert read_reply("Time in hours?", "17,040 minutes, or 284 hrs").value == 284
assert convert(2, "h", "hours") == 2 and convert(2, "Nm", "newton-metres") == 2
assert comparable("km", "miles") and convert(2, "km", "hours") is None
assert "pint" not in sys.modules
convert(2, "km", "miles")
assert "pint" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
