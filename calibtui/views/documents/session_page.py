"""A session as a page for a design review: the verdict, its figures, then the whole record."""

from collections.abc import Iterator, Sequence

from calibtui import __version__
from calibtui.engine.assess.assessing import tally
from calibtui.engine.assess.explaining import overall_tally
from calibtui.method.assessment import Assessment, Finding, ModelAssessment
from calibtui.method.consensus import Consensus
from calibtui.method.evidence import Evidence
from calibtui.plaintext import one_line
from calibtui.providers.catalog import provider_of
from calibtui.session.session import Session
from calibtui.study.track_record import truth_words
from calibtui.views.calls import CallView, call_views
from calibtui.views.corrections import correction_note, read_by
from calibtui.views.documents.record_blocks import marked, record_blocks
from calibtui.views.documents.summary import utc_words
from calibtui.views.figures import (
    accuracy_words,
    answer_rows,
    figure_rows,
    findings_after_headline,
    has_own_figures,
    overall_title,
    own_mark,
    own_rows,
    small_print,
    spending_words,
)
from calibtui.views.page import (
    Banner,
    Block,
    Bullets,
    Facts,
    Figure,
    Heading,
    Inline,
    Meter,
    Page,
    Paragraph,
    Preformatted,
    Table,
    Toned,
)
from calibtui.views.palette import Tone, flag_mark, verdict_mark
from calibtui.views.terminal.report import headline_of
from calibtui.views.verdict_charts import answers_chart, calibration_chart

_TITLE_WIDTH = 200
_FOOTER = (
    f"Exported by calibtui {__version__}. It asks a question several times, each in a fresh "
    "context, and judges the answers by their stability. “Supported” means that every check "
    "passed, not that the answer is true."
)


def session_page(session: Session) -> Page:
    now, assessment = tally(session), session.assessment
    views = call_views(session, now)
    blocks = list(_opening(session))
    is_several = len(now.models) > 1
    if is_several:
        evidence, consensus = overall_tally(session, now)
        overall = assessment.overall if assessment else None
        blocks += [Heading(overall_title(evidence)), *_figures(evidence, consensus, overall)]
        blocks += _small_print(overall)
        if assessment:
            blocks += [Heading("Side by side"), _side_by_side(assessment)]
    for index, (evidence, consensus) in enumerate(now.models):
        model = assessment.models[index] if assessment else None
        blocks.append(Heading(f"What {evidence.model or 'the model'} answered"))
        calls = _calls([view for view in views if view.call.model == evidence.model])
        if is_several and model and not has_own_figures(model):
            blocks.append(calls)
        else:
            blocks += [*_figures(evidence, consensus, model), calls, *_small_print(model)]
    blocks += record_blocks(session, views)
    blocks += [Paragraph(Toned(sentence, Tone.MUTED)) for sentence in sharing_notices(session)]
    return Page(one_line(session.plan.question, _TITLE_WIDTH), blocks, _FOOTER)


def sharing_notices(session: Session) -> list[str]:
    """What to know before passing the export on."""
    calls = (session.calls[at] for at, reply in session.replies.items() if reply.searched)
    found = (provider_of(session.model(call.model)).search_terms for call in calls)
    return list(dict.fromkeys(terms.sharing_note for terms in found if terms))


def _opening(session: Session) -> Iterator[Block]:
    assessment, plan = session.assessment, session.plan
    mark = verdict_mark(assessment.verdict if assessment else None)
    yield Banner(str(mark), headline_of(session), mark.tone)
    if note := correction_note(session, most=None):
        yield Paragraph(Toned(note, Tone.WARN, strong=True))
    if assessment and assessment.findings:
        yield Bullets([_finding(finding) for finding in findings_after_headline(assessment)])
    rows = [
        ("Claim", plan.claim),
        ("Truth", truth_words(session)),
        *(("Model", _model_words(session, model.label)) for model in plan.models),
        ("Dropped", ", ".join(session.dropped_models)),
        ("Asked", utc_words(session.created_at)),
        ("Spent", spending_words(session)),
        ("Session", session.id),
        ("Runs again", session.follows),
        ("Study", session.study),
    ]
    yield Facts([(label, value) for label, value in rows if value])
    if one_line(plan.question, _TITLE_WIDTH) != plan.question:
        yield from (Heading("The question in full"), Preformatted(plan.question))
    if session.notes:
        yield from (Heading("Notes"), Preformatted(session.notes))


def _finding(finding: Finding) -> Inline:
    mark = flag_mark(finding.flag)
    symbol = Toned(mark.symbol if finding.flag.causes else f"{mark.word}:", mark.tone, strong=True)
    if not finding.reason:
        return symbol, finding.next_step
    return symbol, finding.reason, Toned(f"→ {finding.next_step}", Tone.MUTED)


def _model_words(session: Session, label: str) -> str:
    replies = (session.replies.get(call.position) for call in session.calls if call.model == label)
    versions = dict.fromkeys(reply.model_version or "" for reply in replies if reply)
    named = ", ".join(filter(None, versions))
    temperature = session.model(label).temperature
    details = [f"version {named}" if named else "version not stated"]
    if temperature is not None:
        details.append(f"temperature {temperature:g}")
    if limit := session.model(label).max_tokens:
        details.append(f"output limit {limit:,}")
    return f"{label or 'not named'} ({', '.join(details)})"


def _side_by_side(assessment: Assessment) -> Table:
    models = assessment.models
    columns = [dict(own_rows(model)) for model in models]
    rows: list[list[Inline]] = []
    if any(map(has_own_figures, models)):
        rows.append(["Taken alone", *(marked(own_mark(each)) for each in models)])
    names = dict.fromkeys(name for each in sorted(columns, key=len, reverse=True) for name in each)
    rows += [[name, *(each.get(name, "") for each in columns)] for name in names]
    return Table(["", *(model.evidence.model for model in models)], rows)


def _figures(
    evidence: Evidence, consensus: Consensus | None, model: ModelAssessment | None
) -> Iterator[Block]:
    yield Facts(figure_rows(model) if model else answer_rows(evidence, consensus))
    if model:
        yield _meter(model)
    charts = answers_chart(evidence, consensus), calibration_chart(model) if model else None
    yield from (Figure(chart) for chart in charts if chart)


def _calls(views: Sequence[CallView]) -> Table:
    return Table(
        ["Call", "Outcome", "Read as", "Own confidence"],
        [[view.name, marked(view.mark), _read_as(view), view.confidence] for view in views],
        numeric=[3],
    )


def _small_print(model: ModelAssessment | None) -> list[Block]:
    return [Heading("What the figures rest on", 3), Bullets(small_print(model))] if model else []


def _meter(model: ModelAssessment) -> Meter:
    prediction, shares = model.prediction, None
    if prediction and prediction.predicted_accuracy is not None:
        shares = prediction.floor or 0.0, prediction.predicted_accuracy, prediction.ceiling or 0.0
    tone = verdict_mark(model.verdict).tone
    return Meter("Predicted accuracy", accuracy_words(model), tone, shares)


def _read_as(view: CallView) -> Inline:
    if reader := read_by(view):
        return view.answer, Toned(f"({reader})", Tone.MUTED)
    return (view.answer, Toned("(unsure)", Tone.WARN)) if view.is_unsure else view.answer
