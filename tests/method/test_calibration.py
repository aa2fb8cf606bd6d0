from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibtui.method.calibration import Band, Calibration, Curve, Group, nearest_group, predict
from calibtui.method.kinds import Basis, Kind
from calibtui.method.prediction import Line, Run
from calibtui.method.tolerance import DEFAULT_TOLERANCE, Tolerance
from calibtui.store.calibrations import default_calibration

FITTED_BASES = [Basis.WORKED, Basis.RECALLED, Basis.ESTIMATED]
ANSWERS = st.sampled_from([100.0, 101.0, 104.0, 120.0, 300.0]) | st.floats(
    allow_nan=False, allow_infinity=False
)
RUNS = st.builds(
    Run,
    st.sampled_from(Kind),
    st.sampled_from(Basis),
    st.builds(Tolerance, st.floats(0, 0.99), st.booleans()),
    st.lists(ANSWERS, min_size=3, max_size=50).map(tuple),
    st.integers(0, 3),
    st.integers(0, 3),
)


def run_of(answers, basis=Basis.WORKED, kind=Kind.QUANTITY, tolerance=DEFAULT_TOLERANCE, **counts):
    return Run(kind, basis, tolerance, tuple(answers), **counts)


def predicted(*args, **kwargs):
    return predict(default_calibration(), run_of(*args, **kwargs))


def chance_of(run):
    return predict(default_calibration(), run).chance


def by_hand(*curves, floor=0.0):
    bands = (Band((floor,) * 3, 7),) * 6
    group = Group(Basis.WORKED, Kind.QUANTITY, 7, 10, curves, Line(0.1, 0.5), bands)
    return Calibration(1, "by hand", "", 7, (group,))


def odds_of_agreeing(tolerance):
    return Curve(tolerance, 0.0, (1.0, 0.0, 0.0, 0.0, 0.0, 0.0))


@given(RUNS)
def test_figures_are_ordered_and_the_chance_is_never_certain(run):
    prediction = predict(default_calibration(), run)
    figures = [prediction.floor, prediction.predicted_accuracy, prediction.ceiling]
    assert 0 < prediction.chance < 1
    assert figures == [None] * 3 or 0 <= figures[0] <= figures[1] <= figures[2] <= 1


@given(RUNS, st.floats(0, 0.5))
def test_a_looser_tolerance_never_lowers_the_chance(run, extra):
    looser = replace(run.tolerance, amount=run.tolerance.amount + extra)
    assert chance_of(replace(run, tolerance=looser)) >= chance_of(run)


@given(RUNS)
def test_a_refusal_or_a_missing_repeat_never_raises_the_chance(run):
    assert chance_of(replace(run, missing=run.missing + 1)) <= chance_of(run)
    assert chance_of(replace(run, against=run.against + 1)) <= chance_of(run)


@given(
    st.lists(st.sampled_from([50, 90, 100, 102, 110, 400]), min_size=3, max_size=12),
    st.sampled_from([1e-200, 0.001, 2.54, 1e200]),
    st.sampled_from(Basis),
    st.sampled_from(Kind),
)
def test_order_and_scale_change_nothing(answers, scale, basis, kind):
    plain = predicted(answers, basis, kind)
    changed = predicted([answer * scale for answer in reversed(answers)], basis, kind)
    for field in ("chance", "floor", "predicted_accuracy", "ceiling", "cases"):
        assert getattr(changed, field) == pytest.approx(getattr(plain, field))


def test_figures_match_a_calculation_by_hand():
    prediction = predict(by_hand(odds_of_agreeing(0.0), floor=0.5), run_of([10, 10, 10, 10, 5]))
    # Odds of 4.5 to 1.5; stability 1 - √5/9; the best truth is 10.
    assert prediction.chance == pytest.approx(0.75, abs=0.001)
    assert prediction.predicted_accuracy == pytest.approx(0.1 + 0.5 * 0.751548)
    assert (prediction.floor, prediction.ceiling) == pytest.approx((0.45, 0.9))
    assert prediction.cases == 7


def test_the_line_gives_way_to_a_higher_floor():
    prediction = predict(by_hand(odds_of_agreeing(0.0), floor=0.9), run_of([10] * 5))
    assert prediction.predicted_accuracy == prediction.floor == 0.9


