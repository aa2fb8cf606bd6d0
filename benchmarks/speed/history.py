"""Opening and searching a history of 100,000 sessions, and one of 100."""

import itertools
import random
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from benchmarks.speed.figures import compared, medians
from benchmarks.speed.provider import QUESTION, REPLY
from benchmarks.speed.steps import step
from benchmarks.speed.terminal import (
    BACKSPACE,
    DOWN,
    ENTER,
    ESCAPE,
    FIRST_FRAME,
    TAB,
    Terminal,
    control,
    pasted,
)
from calibtui.engine.assess.assessing import conclude
from calibtui.engine.plan.planning import make_plan, start_session
from calibtui.session.form import Form
from calibtui.session.reply import Reply
from calibtui.session.session import id_from
from calibtui.store.locations import database_file
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings

MANY, FEW = 100_000, 100
COMMON, RARE, ABSENT = "playing", "zeppelin", "quagga"
_BEGINNING, _SPAN = datetime(2025, 1, 1, tzinfo=UTC), timedelta(days=360)
_SOME, _NONE = "NFL", "No session matches"
_COMMANDS = {
    "no words": ([], _SOME),
    "a common word": ([COMMON], _SOME),
    "several common words": (["total playing 2022–23 s"], _SOME),
    "a rare word": ([RARE], _SOME),
    "an absent word": ([ABSENT], _NONE),
    "`--verdict`": (["--verdict=doubtful"], _SOME),
    "`--model`, matching two": (["--model=openai"], _SOME),
    "`--model`, matching two rare ones": (["--model=xai"], _SOME),
    "`--since` and `--until`": (["--since=2025-02-01", "--until=2025-06-30"], _SOME),
    "a common word and a rare verdict": ([COMMON, "--verdict=unfinished"], _SOME),
    "a common word and a rare model": ([COMMON, "--model=xai:grok-3"], _SOME),
    "a common verdict and a rare model": (["--verdict=doubtful", "--model=xai:grok-3"], _SOME),
    "a rare verdict and a common model": (["--verdict=unfinished", "--model=openai:gpt-5"], _NONE),
}


def measure(installation):
    environments = [installation.environment() for _ in (MANY, FEW)]
    for environment, count in zip(environments, (MANY, FEW), strict=True):
        fill(Path(environment["CALIBTUI_HOME"]) / database_file().name, count)
    listed = {
        case: medians(
            3,
            *(
                installation.timer(installation.calibtui("history", *flags), each, prints=sign)
                for each in environments
            ),
        )
        for case, (flags, sign) in _COMMANDS.items()
    }
    yield _compared("`history`", listed.pop("no words"))
    yield _worst("`history` with words or filters", listed)
    with ExitStack() as stack:
        terminals = [
            stack.enter_context(Terminal(installation.calibtui(), each)) for each in environments
        ]
        for terminal in terminals:
            terminal.until(FIRST_FRAME)
            terminal.rest(2)
        yield _compared("Opening History in the app", _both(_open, terminals))
        yield _worst("Searching in the app", dict(_searches(terminals)))


def _compared(work, seconds):
    return compared(f"{work}, {MANY:,} sessions", *seconds, f"{FEW} sessions", 2)


def _worst(work, cases):
    case = max(cases, key=lambda each: cases[each][0] / cases[each][1])
    return _compared(f"{work}, the worst of {len(cases)} cases ({case})", cases[case])


def _both(action, terminals):
    return medians(3, *(partial(action, terminal) for terminal in terminals))


def _open(terminal):
    seconds = step(terminal, control("r"), _SOME)
    step(terminal, ESCAPE, FIRST_FRAME)
    return seconds


def _searches(terminals):
    """One more letter makes each word absent, so both keys change the whole list."""

    def finding(terminal):
        seconds = step(terminal, BACKSPACE, _SOME)
        step(terminal, "q", _NONE)
        return seconds

    def missing(terminal):
        step(terminal, BACKSPACE, _SOME)
        return step(terminal, "q", _NONE)

    def prepare(*keys):
        for terminal, key in itertools.product(terminals, keys):
            terminal.press(key).rest(0.5)

    prepare(control("r"), pasted(f"{RARE}q"))
    yield "a rare word", _both(finding, terminals)
    prepare(control("u"), pasted(f"{COMMON}q"))
    yield "a common word", _both(finding, terminals)
    yield "an absent word", _both(missing, terminals)
    prepare(TAB, ENTER, DOWN * 5, ENTER, "\x1b[Z")
    yield "a common word and a rare verdict", _both(finding, terminals)


def fill(path, count):
    sessions = _sessions(count)
    with SessionStore(path) as store:
        while batch := list(itertools.islice(sessions, 5000)):
            store.save(*batch)


def _sessions(count):
    """Whole sessions, each with words of its own. The rare ones are oldest, so hardest to find."""
    dice = random.Random(0)
    words = ["".join(dice.choices("abcdefghilmnoprstu", k=dice.randint(3, 9))) for _ in range(9999)]
    usual = [
        _answered(model, last)
        for model in ("openai:gpt-5", "openai:gpt-5-mini", "anthropic:claude-sonnet-4-5")
        for last in ("284", "910")
    ]
    rare = [
        _answered("xai:grok-3", "910"),
        replace(_answered("xai:grok-4", "284"), finished=False, notes=RARE),
    ]
    for number, like in zip(range(count), itertools.chain(rare, itertools.cycle(usual))):  # noqa: B905
        question = f"{QUESTION} {' '.join(dice.choices(words, k=8))}"
        yield replace(
            like,
            id=id_from(number.to_bytes(8)),
            created_at=_BEGINNING + _SPAN * number / count,
            plan=replace(like.plan, question=question),
        )


def _answered(model, last_answer):
    session = start_session(make_plan(Form(QUESTION, models=(model,)), Settings()))
    texts = [*[REPLY] * 4, REPLY.replace("284 hours", f"{last_answer} hours")]
    return conclude(replace(session, replies=dict(enumerate(map(Reply, texts)))))
