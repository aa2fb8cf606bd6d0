import json

import pytest

from calibtui.loading import Need, ProbeRow, Row, load_rows
from calibtui.method.kinds import Basis, Kind
from calibtui.method.tolerance import Tolerance

ROWS = [{"question": "a", "answers": [1, None]}, {"question": "b", "replies": ["2", None]}]
LINES = "\n".join(map(json.dumps, ROWS))


def line(**fields):
    return json.dumps({"question": "q", "answers": [1, 2]} | fields)


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        f"\n# runs\n{LINES}\n\n",
        f"```json\n{json.dumps(ROWS, indent=1)}\n```\n",
        LINES.replace("question", "Question "),
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        json.dumps({"version": 1, "rows": ROWS}, indent=2),
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
    ],
)
def test_each_json_layout_gives_the_same_rows(load, content):
    assert load(content) == [Row("", "a", answers=(1, None)), Row("", "b", replies=("2", None))]


def test_rows_of_an_array_know_their_lines(saved):
    rows = load_rows(saved(json.dumps(ROWS, indent=2)), Need.REPEATS)
    assert [row.where.rpartition(", ")[2] for row in rows] == ["line 2", "line 9"]


def test_every_key_is_typed(load):
    probes = ["a? => 4", {"text": "b?", "reply": "", "truth": 5, "searched": True, "role": "Map"}]
    given = line(
        confidences=[90, "85%"],
        model="m",
        probes=probes,
        searched=[True, False],
        truncated=True,
        claim="2 h",
        unit="h",
        tolerance="5%",
        kind="Quantity",
        basis="worked",
    )
    [row] = load(given)
    assert row.probes == (ProbeRow("a?", truth="4"), ProbeRow("b?", "", "5", True, "map"))
    assert (row.confidences, row.searched, row.truncated) == ((0.9, 0.85), (True, False), True)
    assert (row.model, row.claim, row.unit) == ("m", "2 h", "h")
    assert (row.tolerance, row.kind, row.basis) == (Tolerance(0.05), Kind.QUANTITY, Basis.WORKED)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (line(answers=[1, float("nan")]), '"answers", item 2: NaN is not a finite'),
        (line(answers=[float("inf")]), "Infinity is not a finite"),
        ('{"question": "q", "answers": [1e999]}', "1e999 is not a finite"),
        pytest.param(line().replace("2", "9" * 5000), "is not a finite", id="long integer"),
        (line(answers=[True]), "Found true"),
        (line(answers=[[1]]), "Found a list"),
        (line(answers=5), "not a single list"),
        (line(answers=[]), 'no "replies" or "answers"'),
        (line(replies=["a"]), "2 items for 1 repeats"),
        (line(confidences=[0.5]), "1 items for 2 repeats"),
        (line(confidences=[0.5, 90]), "Some are fractions"),
        (line(confidences=[50, 101]), "item 2: Found 101"),
        (line(searched="perhaps"), "Write true or false"),
        (line(kind="number"), "quantity, exact, text"),
        pytest.param(line(tolerance="1" * 100_000 + "x"), "Write a share", id="long tolerance"),
        (line(tolerance="wide"), "is not a size"),
        (line(probes=[{"reply": "x"}]), 'no "text"'),
        (line(question=" "), 'no "question"'),
        ('{"question": "a", "question": "b"}', "given twice"),
        ('{"question": "q", "answers": [1,', "stops before its end"),
        ('{"question": "q", "answers": [1]', "stops before its end"),
        ("{'question': 'q'}", "not valid JSON, at column 2"),
        ("7", "must be an object"),
    ],
)
def test_bad_row_is_refused_with_its_line(refusal, content, said):
    message = refusal(f"{line()}\n{content}\n{line()}\n")
    assert "runs, line 2" in message
    assert said in message


def test_keys_that_a_command_does_not_need_cannot_fail_it(load):
    odd = {"truth": float("nan"), "topic": [], "search_results": "many"}
    assert load(line(**odd)) == load(line())
    labelled = line(reply="5", unit={}, kind="odd", answers=True, **odd)
    assert load(labelled, Need.REPLY) == [Row("", "q", reply="5")]


@pytest.mark.parametrize("reply", ["", None])
def test_empty_reply_is_a_row(load, reply):
    assert load(line(reply=reply), Need.REPLY)[0].reply == ""


def test_flag_supplies_only_a_missing_question(load):
    rows = load('{"answers": [1]}\n' + line(), question="given")
    assert [row.question for row in rows] == ["given", "q"]


def test_part_numbers_keep_their_spelling(load):
    [row] = load(line(kind="exact", answers=["007", "3.10", "1E5", "1999", 1999, 10**20 + 1]))
    assert row.answers == ("007", "3.10", "1E5", 1999, 1999, "100000000000000000001")


@pytest.mark.parametrize(
    ("written", "count"),
    [
        ("120,000,000", 120_000_000),
        ("1.2M", 1_200_000),
        ("1,2 million", 1_200_000),
        ("About 45.000 results", 45_000),
        ("45,000", 45_000),
        (5e7, 50_000_000),
        (0, 0),
    ],
)
def test_search_results_are_read_as_engines_show_them(load, written, count):
    assert load(line(truth=1, search_results=written), Need.TRUTH)[0].search_results == count


@pytest.mark.parametrize("written", ["many", -1, 1.5, "1e999", "5 lakh"])
def test_odd_search_results_are_refused(refusal, written):
    assert "Write a count" in refusal(line(truth=1, search_results=written), Need.TRUTH)


def test_study_needs_a_truth_and_zero_is_one(load, refusal):
    assert load('{"question": "q", "truth": 0}', Need.TRUTH) == [Row("", "q", truth=0)]
    assert 'no "truth"' in refusal(line(), Need.TRUTH)


@pytest.mark.shared_data
@pytest.mark.parametrize(
    ("pattern", "need"),
    [
        ("samples/*.jsonl", Need.REPEATS),
        ("samples/*.jsonl", Need.TRUTH),
        ("replies/[nr]*.jsonl", Need.REPLY),
        ("questions.jsonl", Need.TRUTH),
    ],
)
def test_every_public_row_loads(shared_data, pattern, need):
    paths = list(shared_data.glob(pattern))
    assert paths
    for path in paths:
        assert len(list(load_rows(str(path), need))) == len(path.read_bytes().splitlines())
