import statistics

import pytest

from calibtui.loading import Need, load_rows
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings
from calibtui.study import estimates, relations
from calibtui.study.analysis import analyse
from calibtui.study.planning import Design, plan_study
from calibtui.study.relations import Effect
from tests.study.leagues import LEAGUES, is_unknown, recorded_row, write_rows


def analysis_of(path, seed=0, **design):
    rows = load_rows(str(path), Need.TRUTH)
    return analyse(plan_study(rows, Design(**design), Settings(), SessionStore()), seed)


@pytest.fixture
def study(tmp_path):
    return lambda rows, **options: analysis_of(write_rows(tmp_path / "rows.jsonl", rows), **options)


@pytest.fixture
def leagues():
    return [recorded_row(n, model) for n in range(LEAGUES) for model in ("big-1", "small-2")]


def plain(question, answers, truth, **more):
    return {"question": f"How many {question}?", "answers": answers, "truth": truth, **more}


def stability_and_accuracy(row):
    answers, truth = row["answers"], row["truth"]
    accuracy = statistics.fmean(1 - abs(answer - truth) / truth for answer in answers)
    return 1 - statistics.stdev(answers) / statistics.fmean(answers), accuracy


def test_lines_before_and_after_the_filter_follow_the_posts_formulas(study, leagues):
    analysis = study(leagues)
    kept = [row for row in leagues if "know" not in row["probes"][0]["reply"]]
    small = [row for row in kept if row["model"] == "lab:small-2"]
    for fit, rows in (
        (analysis.stability.before, leagues),
        (analysis.stability.after, kept),
        (analysis.stability_by_model[1].after, small),
    ):
        xs, ys = zip(*map(stability_and_accuracy, rows), strict=True)
        assert fit.cases == len(rows)
        assert fit.r_squared.value == pytest.approx(statistics.correlation(xs, ys) ** 2)
        assert (fit.slope, fit.intercept) == pytest.approx(statistics.linear_regression(xs, ys))


def test_test_half_is_predicted_from_the_fitting_half_alone(study, leagues):
    analysis = study(leagues)
    fitting, test = (
        [
            (p.stability, p.accuracy)
            for p in analysis.points
            if p.half == half and p.gate == "passed"
        ]
        for half in ("fitting", "test")
    )
    slope, intercept = statistics.linear_regression(*zip(*fitting, strict=True))
    errors = [abs(min(1, intercept + slope * x) - y) for x, y in test]
    found = analysis.test_half
    assert found.mean_error.value == pytest.approx(statistics.fmean(errors))
    assert found.largest_error == pytest.approx(max(errors))
    assert found.runs_over_90.value == statistics.fmean(y > 0.9 for _, y in test)
    assert found.answers_over_98.value > found.runs_over_98.value


def test_test_halfs_truths_cannot_sway_its_chances(study, leagues):
    before = study(leagues)
    tested = {point.question for point in before.points if point.half == "test"}
    after = study([row | {"truth": 1} if row["question"] in tested else row for row in leagues])
    assert after.fitted_calibration.mean_chance == before.fitted_calibration.mean_chance
    assert (before.fitted_calibration.share_right, after.fitted_calibration.share_right) == (1, 0)


def test_a_question_is_in_one_half_however_it_is_cased_or_ordered(study, leagues):
    shouted = [row | {"question": row["question"].upper()} for row in leagues[::2]]

    def halves(rows, **options):
        return {(point.question.lower(), point.half) for point in study(rows, **options).points}

    split = halves([*leagues, *shouted])
    assert sorted(half for _, half in split) == ["fitting"] * 12 + ["test"] * 12
    assert halves([*shouted, *leagues[::-1]]) == split != halves(leagues, seed=1)


@pytest.mark.parametrize(
    ("keep", "effect"),
    [
        (lambda league: True, Effect.HELPED),
        (lambda league: not is_unknown(league), Effect.REMOVED_NOTHING),
        (lambda league: not is_unknown(league) or league == 3, Effect.TOO_LITTLE_DATA),
    ],
)
def test_filter_is_judged_only_on_enough_removed_cases(study, keep, effect):
    rows = [recorded_row(league) for league in range(LEAGUES) if keep(league)]
    assert study(rows).probe_filter.effect is effect


def test_filter_that_keeps_the_misleading_cases_hurts(study):
    rows = [recorded_row(league) for league in range(LEAGUES)]
    for number, row in enumerate(rows):
        row["probes"] = recorded_row(3 if number < 12 else 0)["probes"]
        row["answers"] = [100, 100, 100, 100, 100 + (25 * number if number < 12 else number)]
        row["truth"] = 100 if number < 12 else 100 + number % 3 * 9
    assert study(rows).probe_filter.effect is Effect.HURT


