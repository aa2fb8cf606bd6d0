"""A verdict's figures as labelled words, for every view to lay out in its own way."""

from dataclasses import replace
from datetime import datetime

from calibtui.engine.run.costs import Estimate
from calibtui.method.assessment import Assessment, Finding, Flag, ModelAssessment
from calibtui.method.consensus import Consensus
from calibtui.method.diagnosis import outlier_rate_allowed
from calibtui.method.evidence import Evidence
from calibtui.method.kinds import Basis, Kind
from calibtui.method.phrases import (
    chance_words,
    counted,
    dollars,
    predicted_words,
    right_words,
    share_words,
)
from calibtui.plaintext import one_line
from calibtui.session.session import Session
from calibtui.views.palette import Mark, Tone, verdict_mark

Rows = list[tuple[str, str]]

BASIS_MEANINGS = {
    Basis.ESTIMATED: "nobody could look it up or work it out",
    Basis.WORKED: "calculated from the question alone, with nothing remembered",
    Basis.DERIVED: "calculated from the question's inputs, with remembered formulas or properties",
    Basis.RESEARCHED: "looked up on the web, on a topic that the model knows",
    Basis.RECALLED: "from the model's memory",
}
KIND_MEANINGS = {
    Kind.QUANTITY: "answers agree within the tolerance",
    Kind.EXACT: "answers agree only when equal",
    Kind.TEXT: "answers agree when they mean the same",
    Kind.CHOICE: "answers agree when they pick the same option, or both say yes or no",
}
_TOO_FEW_ALONE = Mark("–", "too few answers", Tone.MUTED)


def overall_title(evidence: Evidence) -> str:
    return "The models together" if _is_pooled(evidence) else one_line(evidence.model)


def findings_after_headline(assessment: Assessment) -> list[Finding]:
    """A finding whose reason is the headline keeps only its next step."""
    return [
        replace(finding, reason="") if finding.reason == assessment.headline else finding
        for finding in assessment.findings
    ]


def causes_after_headline(assessment: Assessment) -> list[str]:
    findings = findings_after_headline(assessment)
    return [finding.reason for finding in findings if finding.flag.causes and finding.reason]


def has_own_figures(model: ModelAssessment) -> bool:
    """For one of several models. One call is enough in a panel, but not for figures of its own."""
    return Flag.TOO_FEW_ANSWERS not in model.flags


def own_mark(model: ModelAssessment) -> Mark:
    return verdict_mark(model.verdict) if has_own_figures(model) else _TOO_FEW_ALONE


def own_rows(model: ModelAssessment) -> Rows:
    """What one of several models says, taken alone."""
    if has_own_figures(model):
        return [*figure_rows(model), ("Predicted accuracy", accuracy_words(model))]
    rows = answer_rows(model.evidence, model.consensus)
    # Two answers that differ have no consensus to speak of.
    answers = dict.fromkeys(map(model.evidence.words, model.evidence.answers))
    said = one_line("; ".join(answers)) or rows[0][1]
    return [("Answer", said), *(row for row in rows if row[0] == "Own confidence")]


def answer_rows(evidence: Evidence, consensus: Consensus | None) -> Rows:
    """What the answers themselves show. It needs no verdict."""
    if consensus is None:
        return [("Consensus", "no answer could be read")]
    rows = [("Consensus", one_line(evidence.words(consensus.answer)))]
    if evidence.claim is not None:
        rows.append(("Claim", one_line(evidence.claim_words)))
    rows.append(("Agreement", agreement_words(evidence, consensus)))
    if _is_pooled(evidence):
        rows.append(("Vendors", vendors_words(evidence, consensus)))
    return [
        *rows,
        ("Stability", stability_words(consensus)),
        ("Own confidence", own_confidence_words(evidence)),
    ]


def figure_rows(model: ModelAssessment) -> Rows:
    evidence = model.evidence
    return [
        *answer_rows(evidence, model.consensus),
        ("Chance", chance_of(model)),
        ("Kind, basis", f"{evidence.kind}, {evidence.basis}"),
    ]


