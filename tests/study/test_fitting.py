import math
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calibtui.errors import InputError
from calibtui.method.calibration import nearest_group, predict
from calibtui.method.kinds import Basis, Kind
from calibtui.method.prediction import Run
from calibtui.method.tolerance import DEFAULT_TOLERANCE
from calibtui.store.calibration_format import decode, encode
from calibtui.store.calibrations import default_calibration
from calibtui.study.cases import Case
from calibtui.study.excerpts import excerpts_of, repeats_of
from calibtui.study.fitting import fit
from calibtui.study.logistic import fit_logistic

AGREEING = (100.0,) * 5
SCATTERED = (100.0, 3.0, 18.0, 250.0, 999.0)


def run_of(answers=AGREEING, basis=Basis.WORKED, kind=Kind.QUANTITY, **counts):
    return Run(kind, basis, DEFAULT_TOLERANCE, answers, **counts)


def cases(right, wrong, **shape):
    truths = [100.0] * right + [37.0] * wrong
    return [Case(f"{shape} {n}", "m", run_of(**shape), truth) for n, truth in enumerate(truths)]


def fresh(own):
    return fit(own, name="m", rests_on="Own cases.")


def refit(own):
    return fit(own, name="m", rests_on="Own cases.", prior=default_calibration())


def chance(calibration, **shape):
    return predict(calibration, run_of(**shape)).chance


def test_a_fresh_fit_finds_the_share_that_was_right():
    calibration = fresh(cases(160, 40) + cases(20, 180, answers=SCATTERED))
    assert chance(calibration) == pytest.approx(0.8, abs=0.04)
    assert chance(calibration, answers=SCATTERED) == pytest.approx(0.1, abs=0.04)
    assert calibration.cases == 400


def test_a_few_lucky_cases_promise_little():
    prediction = predict(fresh(cases(3, 0)), run_of())
    assert prediction.chance < 0.9
    assert prediction.floor == 0


def test_the_floor_holds_for_about_nine_in_ten():
    chooser = random.Random(0)
    # The accuracy is uniform from 0.5 to 1, so nine in ten reach 0.55.
    own = [Case(str(n), "m", run_of(), 100 / chooser.uniform(0.5, 1)) for n in range(600)]
    assert 0.52 <= predict(fresh(own), run_of()).floor <= 0.55


def test_one_question_asked_often_earns_no_floor():
    own = [replace(case, question="the same") for case in cases(100, 0)]
    assert predict(fresh(own), run_of()).floor == 0


def test_scattered_runs_never_get_a_higher_floor_than_agreeing_ones():
    close = (94.0, 97.0, 100.0, 103.0, 106.0)
    calibration = fresh(cases(100, 0, answers=close) + cases(50, 50))
    assert predict(calibration, run_of(close)).floor == 0


def test_identical_answers_that_do_worse_than_close_ones_are_marked_down():
    close = (99.0, 99.5, 100.0, 100.5, 101.0)
    calibration = fresh(cases(300, 0, answers=close) + cases(20, 30))
    assert chance(calibration) < 0.55 < 0.85 < chance(calibration, answers=close)


def test_near_misses_earn_nothing_for_exact_answers():
    calibration = fresh([replace(case, truth=101.0) for case in cases(100, 0)])
    assert chance(calibration) > 0.9 > 0.1 > chance(calibration, kind=Kind.EXACT)


def test_one_case_leans_on_the_default_and_says_so():
    calibration = refit(cases(1, 0, basis=Basis.RECALLED))
    prediction = predict(calibration, run_of(basis=Basis.RECALLED))
    default = chance(default_calibration(), basis=Basis.RECALLED)
    assert default < prediction.chance < default + 0.02
    assert "leans on the default" in calibration.rests_on
    assert "1 case like this" in prediction.notes[0]


def test_many_cases_stand_alone():
    calibration = refit(cases(200, 100))
    prediction = predict(calibration, run_of())
    assert prediction.chance == pytest.approx(2 / 3, abs=0.03)
    assert (calibration.rests_on, prediction.notes) == ("Own cases.", ())


def test_agreeing_answers_that_are_often_wrong_lose_trust_within_six_cases():
    prediction = predict(refit(cases(4, 2)), run_of())
    assert prediction.chance < 0.9
    assert prediction.floor == 0


def test_trust_is_won_slowly():
    few, many = (refit(cases(count, 0, basis=Basis.RECALLED)) for count in (20, 200))
    assert chance(few, basis=Basis.RECALLED) < 0.9 < chance(many, basis=Basis.RECALLED)