def test_grid_grades_each_topic_year_and_model(study, leagues):
    leagues[0]["probes"][0]["searched"] = True
    grid = {(c.topic, c.year, c.model): c.grades for c in study(leagues).probe_grid}
    assert len(grid) == LEAGUES * 3 * 2
    assert [grid["League 00", year, "lab:big-1"] for year in ("2022", "2023", "2024")] == [
        {"searched": 1},
        {"near": 1},
        {"far": 1},
    ]
    assert grid["League 00", "2022", "lab:small-2"] == {"right": 1}
    assert grid["League 03", "2023", "lab:big-1"] == {"refused": 1}


def test_signals_search_results_and_misleading_cases(study, leagues):
    analysis = study(leagues)
    aurocs = {each.signal: each.auroc.value for each in analysis.signals}
    assert (aurocs["probes"], aurocs["self_confidence"]) == (1, 0.5)
    assert aurocs["stability"] < 0.5
    found = analysis.search_results
    assert found.sparse_accuracy.high < 0.3 < 0.8 < found.rich_accuracy.low
    assert {point.topic for point in analysis.stable_but_wrong} == {
        f"League {league:02}" for league in range(LEAGUES) if is_unknown(league)
    }


def test_every_run_is_a_case_or_is_accounted_for(study):
    counts = study(
        [
            plain("a", [5, 5, 5], 5),
            plain("b", [5, None, None], 5),
            plain("c", [1, 2, 3], 0),
            plain("d", [-1, 2, 3], 2),
            plain("e", [1, 2, 3], 2),
            {"question": "How long is it?", "replies": ["3 m"] * 3, "truth": "3 kg"},
        ]
    ).counts
    assert (counts.runs, counts.cases, counts.without_line) == (6, 4, 2)
    assert (counts.too_few_answers, counts.truth_incomparable) == (1, 1)


def test_truths_match_by_meaning_by_unit_and_exactly_for_years(study):
    points = study(
        [
            {"question": "Who wrote Emma?", "replies": ["Jane Austen."] * 3, "truth": "Austen"},
            {"question": "Who wrote Ulysses?", "replies": ["Homer."] * 3, "truth": "James Joyce"},
            {"question": "How long is it?", "replies": ["1500 m"] * 3, "truth": "1.5 km"},
            {"question": "In what year did it open?", "answers": [1999] * 3, "truth": 2003},
            plain("zeros", [0, 0, 0], 0),
            plain("thousandths", [1.234] * 3, 1.234, kind="exact"),
        ]
    ).points
    assert [(p.right, p.accuracy) for p in points] == [(r, float(r)) for r in (1, 0, 1, 0, 1, 1)]


def test_recalled_fact_that_was_looked_up_counts_as_researched(study):
    rows = [recorded_row(0) | {"basis": "recalled", "searched": each} for each in (True, False)]
    assert [point.basis for point in study(rows).points] == ["researched", "recalled"]


def test_repeats_takes_the_first_of_a_rows_answers(study):
    row = plain("a", [5, 5, 5, 9, 9], 5, confidences=[1, 1, 1, 0, 0], searched=[False] * 5)
    [point] = study([row], repeats="3").points
    assert (point.answers, point.self_confidence) == ((5, 5, 5), 1)


@pytest.mark.shared_data
def test_r_squared_on_the_public_recordings_is_as_published(shared_data, tmp_path):
    joined = tmp_path / "all.jsonl"
    joined.write_bytes(
        b"".join(p.read_bytes() for p in sorted(shared_data.glob("samples/*.jsonl")))
    )
    points = [
        point
        for point in analysis_of(joined, repeats="5").points
        if point.kind == "exact" or min(*point.answers, point.truth) > 0
    ]
    found = {}
    for key, inside in relations.grouped(points, lambda p: (p.basis, p.kind)).items():
        signal = relations.SIGNALS["agreement" if key[1] == "exact" else "stability"]
        fit = estimates.line(relations.against_accuracy(inside, signal))
        found[key] = (round(fit.r_squared.value, 2), fit.cases)
    assert found == {
        ("worked", "quantity"): (0.76, 2108),
        ("recalled", "quantity"): (0.53, 265),
        ("recalled", "exact"): (0.31, 330),
        ("estimated", "quantity"): (0.32, 1072),
    }
