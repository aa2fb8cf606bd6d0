"""Finds, checks, loads and saves calibrations: the user's own, and those that ship."""

import hashlib
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import msgspec

from calibtui.errors import StoreError
from calibtui.method.calibration import FORMAT_VERSION, Calibration, Group
from calibtui.method.signals import BANDS, FEWEST_ANSWERS, TIERS, Signals
from calibtui.plaintext import one_line
from calibtui.store import locations
from calibtui.store.model_sizes import is_small
from calibtui.store.writing import replace_privately

_LARGEST_FIGURE = 1000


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
    if fault := next(_faults(calibration), None):
        raise ValueError(fault)
    return calibration


def _faults(calibration: Calibration) -> Iterator[str]:
    if calibration.version != FORMAT_VERSION:
        yield f"there is no format {calibration.version}"
    if not calibration.name or calibration.cases < 1 or not calibration.groups:
        yield "it lacks a name, cases or figures"
    if len({(group.basis, group.kind) for group in calibration.groups}) < len(calibration.groups):
        yield "a basis and kind appears twice"
    for group in calibration.groups:
        for field, sound in _checks(group).items():
            if not sound:
                yield f"`{field}` is out of range for {group.basis} {group.kind} answers"


def _checks(group: Group) -> dict[str, bool]:
    tolerances = [curve.tolerance for curve in group.curves]
    return {
        "cases": group.cases >= 0,
        "most_repeats": FEWEST_ANSWERS <= group.most_repeats <= 1_000_000,
        "share_right": 0 <= group.share_right <= 1,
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


SHIPPED_FOLDER = Path(__file__).parent / "shipped"
DEFAULT_FILE = SHIPPED_FOLDER / "default.json"
EMBEDDED_MODEL = "local:SmolLM2-360M-Instruct"

# Keyed by content: a large file of rows decodes each once, and still sees a new refit at once.
_decode = lru_cache(maxsize=32)(decode)


def default_calibration() -> Calibration:
    if default := _shipped(SHIPPED_FOLDER).get("default"):
        return default
    raise StoreError(f"The default calibration {DEFAULT_FILE} is missing. Reinstall calibtui.")


def calibration_for(model_label: str | None) -> Calibration:
    """The user's own for this very model, else one shipped for it or its like, else the default."""
    if not model_label:
        return default_calibration()
    if saved := _saved(model_label):
        return saved
    shipped = _shipped(SHIPPED_FOLDER)
    if model_label in shipped:
        return shipped[model_label]
    if borrows_embedded(model_label) and (embedded := shipped.get(EMBEDDED_MODEL)):
        borrowed = (
            f"Borrowed from {EMBEDDED_MODEL}, as this model is small and has no calibration "
            "of its own."
        )
        return replace(embedded, rests_on=f"{borrowed} {embedded.rests_on}")
    return default_calibration()


def borrows_embedded(model_label: str) -> bool:
    """The default's models are far stronger than a small one, or any that runs embedded."""
    return model_label.startswith("local:") or is_small(model_label)


def saved_calibrations() -> list[Calibration]:
    """The user's own that are in use, by name."""
    folder = locations.calibrations_folder()
    found = [(path, _read(path)) for path in folder.glob("*.json")]
    in_use = [each for path, each in found if each and path == calibration_file(each.name)]
    return sorted(in_use, key=lambda calibration: calibration.name)


def save_calibration(calibration: Calibration) -> Path:
    """Replaces the model's earlier one, unless that cannot be read."""
    _saved(calibration.name)
    path = calibration_file(calibration.name)
    write_calibration(calibration, path)
    return path


def calibration_file(model_label: str) -> Path:
    # The digest tells apart labels that differ only in case or punctuation.
    digest = hashlib.sha256(model_label.encode(errors="surrogatepass")).hexdigest()[:16]
    readable = re.sub(r"[^a-z0-9]+", "-", model_label.lower())[:60].strip("-") or "model"
    return locations.calibrations_folder() / f"{readable}-{digest}.json"


def write_calibration(calibration: Calibration, path: Path) -> None:
    """All or nothing, and for its owner's eyes only."""
    try:
        content = encode(calibration)
        decode(content)
    except ValueError as error:
        raise StoreError(f"The calibration was not saved: {error}. Fit it again.") from error
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_privately(path, content)
    except OSError as error:
        raise StoreError(
            f"The calibration cannot be saved as {path}: {error.strerror}. "
            "Make that folder writable, or set CALIBTUI_HOME to one that is."
        ) from error


def _saved(model_label: str) -> Calibration | None:
    path = calibration_file(model_label)
    calibration = _read(path)
    if calibration and calibration.name != model_label:
        raise StoreError(
            f"The calibration {path} is for {one_line(calibration.name, 80)}, "
            f"not {one_line(model_label, 80)}. Move it away, then calibrate again."
        )
    return calibration


@cache
def _shipped(folder: Path) -> dict[str, Calibration]:
    found = (_read(path, "Reinstall calibtui.") for path in sorted(folder.glob("*.json")))
    return {calibration.name: calibration for calibration in found if calibration}


def _read(path: Path, fix: str = "Move it away, then calibrate again.") -> Calibration | None:
    try:
        return _decode(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise StoreError(
            f"The calibration {path} cannot be read: {error.strerror}. "
            "Check its permissions, or move it away."
        ) from error
    except NewerFormatError as error:
        raise StoreError(
            f"The calibration {path} was written by a newer calibtui ({error}). "
            "Upgrade calibtui, or move the file away."
        ) from error
    except ValueError as error:
        fault = one_line(str(error), 160)
        raise StoreError(f"The calibration {path} is damaged: {fault}. {fix}") from error
