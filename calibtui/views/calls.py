"""Each call in a few words: what it was, and what was read in its reply."""

from dataclasses import replace

from calibtui.engine.assessing import Standing
from calibtui.frozen import frozen
from calibtui.method.consensus import Consensus, agrees
from calibtui.method.evidence import Evidence, Repeat, Status
from calibtui.method.kinds import Kind
from calibtui.method.phrases import answer_words, share_words
from calibtui.plaintext import one_line
from calibtui.reading.reading import Bound, Reading
from calibtui.session.plan import Call
from calibtui.session.reply import Reply
from calibtui.session.session import Correction, Session
from calibtui.views.marks import Mark, outcome_mark
from calibtui.views.palette import Tone

_AGREES = Mark("✓", "agrees", Tone.GOOD)
_DIFFERS = Mark("✗", "differs", Tone.BAD)
_UNCLEAR = Mark("?", "unclear", Tone.WARN)
_NOT_ASKED = Mark("…", "no reply", Tone.MUTED)
_BOUNDS = {Bound.LOWER: "≥ ", Bound.UPPER: "≤ "}
_STATUSES = {
    Status.DECLINED: Mark("⚑", "declined", Tone.WITHHELD),
    Status.OTHER_UNIT: Mark("✗", "other unit", Tone.BAD),
    Status.CONTRARY: _DIFFERS,
    Status.UNREADABLE: Mark("?", "unreadable", Tone.WARN),
    Status.FAILED: Mark("!", "failed", Tone.BAD),
}


@frozen
class CallView:
    call: Call
    name: str
    mark: Mark
    answer: str
    reply: Reply | None
    reading: Reading | None
    """The one that counts."""
    own_reading: Reading | None
    correction: Correction | None

    @property
    def confidence(self) -> str:
        stated = self.reading.confidence if self.reading else None
        return "" if stated is None else share_words(stated)

    @property
    def is_unsure(self) -> bool:
        return bool(self.reading and self.reading.doubt and self.reading.answer is not None)


def call_views(session: Session, standing: Standing) -> list[CallView]:
    """By model: its repeats, then its probes."""
    views = []
    for evidence, consensus in standing.models:
        marks = [_repeat_mark(repeat, evidence, consensus) for repeat in evidence.repeats]
        marks += [outcome_mark(result.outcome) for result in evidence.probes]
        calls = [*session.repeats_of(evidence.model), *session.probes_of(evidence.model)]
        for number, (call, mark) in enumerate(zip(calls, marks, strict=True), 1):
            reply = session.replies.get(call.position)
            reading = session.reading(call.position, standing.readings)
            if reading and reply and reply.expired:
                reading = replace(reading, span=None)
            views.append(
                CallView(
                    call,
                    f"Repeat {number}" if call.probe is None else call_name(session, call),
                    mark if reply else _NOT_ASKED,
                    reading_words(reading, evidence.kind if call.probe is None else None),
                    reply,
                    reading,
                    standing.readings.get(call.position),
                    session.corrections.get(call.position),
                )
            )
    return views


def call_name(session: Session, call: Call) -> str:
    if call.probe is None:
        return f"Repeat {session.repeats_of(call.model).index(call) + 1}"
    probe = session.plan.probes[call.probe]
    return f"{probe.role.title()} {one_line(probe.variant or str(call.probe + 1), 16)}"


def reading_words(reading: Reading | None, kind: Kind | None = None) -> str:
    """Empty where there is no answer."""
    if reading is None or reading.answer is None:
        return ""
    if reading.shown or reading.value is None:
        return one_line(reading.shown or "", 80)
    # With no unit to show otherwise, 1889 may be a year, which takes no comma.
    kind = kind or (Kind.QUANTITY if reading.unit else Kind.EXACT)
    if reading.low is None or reading.high is None:
        sign = _BOUNDS[reading.bound] if reading.bound else ""
        return sign + one_line(answer_words(reading.value, kind, reading.unit))
    low, high = answer_words(reading.low, kind), answer_words(reading.high, kind, reading.unit)
    return one_line(f"{low} to {high}")


def _repeat_mark(repeat: Repeat, evidence: Evidence, consensus: Consensus | None) -> Mark:
    if repeat.unclear:
        return _UNCLEAR
    if repeat.answer is None or consensus is None:
        return _STATUSES[repeat.status]
    agree = agrees(repeat.answer, consensus.answer, evidence.kind, evidence.tolerance)
    return _AGREES if agree else _DIFFERS
