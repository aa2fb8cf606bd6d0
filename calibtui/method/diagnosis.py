"""Why an answer may be odd, and what a clean run can rule out."""

from dataclasses import dataclass

# Ratios that a slip of units or of reading leaves behind.
_TELLING_RATIOS = {
    2: "a doubling, as of radius and diameter, or of counting both sides",
    2.54: "centimetres and inches",
    25.4: "millimetres and inches",
    3.28084: "feet and metres",
    1.609344: "kilometres and miles",
    1.852: "kilometres and nautical miles",
    2.20462: "pounds and kilograms",
    3.78541: "litres and US gallons",
    3.6: "km/h and m/s, or megajoules and kilowatt-hours",
    4.184: "joules and calories",
    4.44822: "newtons and pounds-force",
    1.35582: "newton-metres and foot-pounds",
    6.89476: "kilopascals and psi",
    14.5038: "psi and bar",
    145.038: "psi and megapascals",
    9.80665: "weight and mass",
    6.28319: "2π, as of radians a second and hertz",
    57.2958: "degrees and radians",
    7: "days and weeks",
    8: "bits and bytes",
    10: "a slipped decimal point",
    12: "inches and feet, or months and years",
    24: "hours and days",
    60: "minutes and hours, or seconds and minutes",
    100: "a percentage and a fraction, or centimetres and metres",
    365: "days and years",
    1000: "a missed prefix, such as kilo or milli",
    1024: "a missed binary prefix",
    3600: "seconds and hours",
    1e6: "a missed million, or mega",
    1e9: "a missed billion, or giga",
}
_CLOSE = 0.005
_CONFIDENCE = 0.95


@dataclass(frozen=True)
class Ratio:
    factor: float
    cause: str


def telling_ratio(odd: float, typical: float) -> Ratio | None:
    """The well-known factor between two answers, in either direction, if there is one."""
    if not odd or not typical or (odd < 0) != (typical < 0):
        return None
    ratio = max(odd / typical, typical / odd)
    factor = min(_TELLING_RATIOS, key=lambda known: abs(ratio / known - 1))
    return Ratio(factor, _TELLING_RATIOS[factor]) if abs(ratio / factor - 1) <= _CLOSE else None


def outlier_rate_allowed(agreeing: int) -> float:
    """The highest rate of odd answers that a run with none leaves open, at 95% confidence."""
    return float(1 - (1 - _CONFIDENCE) ** (1 / agreeing))