def agreement_words(evidence: Evidence, consensus: Consensus) -> str:
    within = ""
    if evidence.kind is Kind.QUANTITY and evidence.tolerance.amount:
        within = " " + right_words(evidence.kind, evidence.tolerance, evidence.unit)
    unclear = f", {consensus.unclear} unclear" if consensus.unclear else ""
    return one_line(f"{consensus.agreeing} of {consensus.counted} agree{within}{unclear}")


def vendors_words(evidence: Evidence, consensus: Consensus) -> str:
    asked = len({repeat.vendor for repeat in evidence.repeats})
    return f"{consensus.vendors} of {asked} {'agrees' if consensus.vendors == 1 else 'agree'}"


def stability_words(consensus: Consensus) -> str:
    if consensus.stability is None:
        return "needs more answers" if consensus.counted < 2 else "not defined for these answers"
    return share_words(consensus.stability)


def own_confidence_words(evidence: Evidence) -> str:
    stated = evidence.self_confidence
    return "not stated" if stated is None else share_words(stated)


def chance_of(model: ModelAssessment) -> str:
    if model.prediction is None:
        return "withheld"
    cases = model.prediction.cases
    runs = f"from {counted(cases, 'recorded run')}" if cases else "with no recorded run"
    return f"{chance_words(model.prediction.chance)}{taken_alone(model)}, {runs} like this one"


def taken_alone(model: ModelAssessment) -> str:
    """Two models that contradict each other cannot both live up to their own record."""
    is_contradicted = Flag.MODELS_DISAGREE in model.flags and not _is_pooled(model.evidence)
    return ", taken alone" if is_contradicted else ""


def accuracy_words(model: ModelAssessment) -> str:
    prediction = model.prediction
    if prediction is None:
        return "withheld"
    if prediction.predicted_accuracy is None or prediction.floor is None:
        return "not defined for these answers"
    floor, ceiling = predicted_words(prediction.floor), share_words(prediction.ceiling or 0)
    needle = predicted_words(prediction.predicted_accuracy) + taken_alone(model)
    return f"{needle} (floor {floor}, ceiling {ceiling})"


def small_print(model: ModelAssessment) -> list[str]:
    """What the figures rest on, and what they leave open."""
    evidence, consensus, prediction = model.evidence, model.consensus, model.prediction
    lines = [f"Basis {evidence.basis}: {BASIS_MEANINGS[evidence.basis]}."]
    if prediction:
        lines.append(f"Calibration “{model.calibration}”: {model.calibration_rests_on}")
        lines += prediction.notes
        if prediction.floor is not None:
            lines.append(
                "Predicted accuracy is the repeats' mean closeness to the truth. Nine in ten "
                "comparable runs reached the floor, and no truth can beat the ceiling."
            )
    if prediction and consensus and consensus.agreement == 1:
        lines.append(
            f"{consensus.counted} of {consensus.counted} still allows odd answers at a rate of up "
            f"to {outlier_rate_allowed(consensus.counted):.0%}, at 95% confidence."
        )
    return [one_line(line) for line in lines]


def spending_words(session: Session) -> str:
    replies = session.replies.values()
    searches = sum(reply.usage.searches or 0 for reply in replies)
    parts = [counted(len(replies) + len(session.asides), "call")]
    if searches:
        parts.append(counted(searches, "search", "searches"))
    return ", ".join([*parts, f"cost {dollars(session.cost)}"])


def estimate_words(estimate: Estimate | None) -> str:
    if estimate is None:
        return "unknown: there is no price for this model"
    if not estimate.high:
        return "nothing"
    return f"about {dollars(estimate.low)} to {dollars(estimate.high)}"


def time_words(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


def _is_pooled(evidence: Evidence) -> bool:
    return any(repeat.vendor for repeat in evidence.repeats)