def test_ordinary_bad_luck_costs_nothing_elsewhere():
    calibration = refit(cases(99, 1) + cases(5, 5, basis=Basis.RECALLED))
    assert chance(calibration) > 0.98
    assert predict(calibration, run_of()).floor > 0.95


@pytest.mark.parametrize("basis", [Basis.WORKED, Basis.RESEARCHED])
@pytest.mark.parametrize("kind", Kind)
def test_a_plain_shortfall_lowers_the_bases_without_cases_and_says_so(basis, kind):
    calibration = refit(cases(3, 17, basis=Basis.RECALLED))
    prediction = predict(calibration, run_of(basis=basis, kind=kind))
    assert prediction.chance < 0.9
    assert prediction.floor == 0
    assert any("fell short" in note for note in prediction.notes)


def test_a_model_that_is_never_right_is_not_trusted_when_it_first_agrees():
    prediction = predict(refit(cases(0, 40, answers=SCATTERED)), run_of())
    assert prediction.chance < 0.7
    assert prediction.floor == 0


def test_success_on_one_basis_earns_nothing_on_another():
    calibration = refit(cases(200, 0))
    prediction = predict(calibration, run_of(basis=Basis.RECALLED))
    assert prediction.chance == chance(default_calibration(), basis=Basis.RECALLED)
    assert "no cases like this" in prediction.notes[0]


def test_only_many_own_cases_lift_the_priors_cap():
    def cap(calibration):
        return nearest_group(calibration, run_of(basis=Basis.RESEARCHED).sort).highest

    few, many = (refit(cases(count, 0, basis=Basis.RESEARCHED)) for count in (30, 300))
    assert cap(few) == cap(default_calibration()) < cap(many) == 0.99


def test_text_cases_get_figures_of_their_own():
    run = run_of(("paris",) * 5, Basis.RECALLED, Kind.TEXT)
    calibration = refit([Case(str(n), "m", run, "paris") for n in range(200)])
    assert predict(calibration, run).chance > 0.9
    assert predict(calibration, run).notes == ()


def test_unusable_cases_are_left_out_and_none_at_all_is_an_error():
    unusable = cases(1, 0, answers=(1.0, 1.0)) + [
        Case("q", "m", run_of(), truth) for truth in ("many", math.nan)
    ]
    assert refit(unusable + cases(2, 0)).cases == 2
    with pytest.raises(InputError, match="no case to fit"):
        refit(unusable)


def test_the_order_of_cases_and_answers_and_the_stated_confidence_change_nothing():
    own = cases(9, 3) + cases(2, 6, answers=SCATTERED)
    changed = [
        replace(case, run=replace(case.run, answers=case.run.answers[::-1]), confidence=1.0)
        for case in reversed(own)
    ]
    assert refit(changed) == refit(own)


NUMBERS = st.sampled_from([0.0, -5.0, 1.0, 100.0, 101.0, 1e-300, 1e300])
RUNS = st.builds(
    run_of,
    st.lists(NUMBERS, min_size=3, max_size=14).map(tuple),
    st.sampled_from(Basis),
    st.sampled_from(Kind),
    against=st.integers(0, 4),
    missing=st.integers(0, 4),
)
CASES = st.builds(Case, st.sampled_from("abc"), st.just("m"), RUNS, NUMBERS)


@settings(max_examples=40)
@given(st.lists(CASES, min_size=1, max_size=6), st.sampled_from([fresh, refit]))
def test_any_cases_give_a_calibration_that_can_be_saved(own, fitter):
    calibration = fitter(own)
    assert decode(encode(calibration)) == calibration


@given(CASES)
def test_a_case_counts_once_however_it_is_cut(case):
    excerpts = excerpts_of([case])
    assert sum(excerpt.weight for excerpt in excerpts) == pytest.approx(1)
    assert {repeats_of(each.case.run) for each in excerpts} <= {3, 5, 7, 10, repeats_of(case.run)}


@pytest.mark.parametrize(
    ("shares", "expected"),
    [((0.2, 0.8), [-math.log(4), 2 * math.log(4)]), ((0.8, 0.2), [0, 0])],
    ids=["rising", "falling, held flat"],
)
def test_the_logistic_fit_matches_its_closed_form(shares, expected):
    fitted = fit_logistic([[0], [1]], shares, [1, 1], [5, 5], [1e-9, 1e-9], [0])
    assert fitted == pytest.approx(expected, abs=1e-5)
