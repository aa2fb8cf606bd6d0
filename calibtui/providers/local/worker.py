"""The process that holds the model. Orders come on stdin, and events leave on stdout.

Native code cannot be interrupted, prints warnings and keeps its memory. In a process of its
own it can be stopped at once, and none of that reaches the terminal.
"""

import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from queue import Empty, SimpleQueue

import msgspec

from calibtui.errors import CalibtuiError
from calibtui.providers.interface import Progress
from calibtui.providers.local import messages
from calibtui.providers.local.messages import Ask, Event, Order, Start

_GATHER_SECONDS = 0.03
"""Calls that follow each other this closely share a batch."""


def main() -> None:
    # Only events may use the pipe, whatever a library prints.
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(events: list[Event]) -> None:
        pipe.writelines(map(messages.line, events))
        pipe.flush()

    start = msgspec.json.decode(sys.stdin.buffer.readline(), type=Start)
    try:
        _serve(start, send)
    except CalibtuiError as error:
        send([messages.Stopped(str(error))])
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"[:500]
        send([messages.Stopped(f"The embedded model failed ({cause}). Try another model.")])
    finally:
        os._exit(1)


def _serve(start: Start, send: Callable[[list[Event]], None]) -> None:
    # Imported before any thread reads stdin: on Windows, loading NumPy waits for that read.
    from calibtui.providers.local.generate import PROMPT_TOKENS, Generator, Job, next_batch
    from calibtui.providers.local.install import install

    asks: SimpleQueue[Ask] = SimpleQueue()
    cancelled: set[int] = set()
    threading.Thread(target=_listen, args=(asks, cancelled), daemon=True).start()

    def report(progress: Progress) -> None:
        send([messages.Preparing(progress)])

    folder = install(start.origin, Path(os.fsdecode(start.models)), report)
    report(Progress("Loading the model"))
    # The runtime refuses a path that is not UTF-8, as a home folder's may be.
    os.chdir(folder)
    generator = Generator(Path(), start.temperature, start.reply_tokens)
    send([messages.Ready()])

    room = min(generator.chat.context - start.reply_tokens, PROMPT_TOKENS)
    waiting: list[Job] = []
    while True:
        for ask in _gather(asks, block=not waiting):
            tokens = generator.chat.tokens(ask.prompt)
            if len(tokens) <= room:
                waiting.append(Job(ask.call, tuple(tokens)))
            else:
                send([messages.Rejected(ask.call, _too_long(len(tokens), room))])
        waiting = [job for job in waiting if job.call not in cancelled]
        if batch := next_batch(waiting, start.reply_tokens):
            generator.answer(batch, cancelled, send)
            waiting = [job for job in waiting if job not in batch]


def _listen(asks: SimpleQueue[Ask], cancelled: set[int]) -> None:
    decoder: msgspec.json.Decoder[Order] = msgspec.json.Decoder(Order)
    try:
        for line in sys.stdin.buffer:
            order = decoder.decode(line)
            if isinstance(order, Ask):
                asks.put(order)
            else:
                cancelled.add(order.call)
    finally:
        # The pipe closes however calibtui ends, so the worker never outlives it.
        os._exit(0)


def _gather(asks: SimpleQueue[Ask], block: bool) -> list[Ask]:
    gathered = [asks.get()] if block else []
    while True:
        try:
            gathered.append(asks.get(timeout=_GATHER_SECONDS))
        except Empty:
            return gathered


def _too_long(tokens: int, room: int) -> str:
    return (
        f"The prompt is too long for the embedded model: {tokens:,} tokens, where {room:,} fit. "
        "Shorten it, or use another model."
    )


if __name__ == "__main__":
    main()
