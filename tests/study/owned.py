"""Sessions as a user would have them in the history."""

from dataclasses import replace

from calibtui.engine.assess.assessing import conclude
from calibtui.engine.plan.planning import make_plan, start_session
from calibtui.session.form import Form
from calibtui.session.reply import Reply
from calibtui.store.settings import Settings

QUESTION = "How many hours were played in the 2023 season?"
MODEL = "openai:big-1"


def asked(answers, question=QUESTION, *, truth=None, probe="It was 38.", models=(MODEL,), **form):
    """`answers` holds the repeats' replies, one model's after another's."""
    repeats = str(len(answers) // len(models))
    form = Form(
        question,
        models=models,
        repeats=repeats,
        probes=("What was the top score in 2023?",),
        **form,
    )
    session, texts = start_session(make_plan(form, Settings())), iter(answers)
    for call in session.calls:
        text = f"Answer: {next(texts)}" if call.probe is None else probe
        session = session.with_reply(call.position, Reply(text))
    return replace(conclude(session), truth=truth)
