import statistics
from operator import itemgetter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibtui.study import metrics


@given(st.lists(st.tuples(st.integers(0, 4), st.booleans()), max_size=30))
def test_auroc_is_the_share_of_pairs_won_with_ties_as_half(cases):
    pairs = [(a > b) + (a == b) / 2 for a, hit in cases for b, other in cases if hit and not other]
    expected = pytest.approx(statistics.fmean(pairs)) if pairs else None
    assert metrics.auroc([score for score, _ in cases], [hit for _, hit in cases]) == expected


def test_calibration_error_weighs_each_bin_by_its_cases():
    chances, right = [0.25, 0.92, 0.93, 1.0], [False, True, True, False]
    low, high = metrics.reliability_bins(chances, right)
    assert low == metrics.ReliabilityBin(0.2, 0.3, 1, 0.25, 0.0)
    assert (high.cases, high.chance, high.right) == pytest.approx((3, 0.95, 2 / 3))
    assert metrics.expected_calibration_error(chances, right) == pytest.approx((0.25 + 0.85) / 4)


def test_r_squared_matches_a_calculation_by_hand():
    assert metrics.r_squared([1, 2, 3], [1, 3, 2]) == pytest.approx(0.25)


def test_a_floor_holds_through_rounding_error_and_negative_accuracy():
    assert metrics.floor_coverage([0.1 + 0.2, 0.0, 0.5, 0.5], [0.3, -4.0, 0.9, 0.49]) == 0.75


def test_figures_that_the_cases_cannot_give_are_none():
    assert metrics.expected_calibration_error([], []) is None
    assert metrics.floor_coverage([], []) is None
    assert metrics.r_squared([0.1] * 3, [1, 2, 3]) is None
    assert metrics.r_squared([1, 2, 3], [0.1] * 3) is None


def interval_of_mean(items):
    return metrics.cluster_bootstrap(
        items, itemgetter(0), lambda drawn: statistics.fmean(value for _, value in drawn)
    )


def test_the_bootstrap_matches_the_normal_interval():
    interval = interval_of_mean([(question, question % 2) for question in range(100)])
    assert (interval.low, interval.high) == pytest.approx((0.402, 0.598), abs=0.015)


def test_asking_the_same_questions_again_does_not_narrow_the_interval():
    items = [(question, question % 2) for question in range(20)]
    assert interval_of_mean(items * 10) == interval_of_mean(items)


def test_one_question_or_no_figure_gives_no_interval():
    assert interval_of_mean([("q", 0), ("q", 1)]) is None
    assert metrics.cluster_bootstrap([1, 2], str, lambda drawn: None) is None
