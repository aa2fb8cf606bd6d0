"""`--extract` and `--judge`: the model settles what the reader could not."""

import argparse
from collections.abc import Callable, Sequence

from calibtui.cli.output import notice
from calibtui.cli.progress import RunProgress
from calibtui.engine import second_reading
from calibtui.engine.recorder import Recorder
from calibtui.engine.runner import Runner
from calibtui.method.phrases import counted, dollars
from calibtui.session.session import Session


async def read_again(
    session: Session, runner: Runner, progress: RunProgress, args: argparse.Namespace
) -> Session:
    # Extraction comes first, since it can give the judge new answers.
    steps: list[tuple[bool, str, Callable[[Session], Sequence[second_reading.Task]]]] = [
        (args.extract, "extract answers", second_reading.extractions),
        (args.judge, "judge unclear pairs", second_reading.judgings),
    ]
    for is_wanted, purpose, find_tasks in steps:
        if not is_wanted or not (tasks := find_tasks(session)):
            continue
        limit, spent = session.plan.max_cost, session.cost
        if limit is not None and (spent is None or spent >= limit):
            notice(f"The limit of {dollars(limit)} leaves nothing with which to {purpose}.")
            continue
        model = second_reading.second_reader(session)
        notice(f"Making {counted(len(tasks), 'call')} to {model.label}, to {purpose}.")
        done = await second_reading.ask_all(runner, model, tasks)
        before, session = session, second_reading.apply_all(session, model, done)
        Recorder(session, runner.store, progress).keep(session)
        notice(f"Accepted {second_reading.settled(before, session)} of {len(tasks)}.")
    return session
