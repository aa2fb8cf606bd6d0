"""Measures the embedded model: five repeats together against one after another, and memory.

    python benchmarks/embedded.py [--model NAME] [--rounds N]

Linux and macOS. It exits with 1 where a target is missed.
"""

import argparse
import asyncio
import resource
import sys
import time
from contextlib import aclosing

from calibtui.method.kinds import Kind
from calibtui.providers.interface import Request
from calibtui.providers.local import DEFAULT_NAME, open_local
from calibtui.session.model import Model
from calibtui.session.prompts import repeat_prompt
from calibtui.store.locations import models_folder

REPEATS, CROWD = 5, 64
LEAST_SPEED_UP, MOST_BYTES = 2.5, 1.2e9
REQUEST = Request(repeat_prompt("How tall is the Eiffel Tower?", Kind.QUANTITY, "metres"))


async def timed(provider, *batch_sizes):
    """The seconds taken and the tokens written."""
    start, tokens = time.perf_counter(), 0
    for size in batch_sizes:
        calls = (provider.complete(REQUEST, lambda _: None) for _ in range(size))
        tokens += sum(reply.usage.output_tokens for reply in await asyncio.gather(*calls))
    return time.perf_counter() - start, tokens


async def measure(name, rounds):
    async with aclosing(open_local(Model("local", name, "local"), models_folder())) as provider:
        await provider.prepare(lambda _: None)
        await timed(provider, 1)
        together, apart = [], []
        for _ in range(rounds):
            together.append(await timed(provider, REPEATS))
            apart.append(await timed(provider, *[1] * REPEATS))
        await timed(provider, CROWD)
    return [[sum(column) for column in zip(*runs, strict=True)] for runs in (together, apart)]


def peak_bytes(who):
    return resource.getrusage(who).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default=DEFAULT_NAME)
    parser.add_argument("--rounds", type=int, default=6)
    options = parser.parse_args()
    together, apart = asyncio.run(measure(options.model, options.rounds))
    for label, (seconds, tokens) in (("Together", together), ("One after another", apart)):
        print(f"{label}: {seconds / options.rounds:.1f} s, {tokens / options.rounds:.0f} tokens")
    speed_up = apart[0] / together[0]
    per_token = speed_up * together[1] / apart[1]
    print(f"Speed-up: {speed_up:.2f}x, or {per_token:.2f}x a token (target {LEAST_SPEED_UP}x)")
    peak = peak_bytes(resource.RUSAGE_SELF) + peak_bytes(resource.RUSAGE_CHILDREN)
    print(
        f"Peak memory of both processes, up to {CROWD} calls at once: {peak / 1e9:.2f} GB "
        f"(target under {MOST_BYTES / 1e9} GB)"
    )
    return 0 if speed_up >= LEAST_SPEED_UP and peak < MOST_BYTES else 1


if __name__ == "__main__":
    sys.exit(main())
