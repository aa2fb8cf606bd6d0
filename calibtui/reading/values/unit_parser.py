"""Reads a unit where it stands in text: `hours`, `square km`, `ft-lb`, `W/(m·K)`."""

import re
from collections import Counter
from functools import lru_cache

from calibtui.frozen import frozen
from calibtui.reading.typography import plain_symbols
from calibtui.reading.values.unit_table import BaseUnit, Dimension, spellings

Factors = list[tuple[BaseUnit, int]]

_CONTRACTIONS = {
    "Nm": "N·m",
    "kNm": "kN·m",
    "Nmm": "N·mm",
    "ftlb": "ft·lbf",
    "mph": "mi/h",
    "MPH": "mi/h",
    "kph": "km/h",
    "kmh": "km/h",
    "kmph": "km/h",
    "mpg": "mi/gal",
    "MPG": "mi/gal",
    "gpm": "gal/min",
    "GPM": "gal/min",
    "cfm": "ft^3/min",
    "CFM": "ft^3/min",
    "cfs": "ft^3/s",
    "sqft": "ft^2",
    "sqm": "m^2",
    "sqkm": "km^2",
    "W/mK": "W/(m·K)",
    "J/kgK": "J/(kg·K)",
    "bps": "bit/s",
    "kbps": "kbit/s",
    "Kbps": "kbit/s",
    "Mbps": "Mbit/s",
    "Gbps": "Gbit/s",
}
_SHOWN = {"mi/h": "mph", "mi/gal": "mpg", "m·N": "N·m", "lbf·ft": "ft·lbf", "lbf·in": "in·lbf"}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LONGEST = 28
_MOST_FACTORS = 5
_LENGTH = (("L", 1),)
_BOUNDARY = re.compile(r"[^\W\d_]++|\d++|\S")
_POWER_BEFORE = re.compile(r"(?:(square|sq\.?)|cubic|cu\.?)[ -]", re.I)
_POWER_AFTER = re.compile(r"\^\(?(-?[1-4])(?!\d)|([234])(?![\d,]|\.\d)| (squared|cubed)\b")
_JOIN = re.compile(r"(?P<per> ?/ ?| per | pro )(?P<open>\()?|(?P<times> ?[·*] ?|[-.])|(?P<gap> )")
_ENGLISH_IN = re.compile(r"in (?!(?:long|wide|tall|high|thick|deep|x|by|or|to|in)\b)[\w\"'“]")
_INITIAL = re.compile(r"[A-Za-z](?:[-'&][a-z]{3}|\.[A-Z]\.|'s)|A [a-z]{2}")
_AFTER_AMPERES = re.compile(r"A (?:at|of|per|for|in|and|or|to|when|with|max\w*|cont\w+|peak|rms)\b")


@frozen
class Unit:
    factors: tuple[tuple[BaseUnit, int], ...]

    @property
    def dimension(self) -> Dimension:
        powers: Counter[str] = Counter()
        for base, power in self.factors:
            for axis, exponent in base.dimension:
                # Hours per week and milligrams per kilogram must not cancel to the same thing.
                cancels = any(
                    other.dimension == base.dimension and sign * power < 0
                    for other, sign in self.factors
                )
                powers[f"{axis}/{axis}" if cancels else axis] += exponent * (cancels or power)
        return tuple(sorted(item for item in powers.items() if item[1]))

    @property
    def name(self) -> str:
        """One spelling for each unit, which reads back as the same unit."""
        if len(self.factors) == 1 and self.factors[0][1] == 1:
            return self.factors[0][0].name
        over = [_written(base, power) for base, power in self.factors if power > 0]
        under = [_written(base, -power) for base, power in self.factors if power < 0]
        name = "·".join(over)
        if under:
            name += f"/{under[0]}" if len(under) == 1 else f"/({'·'.join(under)})"
        return _SHOWN.get(name, name)

    @property
    def is_money(self) -> bool:
        """Each currency is a dimension of its own, named by its three-letter code."""
        axis = self.factors[0][0].dimension[0][0]
        return len(axis) == 3 and axis.isupper()

    @property
    def numerator(self) -> "Unit":
        return Unit(tuple(factor for factor in self.factors if factor[1] > 0))


