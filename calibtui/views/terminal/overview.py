"""The parts of the verdict screen."""

from rich.console import Group, RenderableType
from rich.text import Text

from calibtui.engine.assess.explaining import Step
from calibtui.method.assessment import ModelAssessment
from calibtui.method.evidence import Evidence
from calibtui.plaintext import one_line
from calibtui.session.session import Session
from calibtui.study.track_record import truth_words
from calibtui.views.corrections import changes
from calibtui.views.figures import (
    figure_rows,
    findings_after_headline,
    small_print,
    spending_words,
    time_words,
)
from calibtui.views.palette import Palette, verdict_mark
from calibtui.views.terminal.gauge import Gauge
from calibtui.views.terminal.report import correction_lines, headline_of
from calibtui.views.terminal.tables import bulleted, finding_points, labelled

STEP_WORDS = {
    Step.RESUME: "resume, for the missing replies",
    Step.ADD_PROBE: "add a probe",
    Step.ADD_MODEL: "ask another model",
    Step.ADD_VENDOR: "ask another vendor",
    Step.READ_REPLIES: "read the replies, and correct them",
    Step.COMPARE_REPLIES: "see the odd reply beside a typical one",
    Step.RULE: "say whether the two mean the same",
    Step.ASK_MORE: "ask five more times",
    Step.SHARPEN: "sharpen the question, and run it again",
}
_ALL_CLEAR = "The repeats agree, the gates passed, and comparable answers have a strong record."


def banner(session: Session, palette: Palette) -> RenderableType:
    question = Text(
        one_line(session.plan.question, 300), palette.muted, no_wrap=True, overflow="ellipsis"
    )
    return Group(
        Text(headline_of(session), "bold"), question, *correction_lines(session, palette, 2)
    )


def reasons(session: Session, step: Step | None, offer: str, palette: Palette) -> RenderableType:
    assessment = session.assessment
    points = [(Text("…", palette.muted), Text("The run is unfinished. What has arrived is kept."))]
    if assessment:
        points = finding_points(findings_after_headline(assessment), palette)
        if not any(finding.flag.causes for finding in assessment.findings):
            points.insert(0, (Text("✓", palette.good), Text(_ALL_CLEAR)))
        notes = assessment.overall.prediction.notes if assessment.overall.prediction else ()
        points += [(Text("·", palette.muted), Text(one_line(note))) for note in notes]
    if offer:
        points.insert(0, (Text("»", palette.accent), Text(offer, palette.accent)))
    if step and not (offer and step is Step.ADD_VENDOR):
        key = Text.assemble(
            "Press ", ("s", "bold"), f" to {STEP_WORDS[step]}.", style=palette.accent
        )
        points.insert(0, (Text("»", palette.accent), key))
    return bulleted(points)


def figures(model: ModelAssessment, palette: Palette) -> RenderableType:
    rows = figure_rows(model)
    if model.prediction:
        rows.append(("Calibration", one_line(model.calibration)))
    return Group(Gauge(model, palette), labelled(rows, palette))


def cited_sites(evidence: Evidence, palette: Palette) -> RenderableType:
    rows = [
        (f"Repeat {number}", one_line(", ".join(repeat.sites)) or "cited nothing")
        for number, repeat in enumerate(evidence.repeats, 1)
    ]
    return labelled(rows, palette)


def about(session: Session, palette: Palette) -> RenderableType:
    earlier = session.results[:-1] if session.finished else session.results
    rows = [
        ("Question", session.plan.question),
        ("Corrected", "\n".join(changes(session))),
        ("Truth", truth_words(session) or ""),
        ("Notes", session.notes),
        ("Runs again", session.follows or ""),
        ("Dropped", ", ".join(session.dropped_models)),
        ("Earlier", ", ".join(str(verdict_mark(each.assessment.verdict)) for each in earlier)),
        ("Session", f"{session.id}, {time_words(session.created_at)}, {spending_words(session)}"),
    ]
    lines = small_print(session.assessment.overall) if session.assessment else []
    return Group(
        labelled([(label, value) for label, value in rows if value], palette),
        bulleted((Text("·", palette.muted), Text(line, palette.muted)) for line in lines),
    )
