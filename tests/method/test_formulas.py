import math
import statistics
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibtui.method import formulas
from calibtui.method.consensus import find_consensus, mean_accuracy
from calibtui.method.diagnosis import outlier_rate_allowed, telling_ratio
from calibtui.method.kinds import Kind
from calibtui.method.tolerance import DEFAULT_TOLERANCE

ONE_MISREADING = [284, 284, 284, 284, 910]
sizes = st.lists(st.integers(1, 10**6), min_size=2, max_size=10)


def consensus(answers, kind=Kind.QUANTITY, against=0):
    return find_consensus(answers, kind, DEFAULT_TOLERANCE, against)


def exact_mean_accuracy(answers, truth):
    return sum(1 - abs(Fraction(answer) - truth) / abs(truth) for answer in answers) / len(answers)


def test_one_misreading_in_five_gives_the_documented_figures():
    found = consensus(ONE_MISREADING)
    assert (found.answer, found.agreement) == (284, 0.8)
    assert (round(found.stability, 3), round(found.ceiling, 2)) == (0.316, 0.56)


@pytest.mark.parametrize(
    ("answer", "truth", "expected"),
    [(90, 100, 0.9), (110, 100, 0.9), (350, 100, -1.5), (-90, -100, 0.9), (0, 0, 1), (1, 0, None)],
)
def test_accuracy_is_one_less_the_relative_error(answer, truth, expected):
    assert formulas.accuracy(answer, truth) == pytest.approx(expected)


@given(sizes)
def test_stability_uses_the_sample_deviation(answers):
    expected = 1 - statistics.stdev(answers) / statistics.mean(answers)
    assert formulas.stability(answers) == pytest.approx(expected, abs=1e-12)


@given(sizes)
def test_ceiling_is_the_best_of_all_truths(answers):
    # The error is piecewise linear in 1/truth, so the best truth is one of the answers.
    best = max(exact_mean_accuracy(answers, Fraction(truth)) for truth in answers)
    assert formulas.ceiling(answers) == pytest.approx(float(best), abs=1e-12)


@given(sizes, st.floats(-1e7, 1e7).filter(lambda truth: abs(truth) > 1e-6))
def test_no_truth_beats_the_ceiling(answers, truth):
    assert mean_accuracy(answers, truth, Kind.QUANTITY) <= formulas.ceiling(answers) + 1e-12


@given(sizes, st.randoms(), st.sampled_from([1e-290, 0.1, 60, 2.54, 1e290]))
def test_order_and_scale_change_nothing(answers, random, scale):
    plain = consensus(answers)
    moved = consensus([answer * scale for answer in random.sample(answers, len(answers))])
    assert (moved.answer, moved.agreeing) == (plain.answer * scale, plain.agreeing)
    assert (moved.stability, moved.ceiling) == pytest.approx((plain.stability, plain.ceiling))


@given(sizes)
def test_negative_answers_use_their_sizes(answers):
    negated = [-answer for answer in answers]
    assert formulas.stability(negated) == formulas.stability(answers)
    assert formulas.ceiling(negated) == formulas.ceiling(answers)


@pytest.mark.parametrize("answer", [0, -55, 0.1])
def test_equal_answers_are_wholly_stable(answer):
    found = consensus([answer] * 5)
    assert (found.stability, found.agreement, found.ceiling) == (1, 1, 1)


def test_mixed_signs_have_no_stability_and_zero_has_no_ceiling():
    mixed, with_zero = consensus([-2, 2, 0, 1, -1]), consensus([0, 2, 2])
    assert (mixed.stability, mixed.ceiling, with_zero.ceiling) == (None, None, None)
    assert with_zero.stability == pytest.approx(1 - statistics.stdev([0, 2, 2]) / (4 / 3))


def test_wild_answer_makes_stability_negative():
    assert consensus([1, 1, 1, 1, 1000]).stability < -1


def test_even_count_takes_the_lower_middle_answer():
    assert consensus([40, 10, 30, 20]).answer == 20


def test_tied_groups_go_to_the_earliest():
    assert consensus([2003, 1999, 1999, 2003], Kind.EXACT).answer == 2003


@given(st.lists(st.sampled_from("abcd"), min_size=2, max_size=12))
def test_group_stability_is_one_less_the_normalised_entropy(answers):
    shares = [answers.count(each) / len(answers) for each in set(answers)]
    entropy = -sum(share * math.log(share) for share in shares)
    found = consensus(answers, Kind.TEXT)
    assert found.stability == pytest.approx(1 - entropy / math.log(len(answers)), abs=1e-12)
    assert found.ceiling == max(shares)


def test_exact_answers_are_right_or_wrong():
    assert mean_accuracy([1999, 2003, 2003, 2003], 2003, Kind.EXACT) == 0.75


def test_refusals_count_against_agreement_but_not_stability():
    found = consensus([5, 5, 5], against=2)
    assert (found.agreement, found.stability) == (0.6, 1)


def test_five_of_five_still_allows_45_percent_of_outliers():
    rate = outlier_rate_allowed(5)
    assert (round(rate, 2), (1 - rate) ** 5) == (0.45, pytest.approx(0.05))


@pytest.mark.parametrize(
    ("odd", "typical", "factor"),
    [(17040, 284, 60), (1, 2.54, 2.54), (-5, -5000, 1000), (910, 284, None), (0, 6, None)],
)
def test_telling_ratios_are_named_in_either_direction(odd, typical, factor):
    ratio = telling_ratio(odd, typical)
    assert (ratio and ratio.factor) == factor