@lru_cache(maxsize=256)
def parse_unit(text: str) -> Unit | None:
    """The unit that the whole text names; None for a count noun or anything else."""
    text = plain_symbols(text).rstrip(".")
    for written in (text, text.lower()):
        found = unit_at(written, 0)
        if found and found[1] == len(written):
            return found[0]
    return None


def unit_at(text: str, start: int) -> tuple[Unit, int] | None:
    """The longest unit that starts at `start`, and where it ends."""
    first = _factor_at(text, start)
    if first is None or first[0][0][1] < 0:
        return None
    factors, end = first
    sign, bracketed = 1, False
    while len(factors) < _MOST_FACTORS and (join := _JOIN.match(text, end)):
        following = _factor_at(text, join.end())
        if following is None or not _joins(join, factors, following[0], sign):
            break
        sign = -1 if join["per"] else sign
        bracketed = bracketed or bool(join["open"])
        factors = factors + [(base, power * sign) for base, power in following[0]]
        end = following[1]
    if bracketed and text.startswith(")", end):
        end += 1
    return _combined(factors), end


def _joins(join: re.Match[str], before: Factors, after: Factors, sign: int) -> bool:
    pair = {before[-1][0].symbol, after[0][0].symbol}
    if join["per"]:
        return True
    if join[0].strip() in ("·", "*") or after[0][1] < 0:
        return True
    is_torque = bool(pair & {"N", "kN", "lb", "lbf", "kgf"} and pair & {"m", "mm", "ft", "in"})
    is_per_degree = sign < 0 and after[0][0].dimension == (("K", 1),)
    return is_torque or is_per_degree or pair in ({"kW", "h"}, {"Pa", "s"}, {"mPa", "s"})


def _factor_at(text: str, start: int) -> tuple[Factors, int] | None:
    prefix = _POWER_BEFORE.match(text, start)
    found = _spelling_at(text, prefix.end() if prefix else start)
    if found is None:
        return None
    factors, end = found
    base = factors[0][0]
    if prefix:
        return [(base, 2 if prefix[1] else 3)], end
    raised = _POWER_AFTER.match(text, end)
    if raised and len(factors) == 1:
        power = int(raised[1] or raised[2] or (2 if raised[3] == "squared" else 3))
        # After "hours" or "metres", a small digit is a footnote.
        is_symbol = text[start:end] == base.symbol and (
            base.dimension == _LENGTH or base.symbol == "s"
        )
        if power < 0 or raised[3] or (is_symbol and power > 1):
            return [(base, power)], raised.end()
    return factors, end


def _spelling_at(text: str, start: int) -> tuple[Factors, int] | None:
    ahead = text[start : start + _LONGEST]
    if not ahead or ahead[0] == " " or _is_english(ahead):
        return None
    table = spellings()
    for end in reversed([piece.end() for piece in _BOUNDARY.finditer(ahead)][:6]):
        written = ahead[:end]
        if written in _CONTRACTIONS and (unit := parse_unit(_CONTRACTIONS[written])):
            return list(unit.factors), start + end
        base = table.symbols.get(written) or table.words.get(written.lower().replace("-", " "))
        if base:
            return [(base, 1)], start + end
    return None


def _is_english(ahead: str) -> bool:
    if ahead.startswith("in lb") or _AFTER_AMPERES.match(ahead):
        return False
    return bool(_ENGLISH_IN.match(ahead) or _INITIAL.match(ahead))


def _combined(factors: Factors) -> Unit:
    powers: Counter[BaseUnit] = Counter()
    for base, power in factors:
        powers[base] += power
    symbols = spellings().symbols
    by_symbol = {base.symbol: power for base, power in powers.items()}
    # In a torque or a pressure, a pound is a force.
    if by_symbol.get("lb") == 1 and (by_symbol.get("in") in (1, -2) or by_symbol.get("ft") == 1):
        powers[symbols["lbf"]] = powers.pop(symbols["lb"])
    kept = tuple((base, power) for base, power in powers.items() if power)
    if dict(kept) == {symbols["lbf"]: 1, symbols["in"]: -2}:
        return Unit(((symbols["psi"], 1),))
    if by_symbol == {"kW": 1, "h": 1}:
        return Unit(((symbols["kWh"], 1),))
    return Unit(kept if any(power > 0 for _, power in kept) else ((factors[0][0], 1),))


def _written(base: BaseUnit, power: int) -> str:
    return base.symbol + ("" if power == 1 else str(power).translate(_RAISED))
