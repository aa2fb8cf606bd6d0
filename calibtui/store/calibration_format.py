"""A calibration as JSON, checked so that no file can produce an impossible prediction."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import msgspec

from calibtui.method.calibration import FORMAT_VERSION, Calibration, Group
from calibtui.method.kinds import Basis
from calibtui.method.signals import BANDS, TIERS, Signals

_LARGEST_FIGURE = 1000
_FORMAT_1_CAP = 0.94


class NewerFormatError(ValueError):
    pass


class _Versioned(msgspec.Struct):
    version: int


def encode(calibration: Calibration) -> bytes:
    return msgspec.json.format(msgspec.json.encode(calibration), indent=1) + b"\n"


def decode(content: bytes) -> Calibration:
    """Raises ValueError, with the fault in words."""
    # Windows editors add a byte order mark.
    content = content.removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(content, type=_Versioned).version
        if version > FORMAT_VERSION:
            raise NewerFormatError(f"format {version}")
        calibration = msgspec.json.decode(content, type=Calibration)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from error
    if version == 1:
        calibration = _from_format_1(calibration)
    if fault := next(_faults(calibration), None):
        raise ValueError(fault)
    return calibration


def _from_format_1(calibration: Calibration) -> Calibration:
    """Its curves knew no vendors, and its cap on researched answers lay outside the file."""

    def upgraded(group: Group) -> Group:
        curves = tuple(replace(each, weights=(*each.weights, 0.0, 0.0)) for each in group.curves)
        cap = max(_FORMAT_1_CAP, 1 - 3 / max(1, group.cases))
        return replace(group, curves=curves, highest=cap if group.basis is Basis.RESEARCHED else 1)

    groups = tuple(map(upgraded, calibration.groups))
    return replace(calibration, version=FORMAT_VERSION, groups=groups)


def _faults(calibration: Calibration) -> Iterator[str]:
    if calibration.version != FORMAT_VERSION:
        yield f"there is no format {calibration.version}"
    if not calibration.name or calibration.cases < 1 or not calibration.groups:
        yield "it lacks a name, cases or figures"
    if len({group.sort for group in calibration.groups}) < len(calibration.groups):
        yield "a sort of run appears twice"
    for group in calibration.groups:
        for field, sound in _checks(group).items():
            if not sound:
                yield f"`{field}` is out of range for {group.sort} answers"


def _checks(group: Group) -> dict[str, bool]:
    tolerances = [curve.tolerance for curve in group.curves]
    return {
        "cases": group.cases >= 0,
        "most_repeats": 1 <= group.most_repeats <= 1_000_000,
        "share_right": 0 <= group.share_right <= 1,
        "highest": 0 < group.highest <= 1,
        "discount": 0 <= group.discount <= 1,
        "tolerance": tolerances[:1] == [0] and all(a < b < 1 for a, b in pairwise(tolerances)),
        "curves": all(
            _moderate(curve.intercept, *curve.weights)
            and len(curve.weights) == len(Signals._fields)
            and min(curve.weights) >= 0
            and 0 <= curve.unanimity <= 1
            for curve in group.curves
        ),
        "line": _moderate(group.line.intercept, group.line.slope) and group.line.slope >= 0,
        "bands": len(group.bands) == len(BANDS) and all(band.cases >= 0 for band in group.bands),
        "floors": all(
            len(band.floors) == len(TIERS) and 0 <= min(band.floors) <= max(band.floors) <= 1
            for band in group.bands
        ),
    }


def _moderate(*figures: float) -> bool:
    return all(math.isfinite(figure) and abs(figure) <= _LARGEST_FIGURE for figure in figures)
