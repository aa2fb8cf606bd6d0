"""What each probe's reply shows."""

from dataclasses import replace

from calibtui.engine.plan.typed import read_probe_truth
from calibtui.method import formulas
from calibtui.method.consensus import agrees
from calibtui.method.kinds import Kind, Match
from calibtui.method.probes import Outcome, Probe, ProbeResult
from calibtui.method.tolerance import DEFAULT_TOLERANCE
from calibtui.reading.markup import visible
from calibtui.reading.reader import stands_in
from calibtui.reading.results import Reading
from calibtui.reading.sameness.words import compare_words
from calibtui.reading.values.valuation import in_unit
from calibtui.session.reply import Reply


def probe_result(probe: Probe, reply: Reply | None, reading: Reading | None) -> ProbeResult:
    if reply is None or reading is None:
        return ProbeResult(probe, Outcome.FAILED)
    if reply.searched:
        return ProbeResult(probe, Outcome.SEARCHED, reading.answer)
    if reading.declined:
        return ProbeResult(probe, Outcome.REFUSED)
    if reading.answer is None:
        # Cut off before any answer, it may have been about to refuse.
        is_silent = reply.truncated or not any(map(str.isalnum, visible(reply.text)))
        return ProbeResult(probe, Outcome.FAILED if is_silent else Outcome.UNCLEAR)
    return _checked(probe, reply, reading)


def _checked(probe: Probe, reply: Reply, reading: Reading) -> ProbeResult:
    unchecked = ProbeResult(probe, Outcome.ANSWERED, reading.answer)
    known = read_probe_truth(probe)
    if known is None:
        return unchecked
    kind, truth = known
    converted = in_unit(reading, truth.unit)
    answer = converted.answer if converted else None
    accuracy = None
    if kind is Kind.TEXT:
        match = compare_words(probe.text, truth.words, reading.words)
        right = match is Match.SAME
        # Two names that share nothing are unclear, and a model that guesses must not pass so.
        if match is Match.UNCLEAR and stands_in(truth, probe.text, reply.text, unit=None):
            return unchecked
    elif answer is None or truth.answer is None:
        right = False
    else:
        right = agrees(answer, truth.answer, kind, DEFAULT_TOLERANCE)
        if kind is Kind.QUANTITY and not isinstance(answer, str) and truth.value is not None:
            accuracy = formulas.accuracy(answer, truth.value)
    if reading.doubt and not right:
        # The reader may have picked the wrong words, which is no fault of the model's.
        return replace(unchecked, outcome=Outcome.UNCLEAR)
    return replace(
        unchecked, outcome=Outcome.CORRECT if right else Outcome.WRONG, accuracy=accuracy
    )
