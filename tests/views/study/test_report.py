import io
import json

import pytest
from rich.console import Console

from calibtui.loading import Need, load_rows
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings
from calibtui.study.analysis import analyse
from calibtui.study.estimates import Estimate
from calibtui.study.planning import Design, plan_study
from calibtui.views.palette import Palette
from calibtui.views.study import words
from calibtui.views.study.report import report_text, sections, study_document, study_page
from calibtui.views.study.terminal import TerminalBlocks
from tests.study.leagues import recorded_row, write_rows

HOSTILE = "[/b]<script>x</script>\x1b[31m"


def rows_of(answers, truth, count=12, **more):
    return [
        {"question": f"How many in box {n}?", "answers": answers, "truth": truth, **more}
        for n in range(count)
    ]


@pytest.fixture
def shown(tmp_path):
    """In the terminal, as HTML, as Markdown and as JSON."""

    def show(rows):
        loaded = load_rows(write_rows(tmp_path / "rows.jsonl", rows), Need.TRUTH)
        analysis = analyse(plan_study(loaded, Design(), Settings(), SessionStore()))
        console = Console(file=io.StringIO(), width=100, color_system=None)
        console.print(TerminalBlocks(study_page("rows", sections(analysis)).blocks, Palette()))
        return (
            " ".join(console.file.getvalue().split()),
            report_text("rows", analysis, "report.HTML"),
            report_text("rows", analysis, "report.md"),
            json.dumps(study_document("rows", analysis), allow_nan=False),
        )

    return show


@pytest.mark.parametrize(
    "rows",
    [
        rows_of([1, 2, 3], 2, count=1),
        rows_of([1, 2, 3], 2, count=1) * 40,
        rows_of([7, 7, 7], 7, confidences=[1, 1, 1], search_results=0),
        rows_of([1, 2, 3], 0),
        rows_of([-1, 0, 1], 1),
        rows_of([None, None, 3], 3),
        rows_of(["red", "red", "blue"], "red", kind="text"),
        rows_of([1e308, 1e-308, 1e300], 1e-300, search_results=10**15),
    ],
    ids=["one row", "one question", "all right", "zero truths", "signs", "unread", "text", "huge"],
)
def test_degenerate_study_says_so_and_gives_no_line(shown, rows):
    terminal, html, markdown, document = shown(rows)
    assert "R² on stability too little data to tell" in terminal
    assert "Test half's error too little data to tell" in terminal
    assert not any(" nan" in text.lower() for text in (terminal, html, markdown))
    assert json.loads(document)["stability"]["before"] is None


def test_every_analysis_is_in_each_form_of_the_report(shown):
    rows = [recorded_row(n, model) for n in range(24) for model in ("big-1", "small-2", "c")]
    terminal, html, markdown, _ = shown(rows)
    for title in (
        "Accuracy against self-confidence",
        "Accuracy against search results",
        "Before the probe filter",
        "After the probe filter",
        "Fitted calibration",
        "Answers over 98% accurate",
        "League 03",
        "Said 57 hours;",
    ):
        assert all(title in text for text in (terminal, html, markdown)), title
    assert html.count("<figure>") == 9


def test_text_from_the_file_stays_text(shown):
    row = recorded_row(3) | {"question": f"How many {HOSTILE}?", "topic": HOSTILE}
    terminal, html, markdown, document = shown([row | {"model": HOSTILE}, recorded_row(0)])
    assert "[/b]<script>" in terminal
    assert "<script>" not in html
    assert not any("\x1b" in text for text in (terminal, html, markdown, document))


def test_figures_never_round_to_perfection():
    assert words.score(Estimate(0.9999, 0.995, 1.0)) == "0.999 (0.995 to 1.00)"
    assert words.share(Estimate(0.003, 0.00001, 0.9999)) == "0.3% (under 0.1% to 99.9%)"
