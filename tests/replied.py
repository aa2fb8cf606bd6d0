"""Sessions whose replies have arrived, made without any call."""

from calibtui.engine.assess.assessing import conclude
from calibtui.engine.plan.planning import make_plan, start_session
from calibtui.session.form import Form
from calibtui.session.reply import Reply
from calibtui.store.settings import Settings

HOURS = "What was the total playing time, in hours, of the 2022–23 NFL season?"
PROBE = "What was the winning score in the 2023 Super Bowl?"
WHO = "Who designed the bridge?"
REFUSAL = "I don't know: that is after my training data ends."
MODEL = "openai:gpt-5-mini"


def planned(question=HOURS, **fields):
    form = Form(question=question, **{"models": (MODEL,), **fields})
    return start_session(make_plan(form, Settings()))


def replied(replies, question=HOURS, *, probes=None, **fields):
    """`probes` maps each written probe to its reply. Further models take further replies."""
    probes = probes or {}
    repeats = len(replies) // len(fields.get("models", [MODEL]))
    session = planned(question, repeats=str(repeats), probes=tuple(probes), **fields)
    to_repeats, to_probes = iter(replies), list(probes.values())
    for call in session.calls:
        reply = next(to_repeats) if call.probe is None else to_probes[call.probe]
        session = session.with_reply(
            call.position, Reply(reply) if isinstance(reply, str) else reply
        )
    return session


def concluded(*args, **kwargs):
    return conclude(replied(*args, **kwargs))


def assessed(*args, **kwargs):
    """The first model's assessment."""
    return concluded(*args, **kwargs).assessment.models[0]
