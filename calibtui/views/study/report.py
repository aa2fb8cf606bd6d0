"""A study's sections, as one page and as JSON."""

from collections.abc import Sequence
from pathlib import PurePath

import msgspec

from calibtui import __version__
from calibtui.study.analysis import Analysis
from calibtui.views.documents.session_json import SCHEMA, Document
from calibtui.views.page import Heading, Page, to_html, to_markdown
from calibtui.views.study import predictions, signals
from calibtui.views.study.probes import probes
from calibtui.views.study.section import Section
from calibtui.views.study.summary import summary
from calibtui.views.study.vendors import vendors

_LISTED_IN_A_REPORT = 500
_CREDIT = (
    "The method and the first analyses are from Jadair's "
    '"A Black-Box Procedure for LLM Confidence in Critical Applications".'
)


def sections(analysis: Analysis, most_listed: int = _LISTED_IN_A_REPORT) -> list[Section]:
    first = [Section("Summary", "Summary", summary(analysis))]
    if analysis.vendors.panels:
        first.append(Section("Vendors", "What more vendors were worth", vendors(analysis.vendors)))
        if not analysis.counts.cases:
            return first
    return [
        *first,
        Section("Stability", "Accuracy against stability", signals.stability(analysis)),
        Section("By model", "Each model's line", signals.by_model(analysis)),
        Section("Confidence", "Self-confidence", signals.self_confidence(analysis)),
        Section("Search results", "Search results", signals.search_results(analysis)),
        Section("Probes", "The probe filter and the probe grid", probes(analysis)),
        Section("Signals", "Which signal tells right from wrong", signals.rankings(analysis)),
        Section("Test half", "The line on the test half", predictions.held_out_line(analysis)),
        Section("Reliability", "The chance and the floor", predictions.reliability(analysis)),
        Section(
            "Stable, wrong", "Stable but wrong", predictions.stable_but_wrong(analysis, most_listed)
        ),
    ]


def study_page(name: str, shown: Sequence[Section]) -> Page:
    blocks = [block for section in shown for block in (Heading(section.title), *section.blocks)]
    return Page(f"Study of {name}", blocks, f"Made by calibtui {__version__}. {_CREDIT}")


def report_text(name: str, analysis: Analysis, path: str) -> str:
    """HTML where the path's ending says so, and otherwise Markdown."""
    write = to_html if PurePath(path).suffix.lower() in (".html", ".htm") else to_markdown
    return write(study_page(name, sections(analysis)))


def study_document(name: str, analysis: Analysis) -> Document:
    # By way of JSON text, which turns what is not a finite number into null.
    return {"schema": SCHEMA, "study": name, **msgspec.json.decode(msgspec.json.encode(analysis))}
