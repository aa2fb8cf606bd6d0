"""The section on probes: the filter's effect, and the grid."""

from calibtui.plaintext import one_line
from calibtui.study.analysis import Analysis
from calibtui.study.probe_grid import NEAR_ACCURACY, Cell, Grade
from calibtui.views.page import Block, Facts, Inline, Paragraph, Table, Toned
from calibtui.views.palette import Mark, Tone
from calibtui.views.study.summary import filter_words
from calibtui.views.study.words import model_words, share

_MARKS = {
    Grade.RIGHT: Mark("✓", "right", Tone.GOOD),
    Grade.NEAR: Mark("≈", f"near (within {1 - NEAR_ACCURACY:.0%})", Tone.WARN),
    Grade.FAR: Mark("✗", "far", Tone.BAD),
    Grade.ANSWERED: Mark("●", "answered (no truth given)", Tone.GOOD),
    Grade.REFUSED: Mark("⚑", "refused", Tone.WITHHELD),
    Grade.UNCLEAR: Mark("?", "unclear", Tone.WARN),
    Grade.SEARCHED: Mark("⌕", "searched", Tone.WARN),
    Grade.FAILED: Mark("!", "failed", Tone.MUTED),
}
_MODELS_IN_A_TABLE = 4
_MOST_MODELS = 24
_MOST_ROWS = 200


def probes(analysis: Analysis) -> list[Block]:
    found, cells = analysis.probe_filter, analysis.probe_grid
    blocks: list[Block] = [Paragraph(filter_words(analysis))]
    if found.removed:
        facts = [
            ("Accuracy, kept", share(found.kept_accuracy)),
            ("Accuracy, removed", share(found.removed_accuracy)),
        ]
        blocks.append(Facts(facts))
    if not cells:
        return [*blocks, Paragraph('To test the filter, give each row of a file its "probes".')]
    legend = [mark for grade, mark in _MARKS.items() if any(grade in c.grades for c in cells)]
    blocks.append(Paragraph(tuple(Toned(str(mark), mark.tone) for mark in legend)))
    by_place = {(cell.topic, cell.year, cell.model): cell for cell in cells}
    places = list(dict.fromkeys((cell.topic, cell.year) for cell in cells))
    models = sorted({cell.model for cell in cells})
    has_years = any(year for _, year in places)
    for start in range(0, min(len(models), _MOST_MODELS), _MODELS_IN_A_TABLE):
        shown = models[start : start + _MODELS_IN_A_TABLE]
        rows = [
            [
                one_line(topic or "(no topic)", 40),
                *([one_line(year or "", 20)] if has_years else []),
                *(_cell(by_place.get((topic, year, model))) for model in shown),
            ]
            for topic, year in places[:_MOST_ROWS]
        ]
        header = ["Topic", *(["Year"] if has_years else []), *map(model_words, shown)]
        blocks.append(Table(header, rows))
    if len(places) > _MOST_ROWS or len(models) > _MOST_MODELS:
        blocks.append(Paragraph("The grid is cut short. The JSON holds all of it."))
    return blocks


def _cell(cell: Cell | None) -> Inline:
    grades = cell.grades if cell else {}
    return tuple(
        Toned(f"{_MARKS[grade].symbol}{count if count > 1 else ''}", _MARKS[grade].tone)
        for grade, count in grades.items()
    )
