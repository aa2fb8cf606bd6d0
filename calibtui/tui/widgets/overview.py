"""A verdict's reasons, figures and plots, in two columns where there is room."""

from collections.abc import Iterator
from functools import partial

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll

from calibtui.engine.assess.assessing import Tally
from calibtui.engine.assess.explaining import settling_step
from calibtui.method.assessment import ModelAssessment
from calibtui.method.consensus import Consensus
from calibtui.method.evidence import Evidence
from calibtui.plaintext import one_line
from calibtui.session.session import Session
from calibtui.tui.theming import Painter, ThemedView
from calibtui.views.chart import Chart
from calibtui.views.figures import answer_rows
from calibtui.views.palette import Palette
from calibtui.views.terminal import overview
from calibtui.views.terminal.gauge import Gauge
from calibtui.views.terminal.plot import TerminalPlot
from calibtui.views.terminal.tables import labelled, probe_grid, side_by_side
from calibtui.views.verdict_charts import answers_chart, calibration_chart

_PLOT_HEIGHT = 9
_NO_LINE = "No prediction, so this result has no place on the line."


class Overview(VerticalScroll):
    def __init__(self, session: Session, tally: Tally) -> None:
        super().__init__()
        self._session, self._tally = session, tally

    async def show(self, session: Session, tally: Tally) -> None:
        self._session, self._tally = session, tally
        await self.recompose()

    def compose(self) -> ComposeResult:
        session, models = self._session, self._tally.models
        assessed = session.assessment.models if session.assessment else ()
        why = _panel("Why", partial(overview.reasons, session, settling_step(session)))
        if len(assessed) > 1:
            names = [model.evidence.model for model in assessed]
            yield _panel("Side by side", partial(side_by_side, assessed, names))
            yield why
        else:
            yield Container(why, Vertical(*self._figures(assessed)), classes="pair")
        for index, (evidence, consensus) in enumerate(models):
            name = f": {one_line(evidence.model, 30)}" if len(models) > 1 else ""
            model = assessed[index] if assessed else None
            if model and name:
                yield _panel(f"Gauge{name}", partial(Gauge, model))
            yield Container(*_plots(evidence, consensus, model, name), classes="pair")
        if session.plan.probes:
            yield _panel("Probes", partial(probe_grid, [evidence for evidence, _ in models]))
        for evidence, _ in models:
            if any(repeat.sites for repeat in evidence.repeats):
                title = f"Sources cited by {one_line(evidence.model, 40)}"
                yield _panel(title, partial(overview.cited_sites, evidence))
        yield _panel("About this session", partial(overview.about, session))

    def _figures(self, assessed: tuple[ModelAssessment, ...]) -> Iterator[ThemedView]:
        for evidence, consensus in self._tally.models:
            title = one_line(evidence.model, 40)
            if assessed:
                yield _panel(title, partial(overview.figures, assessed[0]))
            else:
                yield _panel(
                    f"{title}, so far", partial(labelled, answer_rows(evidence, consensus))
                )


def _panel(title: str, painter: Painter) -> ThemedView:
    return ThemedView(painter, title=title, classes="panel")


def _plots(
    evidence: Evidence, consensus: Consensus | None, model: ModelAssessment | None, name: str
) -> Iterator[ThemedView]:
    answers, line = answers_chart(evidence, consensus), calibration_chart(model) if model else None
    yield _panel(
        (answers.title if answers else "The answers") + name,
        partial(_plot, answers, "No answer could be read."),
    )
    yield _panel("On the calibration line", partial(_plot, line, _NO_LINE))


def _plot(chart: Chart | None, otherwise: str, palette: Palette) -> RenderableType:
    return TerminalPlot(chart, palette, _PLOT_HEIGHT) if chart else Text(otherwise, palette.muted)
