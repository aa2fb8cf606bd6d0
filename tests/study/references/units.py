"""Conversions by Pint's own definitions."""

import pint

_UNITS = pint.UnitRegistry()


def convert(amount, unit, wanted):
    return _UNITS.Quantity(amount, unit).to(wanted).magnitude
