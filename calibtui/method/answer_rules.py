"""The flags that the answers raise. Each rule gives its finding, or None."""

from calibtui.method.assessment import Finding, Flag
from calibtui.method.consensus import find_consensus
from calibtui.method.evidence import MIN_ANSWERS, Status
from calibtui.method.facts import Facts
from calibtui.method.kinds import Answer, Basis, Kind, Match
from calibtui.method.phrases import against_the_bar, answer_words, chance_words, counted

MIN_AGREEMENT = 0.9
_SETTLE_IT = "Say whether they mean the same, in the app; or have a model judge, with --judge."
_ROUNDING = 1e-9


def too_few_answers(facts: Facts) -> Finding | None:
    evidence = facts.evidence
    readable = evidence.compared if facts.consensus else 0
    if readable >= MIN_ANSWERS:
        return None
    sort = "comparable" if evidence.count(Status.OTHER_UNIT) > readable else "readable"
    return Finding(
        Flag.TOO_FEW_ANSWERS,
        f"{readable} of {counted(len(evidence.repeats), 'repeat')} gave a {sort} "
        f"answer, and it takes {MIN_ANSWERS} to measure stability.",
        _step_for_missing(facts),
    )


def unstable(facts: Facts) -> Finding | None:
    consensus = facts.consensus
    if (
        not consensus
        or consensus.agreeing + consensus.unclear >= MIN_AGREEMENT * consensus.counted - _ROUNDING
    ):
        return None
    declined = facts.evidence.count(Status.DECLINED)
    return Finding(
        Flag.UNSTABLE,
        f"Only {consensus.agreeing} of {consensus.counted} repeats "
        f"{'agrees' if consensus.agreeing == 1 else 'agree'} with {facts.words(consensus.answer)}"
        + (f", and {declined} declined to answer." if declined else "."),
        "Read the odd replies: if they took the question another way, sharpen it and run again.",
    )


def answers_unclear(facts: Facts) -> Finding | None:
    consensus = facts.consensus
    odd = [repeat for repeat in facts.evidence.repeats if repeat.unclear and not repeat.unsure]
    if not consensus or not odd or consensus.agreement >= MIN_AGREEMENT:
        return None
    example = answer_words(odd[0].written or odd[0].answer or "", facts.evidence.kind)
    more = f" ({counted(len(odd), 'repeat')} in all)" if len(odd) > 1 else ""
    return Finding(
        Flag.ANSWERS_UNCLEAR,
        f"It is unclear whether “{example}” is the same answer as "
        f"“{facts.words(consensus.answer)}”{more}.",
        _SETTLE_IT,
    )


def models_disagree(facts: Facts) -> Finding | None:
    others = _what_rivals_say(facts, Match.DIFFERENT)
    if not facts.consensus or not others:
        return None
    return Finding(
        Flag.MODELS_DISAGREE,
        f"Its consensus is {facts.words(facts.consensus.answer)}, but {others}.",
        "At least one model is wrong: compare their replies, or check a primary source.",
    )


def models_unclear(facts: Facts) -> Finding | None:
    others = _what_rivals_say(facts, Match.UNCLEAR)
    if not facts.consensus or not others:
        return None
    return Finding(
        Flag.MODELS_UNCLEAR,
        f"Its consensus is {facts.words(facts.consensus.answer)}, and {others}, which may or may "
        "not be the same.",
        _SETTLE_IT,
    )


def reader_unsure(facts: Facts) -> Finding | None:
    count = sum(repeat.unsure for repeat in facts.evidence.repeats)
    if count <= (1 - MIN_AGREEMENT + _ROUNDING) * len(facts.evidence.repeats):
        return None
    return Finding(
        Flag.READER_UNSURE,
        f"The reader is unsure that it took the right answer from "
        f"{counted(count, 'reply', 'replies')}.",
        "Open the replies marked ? and confirm or correct them.",
    )


