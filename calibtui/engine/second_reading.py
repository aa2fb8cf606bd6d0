"""Asks a model about what the reader could not settle, and checks what it says."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace

from calibtui.engine.corrections import reassessed
from calibtui.engine.gathering import text_answers
from calibtui.engine.readings import read_session
from calibtui.engine.runner import Runner
from calibtui.errors import InputError
from calibtui.frozen import frozen
from calibtui.reading.markup import visible
from calibtui.reading.reader import read_typed, stands_in
from calibtui.reading.sameness import meaning
from calibtui.session.aside_prompts import extraction_prompt, judging_prompt
from calibtui.session.model import PASTE, Model
from calibtui.session.reply import Reply
from calibtui.session.session import Aside, Correction, Corrector, Session

MAX_PAIRS = 20


@frozen
class Extraction:
    position: int
    prompt: str


@frozen
class Judging:
    a: str
    b: str
    prompt: str


Task = Extraction | Judging
Done = Sequence[tuple[Task, Reply]]


def second_reader(session: Session) -> Model:
    model = next((each for each in session.plan.models if each.provider != PASTE), None)
    if model is None:
        raise InputError("A pasted session has no model to ask. Correct the reading yourself.")
    return model


def extractions(session: Session) -> list[Extraction]:
    """For each whole repeat that the reader could not read, or is unsure of."""
    return [
        Extraction(at, extraction_prompt(session.plan.question, session.replies[at].text))
        for at, reading in read_session(session).by_position.items()
        if session.calls[at].probe is None and at not in session.corrections
        if not reading.declined and not session.replies[at].truncated
        if not session.replies[at].expired and (reading.answer is None or reading.doubt)
    ]


def judgings(session: Session) -> list[Judging]:
    question, texts = session.plan.question, text_answers(session, read_session(session))
    pairs = meaning.unclear_pairs(question, texts, session.judgements)[:MAX_PAIRS]
    return [Judging(a, b, judging_prompt(question, a, b)) for a, b in pairs]


async def ask_all(runner: Runner, model: Model, tasks: Sequence[Task]) -> Done:
    replies = await asyncio.gather(*(runner.ask(model, task.prompt) for task in tasks))
    return list(zip(tasks, replies, strict=True))


def apply_all(session: Session, model: Model, done: Done) -> Session:
    before = session
    for task, reply in done:
        purpose = "extract" if isinstance(task, Extraction) else "judge"
        aside = Aside(purpose, model.label, task.prompt, reply)
        session = replace(session, asides=(*session.asides, aside))
        if reply.failure or reply.truncated:
            continue
        said = visible(reply.text).strip()
        if isinstance(task, Extraction):
            session = _with_extraction(session, task, said)
        else:
            session = _with_judgement(session, task, said)
    return reassessed(session) if settled(before, session) else session


def settled(before: Session, after: Session) -> int:
    """How many of the model's rulings were accepted."""
    corrections = len(after.corrections) - len(before.corrections)
    return corrections + len(after.judgements) - len(before.judgements)


def _with_extraction(session: Session, task: Extraction, said: str) -> Session:
    if said.strip(" .").upper() == "NONE" or task.position in session.corrections:
        return session
    question, readings = session.plan.question, read_session(session)
    unit = session.plan.unit or readings.unit
    reading = read_typed(question, said, kind=readings.kind, unit=unit)
    if reading.answer is None:
        return session
    # A model that answers the question itself would make the repeats agree.
    span = stands_in(reading, question, session.replies[task.position].text, unit=unit)
    if span is None:
        return session
    confidence = readings.by_position[task.position].confidence
    accepted = replace(reading, span=span, confidence=confidence, doubt=None)
    corrections = {**session.corrections, task.position: Correction(accepted, Corrector.MODEL)}
    return replace(session, corrections=corrections)


def _with_judgement(session: Session, task: Judging, said: str) -> Session:
    # Only the bare word merges: "not the same" holds it too, and a false merge is costly.
    words = re.findall(r"[a-z]+", said.lower())
    if words != ["same"] and words[:1] != ["different"]:
        return session
    judgement = meaning.Judgement(task.a, task.b, words == ["same"], by_user=False)
    return replace(session, judgements=(*session.judgements, judgement))
