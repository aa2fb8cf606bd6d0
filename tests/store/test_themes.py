import math
from itertools import combinations

import numpy as np
import pytest

from calibtui.store.themes import COLOURS, SHIPPED, load_themes

GROUNDS = ("background", "surface", "panel")
TONES = ("good", "warn", "bad", "withheld")
# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISIONS = {
    "typical": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
PLAINLY_APART = 25


def themes():
    return {theme.name: theme for theme in load_themes()[0]}


def linear(colour):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def contrast(*colours):
    darker, lighter = sorted(TO_XYZ[1] @ linear(colour) for colour in colours)
    return (lighter + 0.05) / (darker + 0.05)


def cielab(colour, vision):
    xyz = TO_XYZ @ np.clip(VISIONS[vision] @ linear(colour), 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def closest_tones(theme, vision):
    seen = [cielab(getattr(theme, tone), vision) for tone in TONES]
    return min(math.dist(*pair) for pair in combinations(seen, 2))


@pytest.fixture
def folder(home):
    (home / "themes").mkdir(parents=True)
    return home / "themes"


def test_four_themes_ship_with_the_default_first(home):
    loaded, faults = load_themes()
    assert [(theme.name, theme.dark) for theme in loaded] == [
        ("dark", True),
        ("light", False),
        ("high-contrast", True),
        ("colour-blind", True),
    ]
    assert faults == []
    assert not home.exists()


def test_the_contrast_formula_gives_the_known_figures():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("name", SHIPPED)
def test_every_text_colour_is_legible_on_every_ground(name):
    theme, least = themes()[name], 7 if name == "high-contrast" else 4.5
    faint = [
        (text, ground)
        for text in set(COLOURS) - set(GROUNDS)
        for ground in GROUNDS
        if contrast(getattr(theme, text), getattr(theme, ground)) < least
    ]
    assert faint == []


@pytest.mark.parametrize("vision", VISIONS)
def test_colour_blind_tones_stay_apart(vision):
    assert closest_tones(themes()["colour-blind"], vision) >= PLAINLY_APART


def test_the_simulation_does_confuse_the_default_tones():
    dark = themes()["dark"]
    assert closest_tones(dark, "deutan") < PLAINLY_APART < closest_tones(dark, "typical")


@pytest.mark.parametrize(
    ("lines", "base"),
    [("", "dark"), ("dark = false", "light"), ('background = "#FFFFF0"', "light")],
)
def test_colours_left_out_come_from_dark_or_light(folder, lines, base):
    (folder / "Mine.toml").write_text(f'\ufeffgood = "#00AA00"\n{lines}', encoding="utf-8")
    mine, base = themes()["mine"], themes()[base]
    assert (mine.good, mine.bad, mine.dark) == ("#00aa00", base.bad, base.dark)


def test_a_file_with_a_shipped_name_changes_that_theme_alone(folder):
    before = themes()
    (folder / "high-contrast.toml").write_text('accent = "#ffff00"')
    after = themes()
    assert list(after) == list(SHIPPED)
    assert after["high-contrast"].accent == "#ffff00"
    assert after["high-contrast"].background == before["high-contrast"].background


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"good = #00aa00", "not valid TOML"),
        (b'good = "green"', 'good must be a colour written as "#rrggbb"'),
        (b"[good]\nx = 1", "good must be a colour"),
        (b'god = "#00aa00"', '"god" is not one of its settings'),
        (b'"\\u001b[2J" = 1', "not one of its settings"),
        (b'dark = "yes"', "true or false"),
        ('good = "#00aa00"'.encode("utf-16"), "UTF-8"),
        pytest.param(b"a = " + b"[" * 5000, "not valid TOML", id="deep"),
        pytest.param(b"a = " + b"9" * 5000, "not valid TOML", id="long number"),
        pytest.param(b"#" * 100_000, "too large", id="large"),
    ],
)
def test_a_broken_file_is_named_and_skipped(folder, content, cause):
    (folder / "broken.toml").write_bytes(content)
    (folder / "sound.toml").write_text("")
    loaded, (fault,) = load_themes()
    assert [theme.name for theme in loaded] == [*SHIPPED, "sound"]
    assert "broken.toml" in fault
    assert cause in fault
    assert fault.isprintable()


def test_other_files_are_ignored_and_odd_ones_named(folder):
    for name in ("notes.txt", "._mine.toml", "[red]x.toml"):
        (folder / name).write_text("")
    (folder / "folder.toml").mkdir()
    loaded, faults = load_themes()
    assert len(loaded) == len(SHIPPED)
    assert ["its name" in faults[0], "not a file" in faults[1], len(faults)] == [True, True, 2]


def test_a_file_in_place_of_the_folder_is_reported(home):
    home.mkdir()
    (home / "themes").write_text("")
    loaded, (fault,) = load_themes()
    assert len(loaded) == len(SHIPPED)
    assert "folder cannot be read" in fault
