"""What a study found, in a few lines."""

from dataclasses import replace

from calibtui.method.phrases import counted, dollars
from calibtui.study.analysis import Analysis, Counts
from calibtui.study.relations import Effect
from calibtui.views.page import Block, Facts, Paragraph
from calibtui.views.study.words import TOO_LITTLE, model_words, percent, r_squared, score, share

_MOST_NAMED = 4


def summary(analysis: Analysis) -> list[Block]:
    counts, test, confidence = analysis.counts, analysis.test_half, analysis.self_confidence
    models = analysis.models
    stable = sum(stratum.stable for stratum in analysis.by_basis)
    right = f"{counts.right:,} of {counts.cases:,}"
    if analysis.share_right:
        right += f": {share(analysis.share_right)}"
    fit = r_squared(analysis.stability.before)
    if analysis.probe_filter.removed and analysis.stability.after:
        fit += f"; filtered, {r_squared(analysis.stability.after)}"
    error = TOO_LITTLE
    if test.largest_error is not None:
        error = f"mean {share(test.mean_error)}, largest {percent(test.largest_error)}"
    rows = [
        (
            "Models",
            ", ".join(map(model_words, models))
            if len(models) <= _MOST_NAMED
            else f"{len(models):,}",
        ),
        ("Cases", f"{counts.cases:,}, on {counted(counts.questions, 'question')}"),
        ("Consensus right", right),
        ("Mean accuracy", share(analysis.mean_accuracy)),
        ("R² on stability", fit),
        ("R² on confidence", r_squared(confidence.fit) if confidence.cases else "none was stated"),
        ("Probe filter", filter_words(analysis)),
        ("Test half's error", error),
        ("Stable but wrong", f"{len(analysis.stable_but_wrong):,} of {stable:,} stable cases"),
    ]
    notes = [
        _omissions(counts),
        "A case is one model's repeats of one question. "
        "Brackets hold 95% intervals, from a bootstrap over questions.",
    ]
    if panels := analysis.vendors.panels:
        rows.insert(1, ("Panels", f"{panels:,}, each with several vendors"))
        if not counts.cases:
            del rows[2:]
            notes = ["No model gave three readable answers, so only the panels are analysed."]
            notes.append(_omissions(replace(counts, too_few_answers=0)))
    if analysis.cost:
        rows.append(("Cost", dollars(analysis.cost)))
    return [Facts(rows), *(Paragraph(note) for note in notes if note)]


def filter_words(analysis: Analysis) -> str:
    found = analysis.probe_filter
    removed = f"It removed {counted(found.removed, 'case')}"
    change = f"R² changed by {score(found.r_squared_gain)}"
    return {
        Effect.NO_PROBES: f"There were no gate probes: {TOO_LITTLE}.",
        Effect.REMOVED_NOTHING: "It removed nothing, since every gate passed. So it did not help.",
        Effect.TOO_LITTLE_DATA: f"{removed}: {TOO_LITTLE} whether it helped.",
        Effect.NO_DIFFERENCE: f"It made no difference. {removed}, and {change}.",
        Effect.HELPED: f"It helped. {removed}, and {change}.",
        Effect.HURT: f"It made the line fit worse. {removed}, and {change}.",
    }[found.effect]


def _omissions(counts: Counts) -> str:
    left_out = [
        f"{count:,} {reason}"
        for count, reason in (
            (counts.unfinished, "unfinished"),
            (counts.too_few_answers, "with under three readable answers"),
            (counts.truth_incomparable, "whose truth cannot be compared with the answers"),
        )
        if count
    ]
    sentences = []
    if left_out:
        sentences.append(f"Left out of {counted(counts.runs, 'run')}: {', '.join(left_out)}.")
    if counts.without_line:
        sentences.append(
            f"Not on the line: {counted(counts.without_line, 'case')} with no stability or no "
            "accuracy, as where answers differ in sign or miss a truth of zero."
        )
    if counts.failed_calls:
        sentences.append(f"{counted(counts.failed_calls, 'call')} failed.")
    return " ".join(sentences)
