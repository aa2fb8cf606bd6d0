"""The track record, and what each calibration rests on."""

from calibtui.method.calibration import Calibration, Group
from calibtui.method.phrases import chance_words, counted
from calibtui.study.learning import InUse
from calibtui.study.track_record import TrackRecord
from calibtui.views.documents.session_json import Document
from calibtui.views.page import Block, Facts, Inline, Paragraph, Table, Toned
from calibtui.views.palette import Tone, verdict_mark
from calibtui.views.study.section import Section
from calibtui.views.study.words import model_words, percent

_FEW_TRUTHS = 20
_ORIGINS = {
    "yours": "your own calibration",
    "shipped": "a shipped calibration",
    "default": "the default calibration",
}


def track_record_blocks(record: TrackRecord) -> list[Block]:
    rows: list[tuple[str, Inline]] = []
    for tally in record.tallies:
        mark = verdict_mark(tally.verdict)
        given = "" if tally.chance is None else f"Predicted: {chance_words(tally.chance)}."
        rows.append((mark.symbol, (Toned(str(tally), mark.tone), Toned(given, Tone.MUTED))))
    notes = []
    if not rows:
        notes.append(
            "No verdict has been checked yet. Once you know a real answer, record it on that "
            "session's verdict, or with: calibtui truth ID VALUE"
        )
    elif sum(tally.sessions for tally in record.tallies) < _FEW_TRUTHS:
        notes.append("That is too few to judge the predictions by.")
    if record.unchecked:
        notes.append(f"{counted(record.unchecked, 'truth')} had no verdict or answer to check.")
    return [*([Facts(rows)] if rows else []), *([Paragraph(" ".join(notes))] if notes else [])]


def in_use_section(in_use: InUse, truths: int) -> Section:
    """`truths` counts those that the user has recorded for the model."""
    blocks = calibration_blocks(in_use.calibration)
    if truths:
        recorded = f"You have recorded {counted(truths, 'truth')} for this model."
        blocks.insert(1, Paragraph(f"{recorded} A refit learns from all of them."))
    name = model_words(in_use.model)
    return Section(name, f"In use: {_ORIGINS[in_use.origin]}", blocks)


def calibration_blocks(calibration: Calibration) -> list[Block]:
    rows = [_group_row(group) for group in sorted(calibration.groups, key=_is_borrowed)]
    blocks: list[Block] = [
        Paragraph(calibration.rests_on),
        Table(("Basis, kind", "Cases", "Right"), rows, numeric=(1, 2)),
    ]
    if calibration.credit:
        whose = "" if calibration.name == "default" else "The default that it starts from:"
        blocks.append(Paragraph(Toned(f"{whose} {calibration.credit}", Tone.MUTED)))
    return blocks


def saved_words(calibration: Calibration) -> str:
    return f"Saved the calibration of {model_words(calibration.name)}. {calibration.rests_on}"


def reset_words(model: str, had_its_own: bool) -> str:
    if not had_its_own:
        return f"{model_words(model)} has no calibration of yours, so nothing changed."
    return (
        f"{model_words(model)} is back on the calibration that calibtui ships. "
        "Its replies and truths are kept, so a refit brings yours back."
    )


def calibration_document(calibration: Calibration) -> Document:
    return {"name": calibration.name, "cases": calibration.cases, "rests_on": calibration.rests_on}


def track_record_document(record: TrackRecord) -> Document:
    return {
        "verdicts": [
            {
                "verdict": tally.verdict.value,
                "sessions": tally.sessions,
                "right": tally.right,
                "mean_chance": tally.chance,
            }
            for tally in record.tallies
        ],
        "unchecked": record.unchecked,
    }


def _group_row(group: Group) -> tuple[str, str, str]:
    kind = "two-way choice" if group.two_sided else group.kind
    name = f"{group.basis}, {kind}{', panel' * group.panel}"
    if _is_borrowed(group):
        return name, "borrowed", ""
    return name, f"{group.cases:,}", percent(group.share_right)


def _is_borrowed(group: Group) -> bool:
    """A borrowed group keeps the count of its source's cases, which are not this model's."""
    return any("stand in" in note for note in group.notes)
