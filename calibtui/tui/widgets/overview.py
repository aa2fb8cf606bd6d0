"""A verdict's reasons, figures and plots, in two columns where there is room."""

import asyncio
from collections.abc import Iterator
from functools import partial

from rich.console import RenderableType
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll

from calibtui.engine.assess.assessing import Tally
from calibtui.engine.assess.explaining import overall_tally, settling_step
from calibtui.engine.revise.next_vendor import offer_for, price_of
from calibtui.engine.run.costs import Estimate
from calibtui.method.assessment import ModelAssessment
from calibtui.method.consensus import Consensus
from calibtui.method.evidence import Evidence
from calibtui.plaintext import one_line
from calibtui.session.session import Session
from calibtui.store.settings import Settings
from calibtui.tui.theming import Painter, ThemedView
from calibtui.views.chart import Chart
from calibtui.views.figures import answer_rows, overall_title
from calibtui.views.offer import offer_in_app
from calibtui.views.palette import Palette
from calibtui.views.terminal import overview
from calibtui.views.terminal.plot import TerminalPlot
from calibtui.views.terminal.tables import labelled, probe_grid, side_by_side
from calibtui.views.verdict_charts import answers_chart, calibration_chart

_PLOT_HEIGHT = 9
_NO_LINE = "No prediction, so this result has no place on the line."


class Overview(VerticalScroll):
    def __init__(self, session: Session, tally: Tally, settings: Settings) -> None:
        super().__init__()
        self._session, self._tally, self._settings = session, tally, settings

    async def show(self, session: Session, tally: Tally) -> None:
        self._session, self._tally = session, tally
        await self.recompose()
        self._add_price()

    def on_mount(self) -> None:
        self._add_price()

    def compose(self) -> ComposeResult:
        session, models = self._session, self._tally.models
        overall = session.assessment.overall if session.assessment else None
        evidence, consensus = overall_tally(session, self._tally)
        self._offer = offer_for(session, self._settings)
        self._why = _panel("Why", self._reasons(None))
        title = one_line(overall_title(evidence), 40)
        if overall:
            figures = _panel(title, partial(overview.figures, overall))
        else:
            figures = _panel(
                f"{title}, so far", partial(labelled, answer_rows(evidence, consensus))
            )
        yield Container(self._why, Vertical(figures), classes="pair")
        if session.assessment and len(models) > 1:
            yield _panel("Side by side", partial(side_by_side, session.assessment.models))
        yield Container(*_plots(evidence, consensus, overall), classes="pair")
        if session.plan.probes:
            yield _panel("Probes", partial(probe_grid, [evidence for evidence, _ in models]))
        for evidence, _ in models:
            if any(repeat.sites for repeat in evidence.repeats):
                title = f"Sources cited by {one_line(evidence.model, 40)}"
                yield _panel(title, partial(overview.cited_sites, evidence))
        yield _panel("About this session", partial(overview.about, session))

    def _reasons(self, price: Estimate | None) -> Painter:
        offer = offer_in_app(self._offer, price) if self._offer else ""
        return partial(overview.reasons, self._session, settling_step(self._session), offer)

    @work(exclusive=True)
    async def _add_price(self) -> None:
        # The price data is slow to load, and the verdict must not wait for it.
        offer = self._offer
        price = await asyncio.to_thread(price_of, offer, self._settings) if offer else None
        if price and offer is self._offer:
            self._why.paint(self._reasons(price))


def _panel(title: str, painter: Painter) -> ThemedView:
    return ThemedView(painter, title=title, classes="panel")


def _plots(
    evidence: Evidence, consensus: Consensus | None, model: ModelAssessment | None
) -> Iterator[ThemedView]:
    answers, line = answers_chart(evidence, consensus), calibration_chart(model) if model else None
    yield _panel(
        answers.title if answers else "The answers",
        partial(_plot, answers, "No answer could be read."),
    )
    yield _panel("On the calibration line", partial(_plot, line, _NO_LINE))


def _plot(chart: Chart | None, otherwise: str, palette: Palette) -> RenderableType:
    return TerminalPlot(chart, palette, _PLOT_HEIGHT) if chart else Text(otherwise, palette.muted)
