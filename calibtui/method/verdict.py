"""From evidence to a verdict: apply every rule, and take the gravest that holds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from calibtui.method import answer_rules, claim_rules, context_rules, probe_rules, trust_rules
from calibtui.method.assessment import (
    Assessment,
    Finding,
    Flag,
    ModelAssessment,
    first_that_applies,
)
from calibtui.method.calibration import Calibration, predict
from calibtui.method.consensus import Consensus, agrees, find_consensus
from calibtui.method.evidence import Evidence, Status
from calibtui.method.facts import Facts, Rival
from calibtui.method.headline import model_headline, session_headline
from calibtui.method.kinds import Match
from calibtui.method.prediction import Run

Rule = Callable[[Facts], Finding | None]

_WITHHOLDING_RULES = (*probe_rules.WITHHOLDING_RULES, *answer_rules.WITHHOLDING_RULES)
_OTHER_RULES = (
    *answer_rules.RULES,
    *claim_rules.RULES,
    *trust_rules.RULES,
    *probe_rules.RULES,
    *context_rules.RULES,
)
_GRAVITY = {flag: rank for rank, flag in enumerate(Flag)}


def assess(models: Sequence[tuple[Evidence, Calibration]]) -> Assessment:
    own_facts = [Facts(evidence, consensus_of(evidence)) for evidence, _ in models]
    assessed = tuple(
        _assess_model(replace(facts, rivals=_rivals(facts, own_facts)), calibration)
        for facts, (_, calibration) in zip(own_facts, models, strict=True)
    )
    verdict = first_that_applies(model.verdict for model in assessed)
    findings = [
        replace(finding, reason=f"{model.evidence.model}: {finding.reason}")
        if len(assessed) > 1
        else finding
        for model in assessed
        for finding in model.findings
    ]
    return Assessment(verdict, session_headline(verdict, assessed), _by_gravity(findings), assessed)


def consensus_of(evidence: Evidence) -> Consensus | None:
    consensus = find_consensus(
        evidence.answers, evidence.kind, evidence.tolerance, evidence.against
    )
    if consensus is None:
        return None
    unclear = [repeat for repeat in evidence.repeats if repeat.unclear]
    # A number can agree while what is said beside it leaves the matter open.
    unconfirmed = sum(
        agrees(repeat.answer, consensus.answer, evidence.kind, evidence.tolerance)
        for repeat in unclear
        if repeat.answer is not None
    )
    consensus = replace(
        consensus,
        agreeing=max(1, consensus.agreeing - unconfirmed),
        counted=consensus.counted + sum(each.status is Status.UNREADABLE for each in unclear),
        unclear=len(unclear),
    )
    if evidence.count(Status.OTHER_UNIT, Status.CONTRARY):
        # Figures on the other answers alone would look perfectly stable.
        return replace(consensus, stability=None, ceiling=None)
    return consensus


def run_of(evidence: Evidence) -> Run:
    return Run(
        evidence.kind,
        evidence.basis,
        evidence.tolerance,
        evidence.answers,
        evidence.against,
        evidence.missing,
    )


def _assess_model(facts: Facts, calibration: Calibration) -> ModelAssessment:
    findings = _apply(_WITHHOLDING_RULES, facts)
    if not findings:
        prediction = predict(calibration, run_of(facts.evidence))
        if facts.consensus and facts.consensus.ceiling is None:
            prediction = replace(prediction, predicted_accuracy=None, floor=None, ceiling=None)
        facts = replace(facts, prediction=prediction)
    findings += _apply(_OTHER_RULES, facts)
    verdict = first_that_applies(finding.flag.causes for finding in findings)
    ordered = _by_gravity(findings)
    return ModelAssessment(
        verdict,
        model_headline(verdict, ordered, facts),
        ordered,
        facts.evidence,
        facts.consensus,
        facts.prediction,
        calibration.name,
        calibration.rests_on,
    )


def _rivals(own: Facts, everyone: Sequence[Facts]) -> tuple[Rival, ...]:
    found, versus = [], dict(own.evidence.versus)
    for other in everyone:
        if other is not own and other.consensus and own.consensus:
            ours, theirs = own.consensus.answer, other.consensus.answer
            agree = own.agree(ours, theirs) and own.agree(theirs, ours)
            match = versus.get(other.evidence.model, Match.SAME if agree else Match.DIFFERENT)
            found.append(Rival(other.evidence.model, other.words(theirs), match))
    return tuple(found)


def _apply(rules: Iterable[Rule], facts: Facts) -> list[Finding]:
    return [finding for rule in rules if (finding := rule(facts))]


def _by_gravity(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: _GRAVITY[finding.flag]))
