"""Colour themes: plain TOML files, those shipped and the user's own."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path

from calibtui.plaintext import one_line
from calibtui.store.locations import themes_folder

DEFAULT_THEME = "dark"
SHIPPED = (DEFAULT_THEME, "light", "high-contrast", "colour-blind")

_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
_NAME = re.compile(r"\w[\w .-]{0,39}")
_LARGEST_FILE = 64_000


@dataclass(frozen=True)
class ThemeFile:
    """Each colour is `#rrggbb`."""

    name: str
    """The file's name, without its ending, in lower case."""
    dark: bool
    background: str
    surface: str
    panel: str
    foreground: str
    primary: str
    accent: str
    muted: str
    good: str
    warn: str
    bad: str
    withheld: str


COLOURS = tuple(field.name for field in fields(ThemeFile) if field.name not in ("name", "dark"))


class _BrokenThemeError(Exception):
    pass


def load_themes() -> tuple[list[ThemeFile], list[str]]:
    """The shipped themes, then the user's; and a sentence on each file that was skipped."""
    faults: list[str] = []
    shipped = _load([_shipped_folder() / f"{name}.toml" for name in SHIPPED], {}, faults)
    own = _load(_own_files(faults), shipped, faults)
    return list((shipped | own).values()), faults


def _shipped_folder() -> Path:
    package = Path(__file__).parent.parent
    # The wheel carries the folder inside the package. A checkout has it alongside.
    return package / "themes" if (package / "themes").is_dir() else package.parent / "themes"


def _own_files(faults: list[str]) -> list[Path]:
    try:
        paths = sorted(themes_folder().iterdir())
    except FileNotFoundError:
        return []
    except (OSError, RuntimeError) as error:
        faults.append(one_line(f"Skipped your themes: their folder cannot be read ({error})."))
        return []
    # Editors and macOS leave hidden files beside the real ones.
    return [path for path in paths if path.suffix.lower() == ".toml" and path.name[0] != "."]


def _load(
    paths: list[Path], shipped: Mapping[str, ThemeFile], faults: list[str]
) -> dict[str, ThemeFile]:
    themes = {}
    for path in paths:
        try:
            theme = _theme(path.stem.lower(), _table(path), shipped)
        except _BrokenThemeError as fault:
            faults.append(one_line(f"Skipped the theme {path}: {fault}."))
        else:
            themes[theme.name] = theme
    return themes


def _table(path: Path) -> dict[str, object]:
    try:
        if not path.is_file():
            raise _BrokenThemeError("it is not a file")
        if path.stat().st_size > _LARGEST_FILE:
            raise _BrokenThemeError("it is too large to be a theme")
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise _BrokenThemeError(f"it cannot be read ({error.strerror})") from None
    except UnicodeError:
        raise _BrokenThemeError("it must be saved as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise _BrokenThemeError(
            f'it is not valid TOML ({one_line(str(error), 80)}); a line reads good = "#22aa66"'
        ) from None


def _theme(name: str, table: dict[str, object], shipped: Mapping[str, ThemeFile]) -> ThemeFile:
    if not _NAME.fullmatch(name):
        raise _BrokenThemeError("its name must be up to 40 letters, digits, spaces or dashes")
    colours = {key: _colour(key, value) for key, value in table.items() if key != "dark"}
    base = shipped.get(name)
    if "background" in colours:
        looks_dark = _is_dark(colours["background"])
    else:
        looks_dark = base.dark if base else True
    dark = table.get("dark", looks_dark)
    if not isinstance(dark, bool):
        raise _BrokenThemeError("dark must be true or false, without quotes")
    if base is None or base.dark != dark:
        base = shipped.get("dark" if dark else "light")
    if base:
        return replace(base, name=name, dark=dark, **colours)
    if missing := [key for key in COLOURS if key not in colours]:
        raise _BrokenThemeError(f"it lacks {', '.join(missing)}")
    return ThemeFile(name, dark, **colours)


def _colour(key: str, value: object) -> str:
    if key not in COLOURS:
        raise _BrokenThemeError(
            f'"{one_line(key, 30)}" is not one of its settings: dark, {", ".join(COLOURS)}'
        )
    if not isinstance(value, str) or not _COLOUR.fullmatch(value):
        raise _BrokenThemeError(f'{key} must be a colour written as "#rrggbb"')
    return value.lower()


def _is_dark(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue < 128
