"""The embedded model as a `Provider`: it starts the worker process and talks to it."""

import asyncio
import itertools
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from calibtui.plaintext import encodable
from calibtui.providers.interface import Fault, Progress, Provider, ProviderError, Request
from calibtui.providers.local import messages
from calibtui.providers.local.known_models import NAMES, Origin
from calibtui.providers.local.messages import Event, Finished, Piece, Preparing, Rejected, Stopped
from calibtui.session.reply import Reply, Usage

TEMPERATURE = 0.7
REPLY_TOKENS = 128
MOST_REPLY_TOKENS = 1024
"""Room for the whole reply is set aside in advance, so a higher limit counts as this."""
_SETUP = -1
"""Stands for `prepare` among the numbered calls."""


class LocalProvider(Provider):
    def __init__(
        self,
        origin: Origin,
        models: Path,
        temperature: float | None = None,
        reply_tokens: int = REPLY_TOKENS,
    ) -> None:
        temperature = TEMPERATURE if temperature is None else float(temperature)
        self._start = messages.Start(origin, os.fsencode(models), temperature, reply_tokens)
        self._version = f"{Path(origin.name).name}-int8-{origin.fingerprint[:8]}"
        self._calls = itertools.count()
        self._preparing = asyncio.Lock()
        self._worker: _Worker | None = None

    async def prepare(self, on_progress: Callable[[Progress], None]) -> None:
        await self._ready_worker(on_progress)

    async def complete(self, request: Request, on_text: Callable[[str], None]) -> Reply:
        worker = await self._ready_worker(lambda _: None)
        call = next(self._calls)
        inbox = worker.inboxes[call] = asyncio.Queue()
        pieces: list[str] = []
        try:
            worker.send(messages.Ask(call, encodable(request.prompt)))
            while isinstance(event := await inbox.get(), Piece):
                pieces.append(event.text)
                on_text(event.text)
        except BaseException:
            worker.send(messages.Cancel(call))
            raise
        finally:
            del worker.inboxes[call]
        if not isinstance(event, Finished):
            raise _failure(event)
        text = "".join(pieces)
        return Reply(
            text=text,
            failure=None if text.strip() else "The model gave an empty reply.",
            truncated=event.truncated,
            usage=Usage(input_tokens=event.input_tokens, output_tokens=event.output_tokens),
            model_version=self._version,
            cost=0.0,
        )

    async def list_models(self) -> list[str]:
        return list(NAMES)

    async def aclose(self) -> None:
        if self._worker:
            await self._worker.stop()

    async def _ready_worker(self, on_progress: Callable[[Progress], None]) -> "_Worker":
        async with self._preparing:
            if self._worker and self._worker.running:
                return self._worker
            worker = self._worker = _Worker(self._start)
            try:
                while isinstance(event := await worker.inboxes[_SETUP].get(), Preparing):
                    on_progress(event.progress)
                if not isinstance(event, messages.Ready):
                    raise _failure(event)
            except BaseException:
                await worker.stop()
                raise
            return worker


class _Worker:
    """One run of the worker process. Each event goes to the inbox of the call that it is for."""

    def __init__(self, start: messages.Start) -> None:
        self.inboxes: dict[int, asyncio.Queue[Event]] = {_SETUP: asyncio.Queue()}
        self.running = True
        self._orders: asyncio.StreamWriter | None = None
        self._task = asyncio.create_task(self._run(start))

    def send(self, order: messages.Start | messages.Order) -> None:
        if self.running and self._orders and not self._orders.is_closing():
            self._orders.write(messages.line(order))

    async def stop(self) -> None:
        self._end(Stopped("The embedded model was closed."))
        if not self._task.cancelling():
            self._task.cancel()
        await asyncio.wait([self._task])

    async def _run(self, start: messages.Start) -> None:
        try:
            process = await _spawn()
        except OSError as error:
            self._end(Stopped(f"The embedded model could not start ({error}). Try again."))
            return
        try:
            self._orders = process.stdin
            self.send(start)
            decoder: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)
            while process.stdout and (line := await process.stdout.readline()):
                # A start-up hook of Python's may print before the worker can claim the pipe.
                with suppress(msgspec.DecodeError):
                    self._route(decoder.decode(line))
            await process.wait()
        finally:
            self._end(
                Stopped(
                    f"The embedded model stopped unexpectedly (status {process.returncode}). "
                    f"If memory is short, close other programs or use local:{NAMES[-1]}."
                )
            )
            if process.returncode is None:
                # Process.kill() can reap a worker that has just ended, and asyncio then warns.
                with suppress(OSError):
                    os.kill(process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
            if process.stdin:
                process.stdin.close()
            await process.communicate()

    def _route(self, event: Event) -> None:
        if isinstance(event, Stopped):
            self._end(event)
            return
        call = event.call if isinstance(event, Piece | Finished | Rejected) else _SETUP
        if inbox := self.inboxes.get(call):
            inbox.put_nowait(event)

    def _end(self, event: Stopped) -> None:
        if self.running:
            self.running = False
            for inbox in self.inboxes.values():
                inbox.put_nowait(event)


async def _spawn() -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "calibtui.providers.local.worker"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={
            **os.environ,
            # The worker imports from where this process does.
            "PYTHONPATH": os.pathsep.join(path or os.curdir for path in sys.path),
        },
        # Ctrl+C is for calibtui, which then stops the worker itself.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _failure(event: Event) -> ProviderError:
    reason = event.reason if isinstance(event, Stopped | Rejected) else f"Unexpected {event}."
    return ProviderError(reason, Fault.FINAL if isinstance(event, Rejected) else Fault.FATAL)
