import random
import statistics

import pytest
from scipy import stats

from calibtui.study import estimates, metrics


@pytest.fixture
def pairs():
    chooser = random.Random(1)
    drawn = [(f"q{number % 60}", chooser.random()) for number in range(180)]
    return [(question, x, 0.2 + 0.5 * x + chooser.gauss(0, 0.1)) for question, x in drawn]


def columns(pairs):
    return [x for _, x, _ in pairs], [y for _, _, y in pairs]


def assert_like_the_plain_bootstrap(estimate, pairs, statistic):
    plain = metrics.cluster_bootstrap(pairs, lambda pair: pair[0], statistic)
    assert estimate.value == pytest.approx(statistic(pairs))
    margin = (plain.high - plain.low) / 6
    assert (estimate.low, estimate.high) == pytest.approx((plain.low, plain.high), abs=margin)


def test_line_matches_scipy(pairs):
    fit, expected = estimates.line(pairs), stats.linregress(*columns(pairs))
    assert (fit.intercept, fit.slope) == pytest.approx((expected.intercept, expected.slope))
    assert_like_the_plain_bootstrap(
        fit.r_squared, pairs, lambda it: metrics.r_squared(*columns(it))
    )


def test_auroc_interval_matches_the_plain_bootstrap_with_ties(pairs):
    tied = [(question, round(x, 1), y > 0.45) for question, x, y in pairs]
    assert_like_the_plain_bootstrap(
        estimates.auroc(tied), tied, lambda it: metrics.auroc(*columns(it))
    )


def test_mean_interval_matches_the_plain_bootstrap(pairs):
    values = [(question, x) for question, x, _ in pairs]
    assert_like_the_plain_bootstrap(
        estimates.mean(values), values, lambda it: statistics.fmean(x for _, x in it)
    )


def test_more_runs_of_the_same_questions_do_not_narrow_an_interval(pairs):
    once, often = estimates.line(pairs).r_squared, estimates.line(pairs * 10).r_squared
    assert (often.low, often.high) == pytest.approx((once.low, once.high))


def test_all_right_is_not_certainty():
    assert estimates.mean([(f"q{n}", 1.0) for n in range(30)]) == estimates.Estimate(1, 0.9, 1)


@pytest.mark.parametrize(
    "pairs",
    [
        [],
        [("one question", n / 50, n / 50) for n in range(50)],
        [(f"q{n}", n / 5, n / 5) for n in range(5)],
        [(f"q{n}", 0.1 + 0.2, n / 50) for n in range(50)],
        [(f"q{n}", n / 50, 1.0) for n in range(50)],
        [(f"q{n}", n / 50, 1.0 - 1e-15 * (n % 2)) for n in range(50)],
    ],
)
def test_no_line_without_questions_or_variation(pairs):
    assert estimates.line(pairs) is None


def test_one_wrong_case_gives_no_auroc():
    assert estimates.auroc([(f"q{n}", n, n > 0) for n in range(100)]) is None


def test_a_few_questions_give_a_figure_but_no_interval():
    assert estimates.mean([(f"q{n % 4}", n % 2) for n in range(16)]) == estimates.Estimate(0.5)
