"""The fields of a study."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.suggester import SuggestFromList
from textual.widgets import Select

from calibtui.accounts.default_model import default_label, known_labels
from calibtui.engine.plan.planning import DEFAULT_REPEATS
from calibtui.store.settings import Settings
from calibtui.study.bank import QUICK_SIZE
from calibtui.study.planning import Design
from calibtui.study.request import Source, StudyRequest
from calibtui.tui.widgets.fields import Labelled, LineField

_SOURCES = (
    (f"the built-in bank, quick: {QUICK_SIZE} questions", Source.QUICK_BANK),
    ("the built-in bank, in full", Source.FULL_BANK),
    ("a file of my own", Source.FILE),
)
_SEARCH = (("on", True), ("off", False))


class StudyForm(Vertical):
    def __init__(self, request: StudyRequest, settings: Settings) -> None:
        super().__init__()
        self._first, self._settings = request, settings

    def compose(self) -> ComposeResult:
        request, design, settings = self._first, self._first.design, self._settings
        yield Labelled("Questions", _select("source", _SOURCES, request.source))
        path = LineField(request.file, "JSON Lines, JSON or CSV, with a truth a row", id="file")
        yield Labelled("File", path, id="file-row")
        models = LineField(", ".join(design.models), default_label(settings)[0], id="model")
        models.suggester = SuggestFromList(known_labels(settings), case_sensitive=False)
        yield Labelled("Models", models)
        with Horizontal(classes="row"):
            yield Labelled("Runs", LineField(design.runs, "1", id="runs"))
            repeats = str(settings.repeats or DEFAULT_REPEATS)
            yield Labelled("Repeats", LineField(design.repeats, repeats, id="repeats"))
            yield Labelled("Web search", _select("search", _SEARCH, design.search))
        with Horizontal(classes="row"):
            limit = "none" if settings.max_cost is None else f"{settings.max_cost:g}"
            yield Labelled("Max cost", LineField(design.max_cost, limit, id="max_cost"))
            address = LineField(design.base_url, "the provider's own", id="base_url")
            yield Labelled("Base URL", address, id="address-row")

    def on_mount(self) -> None:
        self.on_select_changed()

    def on_select_changed(self) -> None:
        self.query_one("#file-row").display = self.request.source is Source.FILE

    @property
    def request(self) -> StudyRequest:
        typed = {field.id: field.value.strip() for field in self.query(LineField)}
        chosen = {select.id: select.value for select in self.query(Select)}
        design = Design(
            models=tuple(filter(None, map(str.strip, typed["model"].split(",")))),
            base_url=typed["base_url"],
            repeats=typed["repeats"],
            runs=typed["runs"],
            search=chosen["search"] is not False,
            max_cost=typed["max_cost"],
        )
        source = chosen["source"] if isinstance(chosen["source"], Source) else self._first.source
        return StudyRequest(source, typed["file"], design)

    def point_at(self, field: str | None) -> None:
        named = [each for each in self.query(LineField) if each.id == field]
        if named:
            named[0].focus()
        else:
            self.query_one("#file" if self.request.source is Source.FILE else "#model").focus()


def _select(name: str, choices: Sequence[tuple[str, object]], value: object) -> Select[object]:
    return Select(choices, value=value, allow_blank=False, compact=True, id=name)
