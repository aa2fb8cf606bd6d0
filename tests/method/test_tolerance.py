import pytest

from calibtui.errors import InputError
from calibtui.method.tolerance import Tolerance, parse_tolerance


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("2%", Tolerance(0.02)),
        (" ± 10 % ", Tolerance(0.1)),
        ("0.5", Tolerance(0.5, relative=False)),
        ("0,5", Tolerance(0.5, relative=False)),
        ("1e-3", Tolerance(0.001, relative=False)),
        ("0", Tolerance(0, relative=False)),
    ],
)
def test_percent_is_relative_and_a_bare_number_absolute(typed, expected):
    assert parse_tolerance(typed) == parse_tolerance(str(expected)) == expected


@pytest.mark.parametrize("typed", ["", "-1", "nan", "inf", "1e999", "100%", "1,000", "two", "2%%"])
def test_what_is_no_size_is_refused(typed):
    with pytest.raises(InputError, match="tolerance"):
        parse_tolerance(typed)


@pytest.mark.parametrize("scale", [1e-19, 0.1, 1, 3, -7, 1e23])
def test_edge_is_inside_at_every_scale(scale):
    inside = [Tolerance().admits(each * scale, 100 * scale) for each in (97.99, 98, 102, 102.01)]
    assert inside == [False, True, True, False]


def test_absolute_edge_is_inside_despite_rounding():
    tolerance = Tolerance(0.1, relative=False)
    assert tolerance.admits(1e9 + 0.1, 1e9)
    assert not tolerance.admits(1e9 + 0.101, 1e9)