def weak_record(facts: Facts) -> Finding | None:
    evidence, prediction = facts.evidence, facts.prediction
    if not prediction or prediction.chance >= evidence.bar:
        return None
    better = prediction.with_next_vendor
    step = "Use a model that searches, put the inputs in the question, or check a source."
    if better and better >= evidence.bar:
        step = f"Ask another vendor's model. If it agrees, the chance is {chance_words(better)}."
    elif evidence.basis is Basis.WORKED:
        step = "Ask for more repeats, or check a source."
    elif evidence.basis in (Basis.DERIVED, Basis.RESEARCHED):
        step = "Check a primary source."
    return Finding(
        Flag.WEAK_RECORD,
        f"For {evidence.basis} answers like these, the chance is "
        f"{against_the_bar(prediction.chance, evidence.bar)}.",
        step,
    )


def answers_missing(facts: Facts) -> Finding | None:
    evidence = facts.evidence
    missing = evidence.count(Status.DECLINED, Status.UNREADABLE, Status.FAILED)
    if missing * 5 <= len(evidence.repeats):
        return None
    return Finding(
        Flag.ANSWERS_MISSING,
        f"{missing} of {counted(len(evidence.repeats), 'repeat')} gave no readable answer.",
        _step_for_missing(facts),
    )


def wide_range(facts: Facts) -> Finding | None:
    evidence = facts.evidence

    def allowed(answer: Answer | None) -> float:
        if evidence.kind is Kind.QUANTITY and isinstance(answer, int | float):
            return evidence.tolerance.margin(answer) * (1 + _ROUNDING)
        return 0.0

    wide = [
        repeat
        for repeat in evidence.answered
        if repeat.open_ended or (repeat.spread or 0) > allowed(repeat.answer)
    ]
    if len(wide) * 2 <= len(evidence.answered):
        return None
    fault = (
        'bounds, such as "more than", or wide ranges, so little is pinned down'
        if any(repeat.open_ended for repeat in wide)
        else "ranges wider than the tolerance, so their midpoints hide how little is pinned down"
    )
    return Finding(
        Flag.WIDE_RANGE,
        f"{len(wide)} of {len(evidence.answered)} answers are {fault}.",
        "Add the conditions that the value depends on, or widen the tolerance.",
    )


def follows_wording(facts: Facts) -> Finding | None:
    """Each wording agrees with itself, but not with the others."""
    evidence = facts.evidence
    by_wording: dict[int, list[Answer]] = {}
    for repeat, answer in zip(evidence.answered, evidence.answers, strict=True):
        by_wording.setdefault(repeat.wording, []).append(answer)
    # Single answers that differ show instability, but not that the wording caused it.
    groups = [answers for answers in by_wording.values() if len(answers) > 1]
    found = [find_consensus(answers, evidence.kind, evidence.tolerance) for answers in groups]
    settled = [each.answer for each in found if each and each.agreement > 0.5]
    other = next((answer for answer in settled if not facts.agree(answer, settled[0])), None)
    if other is None:
        return None
    return Finding(
        Flag.FOLLOWS_WORDING,
        f"The answer follows the wording: one gets {facts.words(settled[0])}, "
        f"and another {facts.words(other)}.",
        "Check that the wordings ask the same thing, and keep the most exact one.",
    )


def _what_rivals_say(facts: Facts, match: Match) -> str:
    said = (f"{each.model} says {each.words}" for each in facts.rivals if each.match is match)
    return " and ".join(said)


def _step_for_missing(facts: Facts) -> str:
    steps = {
        Status.FAILED: "Resume to ask for the failed replies again.",
        Status.UNREADABLE: "Open the unreadable replies and correct their readings.",
        Status.DECLINED: "Read why the model declined, and reword the question or change model.",
        Status.OTHER_UNIT: "Name the unit in the question, and run again.",
    }
    commonest = max(steps, key=facts.evidence.count)
    return steps[commonest] if facts.evidence.count(commonest) else "Collect more repeats."


WITHHOLDING_RULES = (too_few_answers,)
RULES = (
    unstable,
    answers_unclear,
    models_disagree,
    models_unclear,
    reader_unsure,
    weak_record,
    answers_missing,
    wide_range,
    follows_wording,
)