@pytest.mark.parametrize(
    ("tolerance", "chance"),
    [
        (Tolerance(0.019), 1.5 / 6),
        (Tolerance(0.02), 3.5 / 6),
        (Tolerance(0.09), 3.5 / 6),
        (Tolerance(0.9), 5.5 / 6),
        (Tolerance(2, relative=False), 3.5 / 6),
        (Tolerance(10, relative=False), 5.5 / 6),
    ],
)
def test_agreement_is_counted_at_the_next_stricter_fitted_tolerance(tolerance, chance):
    calibration = by_hand(*(odds_of_agreeing(fitted) for fitted in (0.0, 0.02, 0.1)))
    run = run_of([95, 99, 100, 101, 105], tolerance=tolerance)
    assert predict(calibration, run).chance == pytest.approx(chance, abs=0.001)


def test_exact_answers_ignore_the_tolerance():
    years = [1999, 1999, 2000, 2001, 1999]
    loose = predicted(years, Basis.RECALLED, Kind.EXACT, Tolerance(0.5))
    assert loose == predicted(years, Basis.RECALLED, Kind.EXACT)


@pytest.mark.parametrize("kind", [Kind.QUANTITY, Kind.EXACT, Kind.TEXT])
@pytest.mark.parametrize("basis", FITTED_BASES)
def test_more_agreeing_repeats_are_worth_more_only_as_far_as_the_evidence_goes(basis, kind):
    three, ten, fifty = (predicted([7] * count, basis, kind) for count in (3, 10, 50))
    assert three.chance <= ten.chance == pytest.approx(fifty.chance)
    assert three.chance < ten.chance or basis is Basis.WORKED
    assert any("count for no more" in note for note in fifty.notes)


def test_a_long_split_run_does_not_look_more_stable_than_a_short_one():
    short, long = (predicted(["a", "b"] * n, Basis.RECALLED, Kind.EXACT) for n in (5, 25))
    assert long.chance == pytest.approx(short.chance)


@pytest.mark.parametrize("answers", [[-2, 2, 0, 1, -1], [5, 5, 5, 5, 0], [5, 5, 5, 5, -5]])
def test_zero_or_mixed_signs_leave_only_the_chance(answers):
    prediction = predicted(answers)
    assert (prediction.floor, prediction.predicted_accuracy, prediction.ceiling) == (None,) * 3
    assert prediction.chance < 0.9


@pytest.mark.parametrize("answer", [0, -55])
def test_equal_answers_of_any_sign_are_fully_stable(answer):
    assert predicted([answer] * 5) == predicted([3] * 5)


def test_five_agreeing_answers_are_enough_only_for_worked_problems():
    worked, recalled, estimated = (predicted([284] * 5, basis) for basis in FITTED_BASES)
    assert worked.chance > 0.9 > recalled.chance > 0.5 > estimated.chance
    assert worked.floor > 0.95
    assert worked.notes == ()


def test_one_estimate_repeated_is_not_trusted_even_at_a_loose_tolerance():
    assert predicted([50] * 5, Basis.ESTIMATED, tolerance=Tolerance(0.25)).chance < 0.65


@pytest.mark.parametrize("basis", [Basis.DERIVED, Basis.RESEARCHED])
def test_derived_and_researched_have_records_of_their_own(basis):
    agreeing, split = predicted([284] * 3, basis), predicted([284, 284, 910], basis)
    assert split.chance < predicted([284, 284, 910]).chance < 0.9 < agreeing.chance
    assert agreeing.notes == () and agreeing.cases > 50


@given(RUNS)
def test_no_chance_passes_what_its_cases_support(run):
    group = nearest_group(default_calibration(), run.sort)
    assert chance_of(run) <= max(0.5, 1 - 3 / max(1, group.cases))


def test_an_estimate_never_borrows_the_record_of_known_choices():
    assert predicted("aaaaa", Basis.ESTIMATED, Kind.CHOICE).chance == 0.5


@pytest.mark.parametrize("basis", Basis)
def test_text_borrows_exact_and_says_so(basis):
    text, exact = (predicted("aaaab", basis, kind) for kind in (Kind.TEXT, Kind.EXACT))
    assert text.chance == exact.chance
    assert any("text answers" in note for note in text.notes)


@pytest.mark.parametrize("basis", [Basis.WORKED, Basis.ESTIMATED])
def test_exact_answers_without_rows_say_what_stands_in(basis):
    assert "stand in" in predicted("aaaaa", basis, Kind.EXACT).notes[0]


def test_a_basis_without_cases_never_borrows_an_easier_one():
    prediction = predict(by_hand(odds_of_agreeing(0.0), floor=0.9), run_of([1] * 9, Basis.RECALLED))
    assert (prediction.chance, prediction.floor, prediction.cases) == (0.5, 0, 0)
    assert "no recalled quantity cases" in prediction.notes[0]
