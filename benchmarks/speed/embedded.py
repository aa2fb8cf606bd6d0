"""The embedded model: five repeats together against one after another, and its memory.

It needs the `local` extra, so it runs in this environment and not in the base install.
"""

import asyncio
import json
import sys
import time
from contextlib import aclosing
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage
from subprocess import check_output

from benchmarks.speed.figures import Figure, duration, weighed
from calibtui.method.kinds import Kind
from calibtui.providers.interface import Request
from calibtui.providers.local import DEFAULT_NAME, open_local
from calibtui.session.model import Model
from calibtui.session.prompts import repeat_prompt
from calibtui.store.locations import models_folder

ROUNDS, REPEATS, CROWD = 8, 5, 64
LEAST_SPEED_UP, MOST_BYTES = 2, 1.2e9
REQUEST = Request(repeat_prompt("How tall is the Eiffel Tower?", Kind.QUANTITY, "metres"))


def measure(installation):
    # Each in a process of its own, so that the peak holds no download and no other benchmark.
    command = [sys.executable, "-m", __name__]
    check_output([*command, "prepare"])
    together, apart, peak = json.loads(check_output(installation.watched(command)))
    speed_up = apart[0] / together[0]
    yield Figure(
        f"Embedded model, {REPEATS} repeats",
        duration(together[0] / ROUNDS),
        f"{duration(apart[0] / ROUNDS)}, one after another",
        f"{speed_up:.2f}x faster ({speed_up * together[1] / apart[1]:.2f}x a token)",
        f"at least {LEAST_SPEED_UP}x",
        speed_up >= LEAST_SPEED_UP,
    )
    yield weighed(f"Embedded model, peak memory with {CROWD} calls at once", peak, MOST_BYTES)


async def _timed(provider, *batch_sizes):
    """The seconds taken and the tokens written."""
    start, tokens = time.perf_counter(), 0
    for size in batch_sizes:
        calls = (provider.complete(REQUEST, lambda _: None) for _ in range(size))
        tokens += sum(reply.usage.output_tokens for reply in await asyncio.gather(*calls))
    return time.perf_counter() - start, tokens


async def _answer(rounds):
    model = Model("local", DEFAULT_NAME, "local")
    together, apart = [], []
    async with aclosing(open_local(model, models_folder())) as provider:
        await provider.prepare(lambda _: None)
        await _timed(provider, 1)
        for _ in range(rounds):
            together.append(await _timed(provider, REPEATS))
            apart.append(await _timed(provider, *[1] * REPEATS))
        if rounds:
            await _timed(provider, CROWD)
    return [[sum(column) for column in zip(*runs, strict=True)] for runs in (together, apart)]


if __name__ == "__main__":
    totals = asyncio.run(_answer(0 if sys.argv[1:] == ["prepare"] else ROUNDS))
    both_processes = sum(getrusage(who).ru_maxrss for who in (RUSAGE_SELF, RUSAGE_CHILDREN))
    print(json.dumps([*totals, both_processes * (1 if sys.platform == "darwin" else 1024)]))
